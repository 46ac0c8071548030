#include "sim/orr-stepper.h"

#include "base/orr-maths.h"

#include <math.h>

#define STAGES ORR_STEPPER_STAGES

/* Below this size, the allowed error no longer shrinks with the value. */
#define SMALL_VALUE 0.01

/* clang-format off */
static const double nodes[STAGES] = { 0, 1. / 5, 3. / 10, 4. / 5, 8. / 9, 1, 1 };

/* Each row leaves out the first stage, which is implied: see weigh(). */
static const double stage_weights[STAGES][STAGES] = {
  [2] = { 0, 9. / 40 },
  [3] = { 0, -56. / 15, 32. / 9 },
  [4] = { 0, -25360. / 2187, 64448. / 6561, -212. / 729 },
  [5] = { 0, -355. / 33, 46732. / 5247, 49. / 176, -5103. / 18656 },
  [6] = { 0, 0, 500. / 1113, 125. / 192, -2187. / 6784, 11. / 84 },
};
static const double error_weights[STAGES] = {
  0, 0, -71. / 16695, 71. / 1920, -17253. / 339200, 22. / 525, -1. / 40,
};
static const double dense_weights[STAGES] = {
  0, 0, 87487479700. / 32700410799, -10690763975. / 1880347072, 701980252875. / 199316789632,
  -1453857185. / 822651844, 69997945. / 29380423,
};
/* clang-format on */

void
orr_stepper_resize (OrrStepper *self, guint n)
{
  if (n == self->n && self->start)
    return;
  self->n = n;
  self->start = g_renew (double, self->start, (STAGES + 3) * (gsize) MAX (n, 1));
  self->end = self->start + n;
  self->before_end = self->end + n;
  for (guint stage = 0; stage < STAGES; stage++)
    self->rates[stage] = self->before_end + (stage + 1) * (gsize) n;
}

void
orr_stepper_clear (OrrStepper *self)
{
  g_free (self->start);
  *self = (OrrStepper){ 0 };
}

/* Weighs how far each stage differs from the first, so that a constant rate has no rounding error. */
static double
weigh (const OrrStepper *self, const double *weights, guint n_stages, guint index)
{
  double sum = 0;

  for (guint stage = 1; stage < n_stages; stage++)
    sum += weights[stage] * (self->rates[stage][index] - self->rates[0][index]);
  return sum;
}

static void
judge (OrrStepper *self, double tolerance)
{
  double rate_gap = 0, value_gap = 0;

  self->error = 0;
  for (guint i = 0; i < self->n; i++)
    {
      double allowed = tolerance * (SMALL_VALUE + MAX (fabs (self->start[i]), fabs (self->end[i])));
      double error = fabs (self->seconds * weigh (self, error_weights, STAGES, i)) / allowed;

      if (!isfinite (error) || !isfinite (self->end[i]))
        error = INFINITY;
      if (error > self->error)
        {
          self->error = error;
          self->worst = i;
        }
      rate_gap = MAX (rate_gap, fabs (self->rates[6][i] - self->rates[5][i]));
      value_gap = MAX (value_gap, fabs (self->end[i] - self->before_end[i]));
    }
  self->stiffness = value_gap > 0 ? self->seconds * rate_gap / value_gap : 0;
}

gboolean
orr_stepper_try (OrrStepper *self, double seconds, double tolerance, OrrRatesFunc func, gpointer data)
{
  self->seconds = seconds;
  self->error = INFINITY;
  self->worst = 0;
  for (guint stage = 1; stage < STAGES; stage++)
    {
      double *values = stage + 1 < STAGES ? self->before_end : self->end;

      for (guint i = 0; i < self->n; i++)
        values[i] = self->start[i] + seconds * (nodes[stage] * self->rates[0][i] +
                                                weigh (self, stage_weights[stage], stage, i));
      if (!func (nodes[stage] * seconds, values, self->rates[stage], data))
        return FALSE;
    }
  judge (self, tolerance);
  return TRUE;
}

void
orr_stepper_go_straight (OrrStepper *self, double seconds)
{
  self->seconds = seconds;
  for (guint i = 0; i < self->n; i++)
    {
      self->end[i] = self->start[i] + seconds * self->rates[0][i];
      for (guint stage = 1; stage < STAGES; stage++)
        self->rates[stage][i] = self->rates[0][i];
    }
}

double
orr_stepper_get_growth (const OrrStepper *self)
{
  double growth = 0.9 * orr_pow (CLAMP (self->error, 1e-10, 1e10), -0.2);

  return CLAMP (growth, 0.1, 8);
}

void
orr_stepper_get_terms (const OrrStepper *self, guint index, double terms[ORR_SEGMENT_TERMS])
{
  double mean = weigh (self, stage_weights[6], 6, index), bow = weigh (self, dense_weights, STAGES, index);
  double gain = self->rates[6][index] - self->rates[0][index];
  double bends[] = { 3 * mean - gain + bow, gain - 2 * mean - 2 * bow, bow };
  double noise = 1e-13 * MAX (fabs (self->rates[0][index]), fabs (self->rates[6][index])), power = 1;

  terms[0] = self->start[index];
  terms[1] = self->rates[0][index];
  for (guint i = 0; i < G_N_ELEMENTS (bends); i++)
    {
      power *= self->seconds;
      terms[i + 2] = fabs (bends[i]) > noise ? bends[i] / power : 0;
    }
  terms[5] = 0;
}
