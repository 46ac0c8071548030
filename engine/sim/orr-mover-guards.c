#include "sim/orr-mover-private.h"

#include "sim/orr-sim.h"

/* A guard can change only when one of the comparisons that it made does. So each difference of two numbers is
 * followed through windows of time that are short enough for a polynomial to show its turns. */

#define N ORR_SEGMENT_TERMS
#define MAX_COMPARISONS 32 /* later ones are seen only through the guard's truth */
#define FIRST_WINDOW ORR_MILLISECOND
#define SMALLEST_WINDOW 16 /* nanoseconds, which are then tried one by one */
#define WINDOWS_AT_ONCE 64
#define NOISE 1e-12

/* Uneven, so that nothing periodic hides between them. */
static const double nodes[N] = { 0, 0.13, 0.37, 0.66, 0.89, 1 };

/* An equality is passed between two nanoseconds, and holds at the later. */
typedef struct
{
  guint comparison; /* or ORR_NONE */
  double slack;
} Pass;

typedef struct
{
  const OrrExpr *expr;
  const OrrNode *transition;
  gboolean is_watched;
  gboolean held; /* when it was last tested */
  OrrTime due;   /* when it has to be looked at again */

  /* Its next or latest crossing. */
  OrrTime crossing;
  double lag; /* NaN unless it reads a flow */
  Pass pass;
  gboolean will_hold;
  gboolean is_spent; /* the model has taken a step on it */
} Guard;

typedef struct _OrrVigil
{
  OrrChore chore;
  OrrBody *body;
  GArray *guards; /* Guard */
} OrrVigil;

typedef struct
{
  OrrTime time;
  Pass pass;
  guint n;
  double differences[MAX_COMPARISONS];
  guint32 equalities;
  gboolean holds, is_faulty;
} Sample;

typedef struct
{
  OrrMover *mover;
  OrrBody *body;
  Guard *guard;
  OrrProbe probe;
  Sample base;   /* all before it is like it */
  Sample unlike; /* the earliest that is known to differ; its time is ORR_TIME_END until one is */
} Search;

static double
compare (double difference, gboolean is_equality, gpointer data)
{
  Sample *sample = data;

  if (sample->n == MAX_COMPARISONS)
    return difference;
  if (is_equality && sample->n == sample->pass.comparison && fabs (difference) <= sample->pass.slack)
    difference = 0;
  sample->equalities |= (guint32) (is_equality != FALSE) << sample->n;
  return sample->differences[sample->n++] = difference;
}

static void
take_passing_sample (Search *self, OrrTime time, Pass pass, Sample *sample, GError **error)
{
  const OrrMoverHost *host = &self->mover->host;
  OrrExprValue value;

  sample->time = self->probe.time = time;
  sample->pass = pass;
  sample->n = sample->equalities = 0;
  self->mover->probe = &self->probe;
  orr_mover_load (self->mover, self->body->entity);
  sample->is_faulty =
      !host->evaluate (self->body->entity, self->guard->expr, compare, sample, &value, error, host->data);
  sample->holds = !sample->is_faulty && orr_expr_holds (value);
  self->mover->probe = NULL;
}

static void
take_sample (Search *self, OrrTime time, Sample *sample)
{
  take_passing_sample (self, time, (Pass){ ORR_NONE }, sample, NULL);
}

/* The first comparison that both made and that came out differently, or ORR_NONE. */
static guint
find_difference (const Sample *a, const Sample *b)
{
  for (guint i = 0; i < MIN (a->n, b->n); i++)
    if (ORR_COMPARE (a->differences[i], 0) != ORR_COMPARE (b->differences[i], 0))
      return i;
  return ORR_NONE;
}

static gboolean
are_alike (const Sample *a, const Sample *b)
{
  return a->n == b->n && a->holds == b->holds && a->is_faulty == b->is_faulty &&
         find_difference (a, b) == ORR_NONE;
}

