#include "sim/orr-mover-search.h"

#include "sim/orr-sim.h"

#define CHATTER_GAP 100 /* nanoseconds */
#define MAX_CHATTERS 1000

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
  OrrPass pass;
  gboolean will_hold;
  gboolean is_spent; /* the model has taken a step on it */

  OrrTime last_spent;
  guint n_chatters;
} Guard;

typedef struct _OrrVigil
{
  OrrChore chore;
  OrrBody *body;
  GArray *guards; /* Guard */
} OrrVigil;

static void
note_crossing (OrrSearch *self, Guard *guard)
{
  guint which = orr_sample_find_difference (&self->base, &self->unlike);
  gboolean passes =
      which != ORR_NONE && self->unlike.equalities >> which & 1 && self->base.differences[which] != 0;

  guard->due = guard->crossing = self->unlike.time;
  guard->pass = passes ? (OrrPass){ which, fabs (self->unlike.differences[which]) } : (OrrPass){ ORR_NONE };
  guard->lag = which != ORR_NONE && self->probe.flows ? orr_search_find_lag (self, which) : NAN;
  guard->will_hold = self->unlike.holds || passes;
  guard->is_spent = FALSE;
}

/* Sets when the guard is next due: at a change, at the end of what is known, or where the work was broken
 * off. */
static void
look_ahead (OrrSearch *self, Guard *guard)
{
  if (orr_search_look_ahead (self))
    note_crossing (self, guard);
  else if (self->base.time < ORR_TIME_MAX)
    guard->due = self->base.time;
}

/* Whether it holds now. One that has just set off a step, and is being left, no longer does: a ball that
 * lands exactly on a nanosecond bounces once. */
static gboolean
judge (OrrSearch *self, const Guard *guard, GError **error)
{
  OrrTime now = orr_mover_now (self->mover);
  gboolean is_crossing = guard->crossing == now;
  OrrSample next;

  orr_search_sample (self, now, is_crossing && !guard->is_spent ? guard->pass : (OrrPass){ ORR_NONE },
                     &self->base, error);
  if (!self->base.holds || !is_crossing || !guard->is_spent)
    return self->base.holds;
  orr_search_sample (self, now + 1, (OrrPass){ ORR_NONE }, &next, NULL);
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
  OrrSearch search = { self, vigil->body, guard->expr, orr_probe_make (self, &vigil->chore) };
  OrrTime now = orr_mover_now (self);

  guard->due = ORR_TIME_END;
  if (guard->crossing > now)
    guard->crossing = -1;
  if (judge (&search, guard, NULL) != guard->held || search.base.is_faulty)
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
    look_ahead (&search, guard);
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
get_guard (OrrVigil *vigil, const OrrExpr *expr)
{
  guint i = 0;

  while (i < vigil->guards->len && g_array_index (vigil->guards, Guard, i).expr != expr)
    i++;
  if (i == vigil->guards->len)
    g_array_append_vals (vigil->guards, &(Guard){ expr, .crossing = -1 }, 1);
  return &g_array_index (vigil->guards, Guard, i);
}

gboolean
orr_mover_test (OrrMover *self, guint32 entity, const OrrExpr *expr, const OrrNode *transition)
{
  OrrVigil *vigil = get_vigil (self, orr_mover_get_body (self, entity));
  Guard *guard = get_guard (vigil, expr);
  OrrSearch search = { self, vigil->body, guard->expr, orr_probe_make (self, &vigil->chore) };
  g_autoptr (GError) error = NULL;
  gboolean holds;

  orr_mover_settle (self);
  holds = judge (&search, guard, &error);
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
  guard->transition = transition;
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

gboolean
orr_mover_spend (OrrMover *self, guint32 entity, const OrrExpr *expr)
{
  Guard *guard = get_guard (get_vigil (self, orr_mover_get_body (self, entity)), expr);
  OrrTime now = orr_mover_now (self);

  if (guard->crossing != now)
    return FALSE;
  guard->is_spent = TRUE;
  guard->n_chatters =
      !isnan (guard->lag) && now - guard->last_spent < CHATTER_GAP ? guard->n_chatters + 1 : 0;
  guard->last_spent = now;
  return guard->n_chatters >= MAX_CHATTERS;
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
        g_array_append_vals (pending, &(OrrPending){ guard->due, vigil->body->entity, guard->transition->id },
                             1);
    }
}

void
orr_vigil_free (OrrVigil *vigil)
{
  g_array_unref (vigil->guards);
  g_free (vigil);
}
