#include "sim/orr-mover-search.h"

#define N ORR_SEGMENT_TERMS
#define FIRST_WINDOW ORR_MILLISECOND
#define SMALLEST_WINDOW 16 /* nanoseconds, which are then tried one by one */
#define WINDOWS_AT_ONCE 64
#define NOISE 1e-12

/* Uneven, so that nothing periodic hides between them. */
static const double nodes[N] = { 0, 0.13, 0.37, 0.66, 0.89, 1 };

static double
compare (double difference, gboolean is_equality, gpointer data)
{
  OrrSample *sample = data;

  if (sample->n == ORR_MAX_COMPARISONS)
    return difference;
  if (is_equality && sample->n == sample->pass.comparison && fabs (difference) <= sample->pass.slack)
    difference = 0;
  sample->equalities |= (guint32) (is_equality != FALSE) << sample->n;
  return sample->differences[sample->n++] = difference;
}

void
orr_search_sample (OrrSearch *self, OrrTime time, OrrPass pass, OrrSample *sample, GError **error)
{
  const OrrMoverHost *host = &self->mover->host;
  OrrExprValue value;

  sample->time = self->probe.time = time;
  sample->pass = pass;
  sample->n = sample->equalities = 0;
  self->mover->probe = &self->probe;
  orr_mover_load (self->mover, self->body->entity);
  sample->is_faulty =
      !host->evaluate (self->body->entity, self->expr, compare, sample, &value, error, host->data);
  sample->holds = !sample->is_faulty && orr_expr_holds (value);
  self->mover->probe = NULL;
}

static void
take_sample (OrrSearch *self, OrrTime time, OrrSample *sample)
{
  orr_search_sample (self, time, (OrrPass){ ORR_NONE }, sample, NULL);
}

guint
orr_sample_find_difference (const OrrSample *a, const OrrSample *b)
{
  for (guint i = 0; i < MIN (a->n, b->n); i++)
    if (ORR_COMPARE (a->differences[i], 0) != ORR_COMPARE (b->differences[i], 0))
      return i;
  return ORR_NONE;
}

static gboolean
are_alike (const OrrSample *a, const OrrSample *b)
{
  return a->n == b->n && a->holds == b->holds && a->is_faulty == b->is_faulty &&
         orr_sample_find_difference (a, b) == ORR_NONE;
}

/* Narrows the change between @like and the search's unlike sample to a nanosecond, by the Illinois method. */
static void
narrow (OrrSearch *self, OrrSample like)
{
  OrrSample *unlike = &self->unlike, sample;
  double weights[2] = { 1, 1 };
  int last_side = -1;

  for (guint round = 1; unlike->time - like.time > 1; round++)
    {
      guint which = orr_sample_find_difference (&like, unlike);
      double before = which != ORR_NONE ? like.differences[which] * weights[0] : 1,
             after = which != ORR_NONE ? unlike->differences[which] * weights[1] : -1;
      double share = before / (before - after);
      OrrTime length = unlike->time - like.time, step;
      int side;

      if (round % 5 == 0 || !(share >= 0 && share <= 1) || (before * after == 0 && round > 2))
        share = 0.5;
      step = (OrrTime) ceil (share * (double) length);
      take_sample (self, like.time + CLAMP (step, 1, length - 1), &sample);
      side = !are_alike (&self->base, &sample);
      *(side ? unlike : &like) = sample;
      weights[side] = 1;
      if (side == last_side)
        weights[!side] /= 2;
      last_side = side;
    }
}

/* Takes a sample after @like. If it differs, that becomes the change to narrow. */
static gboolean
stays_alike (OrrSearch *self, const OrrSample *like, OrrTime time, OrrSample *sample)
{
  take_sample (self, time, sample);
  if (are_alike (&self->base, sample))
    return TRUE;
  self->unlike = *sample;
  narrow (self, *like);
  return FALSE;
}

typedef enum
{
  WINDOW_CLEAR,
  WINDOW_CHANGES,
  WINDOW_TOO_LONG
} Finding;

