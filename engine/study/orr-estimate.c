#include "study/orr-estimate.h"

#include "base/orr-maths.h"
#include "base/orr-number.h"

#include <math.h>

/* From here on, the expansion is good to ten digits. */
#define MANY 100

/* Welford's update. */
void
orr_estimate_add (OrrEstimate *self, double value)
{
  double step = value - self->mean;

  self->mean += step / ++self->count;
  self->squares += step * (value - self->mean);
}

/* The chance that |t| is below sqrt (@freedom) * tan (@angle), which is a finite series. */
static double
measure_within (double angle, guint freedom)
{
  double cosine = orr_cos (angle), term = freedom % 2 ? cosine : 1, sum = 0;

  for (guint power = freedom % 2; power + 2 <= freedom; power += 2)
    {
      sum += term;
      term *= cosine * cosine * (power + 1) / (power + 2);
    }
  return freedom % 2 ? (angle + orr_sin (angle) * sum) / G_PI_2 : orr_sin (angle) * sum;
}

static double
bisect (guint freedom)
{
  double low = 0, high = G_PI_2;

  for (guint i = 0; i < 53; i++)
    {
      double middle = (low + high) / 2;

      *(measure_within (middle, freedom) < 0.95 ? &low : &high) = middle;
    }
  return sqrt (freedom) * orr_tan (high);
}

/* Fisher's expansion about the normal quantile. */
static double
expand (double freedom)
{
  const double z = 1.959963984540054, s = z * z;
  const double terms[] = { (s + 1) / 4, ((5 * s + 16) * s + 3) / 96, (((3 * s + 19) * s + 17) * s - 15) / 384,
                           ((((79 * s + 776) * s + 1482) * s - 1920) * s - 945) / 92160 };
  double sum = 0;

  for (guint i = G_N_ELEMENTS (terms); i-- > 0;)
    sum = (sum + terms[i]) / freedom;
  return z * (1 + sum);
}

double
orr_student_95 (guint freedom)
{
  /* A table asks for the same one thousands of times. */
  static _Thread_local guint last_freedom;
  static _Thread_local double last;

  if (freedom != last_freedom)
    last = freedom < MANY ? bisect (freedom) : expand (freedom);
  last_freedom = freedom;
  return last;
}

double
orr_estimate_get_margin (const OrrEstimate *self)
{
  if (self->count < 2)
    return NAN;
  return orr_student_95 (self->count - 1) * sqrt (self->squares / (self->count - 1) / self->count);
}

char *
orr_estimate_describe (const OrrEstimate *self, const char *unit)
{
  double margin = orr_estimate_get_margin (self), magnitude = floor (log10 (fabs (self->mean)));
  double digits = margin > 0 ? MAX (magnitude - floor (log10 (margin)) + 2, magnitude + 1) : 6;

  if (self->count == 0)
    return NULL;
  return g_strconcat (
      orr_number_format_rounded (self->mean, (int) CLAMP (digits, 2, 10)).text, isnan (margin) ? "" : " ± ",
      isnan (margin)
          ? ""
          : orr_number_format_rounded (margin, margin < 99.5 ? 2 : (int) MIN (log10 (margin) + 1.01, 10))
                .text,
      *unit ? " " : "", unit, NULL);
}