/* Narrows the change between @like and the search's unlike sample to a nanosecond, by the Illinois method. */
static void
narrow (Search *self, Sample like)
{
  Sample *unlike = &self->unlike, sample;
  double weights[2] = { 1, 1 };
  int last_side = -1;

  for (guint round = 1; unlike->time - like.time > 1; round++)
    {
      guint which = find_difference (&like, unlike);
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
stays_alike (Search *self, const Sample *like, OrrTime time, Sample *sample)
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
examine_comparison (Search *self, const Sample *samples, guint which)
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
      Sample sample;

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
examine (Search *self, OrrTime end)
{
  Sample samples[N] = { self->base };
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

/* How long before the unlike sample the change really is. Rounding must not put that on the near side. */
static double
find_lag (Search *self, guint which)
{
  double after = self->unlike.differences[which],
         lag = after / (after - self->base.differences[which]) / ORR_SECOND;
  Sample sample;

  for (double cut = 0x1p-30; cut < 1 && lag > 0 && isfinite (lag); cut *= 32)
    {
      self->probe.offset = -lag * (1 - cut);
      take_sample (self, self->unlike.time, &sample);
      self->probe.offset = 0;
      if (are_alike (&sample, &self->unlike))
        return lag * (1 - cut);
    }
  return 0;
}

static void
note_crossing (Search *self)
{
  Guard *guard = self->guard;
  guint which = find_difference (&self->base, &self->unlike);
  gboolean passes =
      which != ORR_NONE && self->unlike.equalities >> which & 1 && self->base.differences[which] != 0;

  guard->due = guard->crossing = self->unlike.time;
  guard->pass = passes ? (Pass){ which, fabs (self->unlike.differences[which]) } : (Pass){ ORR_NONE };
  guard->lag = which != ORR_NONE && self->probe.flows ? find_lag (self, which) : NAN;
  guard->will_hold = self->unlike.holds || passes;
  guard->is_spent = FALSE;
}

/* Sets when the guard is next due: at a change, at the end of what is known, or where the work was broken
 * off. */
static void
look_ahead (Search *self)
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
  if (self->base.time + 1 == self->unlike.time)
    note_crossing (self);
  else
    self->guard->due = self->base.time < ORR_TIME_MAX ? self->base.time : ORR_TIME_END;
}

OrrTime
orr_mover_find_switch (OrrMover *self, OrrBody *body, const OrrExpr *expr, OrrTime end)
{
  Guard guard = { expr };
  Search search = { self, body, &guard, orr_probe_make (self, NULL) };

  search.probe.horizon = end;
  take_sample (&search, orr_mover_now (self), &search.base);
  look_ahead (&search);
  return MIN (guard.due, end);
}

/* Whether it holds now. One that has just set off a step, and is being left, no longer does: a ball that
 * lands exactly on a nanosecond bounces once. */
static gboolean
judge (Search *self, GError **error)
{
  const Guard *guard = self->guard;
  OrrTime now = orr_mover_now (self->mover);
  gboolean is_crossing = guard->crossing == now;
  Sample next;

  take_passing_sample (self, now, is_crossing && !guard->is_spent ? guard->pass : (Pass){ ORR_NONE },
                       &self->base, error);
  if (!self->base.holds || !is_crossing || !guard->is_spent)
    return self->base.holds;
  take_sample (self, now + 1, &next);
  return next.holds;
}

static void
note_lag (OrrMover *self, const Guard *guard)
{
  OrrTime now = orr_mover_now (self);

  if (guard->crossing != now || guard->is_spent || isnan (guard->lag))
    return;
  self->lag = self->lag_time == now ? MIN (self->lag, guard->lag) : guard->lag;
  self->lag_time = now;
}

/* TRUE if it has changed. */
static gboolean
review (OrrMover *self, OrrVigil *vigil, Guard *guard)
{
  Search search = { self, vigil->body, guard, orr_probe_make (self, &vigil->chore) };
  OrrTime now = orr_mover_now (self);

  guard->due = ORR_TIME_END;
  if (guard->crossing > now)
    guard->crossing = -1;
  if (judge (&search, NULL) != guard->held || search.base.is_faulty)
    {
      note_lag (self, guard);
      guard->is_watched = FALSE;
      return TRUE;
    }
  if (!search.probe.moves || now >= ORR_TIME_MAX)
    return FALSE;
  if (search.base.holds != guard->held || search.base.pass.comparison != ORR_NONE)
    guard->due = now + 1;
  else if (search.base.n > 0)
    look_ahead (&search);
  else if (search.probe.horizon < ORR_TIME_MAX)
    guard->due = search.probe.horizon;
  return FALSE;
}

static void
run_vigil (OrrMover *self, gpointer owner)
{
  OrrVigil *vigil = owner;
  OrrTime due = ORR_TIME_END;
  gboolean has_changed = FALSE;

  for (guint i = 0; i < vigil->guards->len; i++)
    {
      Guard *guard = &g_array_index (vigil->guards, Guard, i);

      if (guard->is_watched && (vigil->chore.is_disturbed || guard->due <= orr_mover_now (self)))
        has_changed |= review (self, vigil, guard);
      if (guard->is_watched)
        due = MIN (due, guard->due);
    }
  vigil->chore.is_disturbed = FALSE;
  orr_chore_schedule (self, &vigil->chore, due);
  self->running = NULL;
  if (has_changed)
    self->host.wake (vigil->body->entity, self->host.data);
}

static OrrVigil *
get_vigil (OrrMover *self, OrrBody *body)
{
  if (!body->vigil)
    {
      body->vigil = g_new (OrrVigil, 1);
      body->vigil->body = body;
      body->vigil->guards = orr_array_new (sizeof (Guard), NULL);
      orr_chore_init (self, &body->vigil->chore, ORR_TURN_GUARD, run_vigil, body->vigil);
    }
  return body->vigil;
}

static Guard *
get_guard (OrrVigil *vigil, const OrrExpr *expr, const OrrNode *transition)
{
  guint i = 0;

  while (i < vigil->guards->len && g_array_index (vigil->guards, Guard, i).expr != expr)
    i++;
  if (i == vigil->guards->len)
    g_array_append_vals (vigil->guards, &(Guard){ expr, transition, .crossing = -1 }, 1);
  return &g_array_index (vigil->guards, Guard, i);
}

gboolean
orr_mover_test (OrrMover *self, guint32 entity, const OrrExpr *expr, const OrrNode *transition)
{
  OrrVigil *vigil = get_vigil (self, orr_mover_get_body (self, entity));
  Guard *guard = get_guard (vigil, expr, transition);
  Search search = { self, vigil->body, guard, orr_probe_make (self, &vigil->chore) };
  g_autoptr (GError) error = NULL;
  gboolean holds;

  orr_mover_settle (self);
  holds = judge (&search, &error);
  if (error)
    orr_mover_fail (self, vigil->body, transition, "%s", error->message);
  if (!guard->is_watched || holds != guard->held)
    {
      if (holds != guard->held)
        note_lag (self, guard);
      guard->due = search.probe.moves ? orr_mover_now (self) : ORR_TIME_END;
      if (guard->due < vigil->chore.due)
        orr_chore_schedule (self, &vigil->chore, guard->due);
    }
  guard->is_watched = TRUE;
  return guard->held = holds;
}

void
orr_mover_forget (OrrMover *self, guint32 entity)
{
  OrrBody *body = orr_mover_find_body (self, entity);

  if (!body || !body->vigil)
    return;
  for (guint i = 0; i < body->vigil->guards->len; i++)
    {
      Guard *guard = &g_array_index (body->vigil->guards, Guard, i);

      guard->is_watched = FALSE;

      if (guard->crossing != orr_mover_now (self))
        guard->crossing = -1;
    }
  orr_chore_schedule (self, &body->vigil->chore, ORR_TIME_END);
}

void
orr_mover_spend (OrrMover *self, guint32 entity, const OrrExpr *expr)
{
  OrrBody *body = orr_mover_find_body (self, entity);

  for (guint i = 0; body && body->vigil && i < body->vigil->guards->len; i++)
    if (g_array_index (body->vigil->guards, Guard, i).expr == expr)
      g_array_index (body->vigil->guards, Guard, i).is_spent = TRUE;
}

void
orr_vigil_reset (OrrMover *self, OrrVigil *vigil)
{
  g_array_set_size (vigil->guards, 0);
  orr_chore_schedule (self, &vigil->chore, ORR_TIME_END);
}

void
orr_vigil_list_pending (const OrrVigil *vigil, GArray *pending)
{
  for (guint i = 0; i < vigil->guards->len; i++)
    {
      const Guard *guard = &g_array_index (vigil->guards, Guard, i);

      if (guard->is_watched && !guard->held && guard->will_hold && guard->crossing == guard->due)
        g_array_append_vals (
            pending,
            &(OrrPending){ guard->due, vigil->body->entity, guard->transition ? guard->transition->id : 0 },
            1);
    }
}

void
orr_vigil_free (OrrVigil *vigil)
{
  g_array_unref (vigil->guards);
  g_free (vigil);
}