/* Whether one comparison could change and change back between @samples. */
static Finding
examine_comparison (OrrSearch *self, const OrrSample *samples, guint which)
{
  double xs[N], ys[N], terms[N], turns[N], least = INFINITY, most = 0, doubt;
  double length = (double) (samples[N - 1].time - samples[0].time),
         side = samples[0].differences[which] < 0 ? -1 : 1;

  for (guint i = 0; i < N; i++)
    {
      xs[i] = (double) (samples[i].time - samples[0].time) / length;
      ys[i] = side * samples[i].differences[which];
      least = MIN (least, ys[i]);
      most = MAX (most, ys[i]);
    }
  if (least == most || !isfinite (most))
    return WINDOW_CLEAR;
  orr_polynomial_fit (xs, ys, N, terms);
  doubt = 0.005 * fabs (terms[5]) + 0.01 * fabs (terms[4] + 2.5 * terms[5]);
  if (doubt > NOISE && doubt > 0.01 * (most - least) && doubt > 0.01 * least)
    return WINDOW_TOO_LONG;
  for (guint i = 0, n_turns = orr_polynomial_find_turns (terms, N, 1, turns); i < n_turns; i++)
    {
      OrrSample sample;

      if (orr_polynomial_get (terms, N, turns[i]) > 8 * doubt + NOISE)
        continue;
      if (!stays_alike (self, &samples[0],
                        MIN (samples[0].time + llround (turns[i] * length), samples[N - 1].time), &sample))
        return WINDOW_CHANGES;
      if (doubt > NOISE)
        return WINDOW_TOO_LONG;
    }
  return WINDOW_CLEAR;
}

/* Moves the base on to @end if nothing changes before. */
static Finding
examine (OrrSearch *self, OrrTime end)
{
  OrrSample samples[N] = { self->base };
  OrrTime length = end - self->base.time;

  if (length <= SMALLEST_WINDOW)
    {
      for (; self->base.time < end; self->base = samples[0])
        if (!stays_alike (self, &self->base, self->base.time + 1, &samples[0]))
          return WINDOW_CHANGES;
      return WINDOW_CLEAR;
    }
  for (guint i = 1; i < N; i++)
    if (!stays_alike (self, &samples[i - 1],
                      i + 1 < N ? samples[0].time + llround (nodes[i] * (double) length) : end, &samples[i]))
      return WINDOW_CHANGES;
  for (guint which = 0; which < self->base.n; which++)
    {
      Finding finding = examine_comparison (self, samples, which);

      if (finding != WINDOW_CLEAR)
        return finding;
    }
  self->base = samples[N - 1];
  return WINDOW_CLEAR;
}

/* Rounding must not put that on the near side. */
double
orr_search_find_lag (OrrSearch *self, guint which)
{
  double after = self->unlike.differences[which],
         lag = after / (after - self->base.differences[which]) / ORR_SECOND;
  OrrSample sample;

  for (int exponent = -30; exponent < 0 && lag > 0 && isfinite (lag); exponent += 5)
    {
      double cut = ldexp (1, exponent);
      self->probe.offset = -lag * (1 - cut);
      take_sample (self, self->unlike.time, &sample);
      self->probe.offset = 0;
      if (are_alike (&sample, &self->unlike))
        return lag * (1 - cut);
    }
  return 0;
}

gboolean
orr_search_look_ahead (OrrSearch *self)
{
  OrrTime window = FIRST_WINDOW;

  self->unlike.time = ORR_TIME_END;
  for (guint n_clear = 0; n_clear < WINDOWS_AT_ONCE;)
    {
      OrrTime room = MIN (self->probe.horizon, self->unlike.time - 1) - self->base.time,
              length = MIN (window, room);
      Finding finding;

      if (room <= 0)
        break;
      finding = examine (self, self->base.time + length);
      if (finding == WINDOW_TOO_LONG)
        window = length / 2;
      else if (finding == WINDOW_CLEAR)
        {
          window = MIN (length, ORR_TIME_MAX / 4) * 4;
          n_clear++;
        }
    }
  return self->base.time + 1 == self->unlike.time;
}

OrrTime
orr_mover_find_switch (OrrMover *self, OrrBody *body, const OrrExpr *expr, OrrTime end)
{
  OrrSearch search = { self, body, expr, orr_probe_make (self, NULL) };

  search.probe.horizon = end;
  take_sample (&search, orr_mover_now (self), &search.base);
  return orr_search_look_ahead (&search) ? search.unlike.time : search.base.time;
}
