#include "collide/orr-encounter.h"

#define TICK ORR_ADVANCE_TICK

/* A call pauses after this much work, where a step counts as a few visits to a node. */
#define BUDGET 65536
#define STEP_COST 8

/* Each call finds its stride anew, so it takes at least these steps before it pauses. */
#define MIN_TAKEN 16

/* Solids that take longer to cross the slack were resting a hair apart, and not yet leaving. */
#define MAX_LEAVING (100 * ORR_MILLISECOND)

typedef struct
{
  OrrMovingSolid a, b;
  double gap, tolerance;
  gboolean is_within;
  OrrTime from;
  OrrEncounter *encounter; /* of the present stretch */
  OrrAdvance result;       /* its time is how far nothing has changed */
  guint n_taken;
} Stepper;

static OrrTime
round_down (OrrTime time)
{
  return time - (time % TICK + TICK) % TICK;
}

static gboolean
cross (Stepper *self, OrrTime time)
{
  self->result.outcome = ORR_ADVANCE_CROSSES;
  self->result.time = time;
  return FALSE;
}

static OrrSolid
place (OrrMovingSolid moving, OrrTime time)
{
  OrrSolid solid = *moving.solid;

  if (moving.trajectory)
    solid.body.pose = orr_pose_compose (orr_trajectory_get_pose (moving.trajectory, time), solid.body.pose);
  return solid;
}

/* At any time, whatever stretch that is in. */
static gboolean
is_near (const Stepper *self, OrrTime time, double margin)
{
  OrrSolid a = place (self->a, time), b = place (self->b, time);
  OrrWitness witness;
  guint n_visits = 0;

  return orr_solid_is_sound (&a) && orr_solid_is_sound (&b) &&
         orr_witness_find (&witness, &a, &b, self->gap + margin, self->gap + margin, &n_visits);
}

static gboolean
is_touching (const Stepper *self, OrrTime time)
{
  return is_near (self, time, 2 * self->tolerance);
}

/* They are apart at @gone. Finds when they last touched, and returns the tick after. */
static OrrTime
find_leaving (const Stepper *self, OrrTime gone)
{
  OrrTime apart = gone, touching;

  for (OrrTime back = TICK;; back *= 4)
    {
      if (apart == self->from)
        return apart;
      if (back > MAX_LEAVING)
        return gone;
      touching = MAX (round_down (gone - back), self->from);
      if (is_touching (self, touching))
        break;
      apart = touching;
    }
  for (;;)
    {
      OrrTime middle = MAX (round_down (touching + (apart - touching) / 2), round_down (touching) + TICK);

      if (middle >= apart)
        return apart;
      if (is_touching (self, middle))
        touching = middle;
      else
        apart = middle;
    }
}

/* The first nanosecond by which they have met, after a proof failed for all of the step; or ORR_TIME_END. */
static OrrTime
find_brush (Stepper *self, OrrTime from, OrrTime until)
{
  OrrTime times[3] = { from, from + (until - from) / 2, until }, found = ORR_TIME_END;

  if (until - from == 1)
    return until;
  for (guint i = 0; i < 2 && found == ORR_TIME_END; i++)
    {
      self->result.n_steps++;
      if (!orr_encounter_stays_apart (self->encounter, times[i], times[i + 1]))
        found = find_brush (self, times[i], times[i + 1]);
    }
  return found;
}

/* Settles a step of one tick that has no proof. FALSE if they cross in it. */
static gboolean
take_tick (Stepper *self, OrrTime from, OrrTime until)
{
  OrrEncounter *encounter = self->encounter;
  OrrTime brush;

  if (self->is_within)
    return orr_encounter_is_near (encounter, until, ORR_ADVANCE_SLACK) ||
           cross (self, find_leaving (self, until));
  if (orr_encounter_is_near (encounter, until, encounter->tolerance))
    return cross (self, until);
  brush = find_brush (self, from, until);
  return brush == ORR_TIME_END || cross (self, brush);
}

static gboolean
is_tired (Stepper *self)
{
  guint work = self->result.n_steps * STEP_COST + self->encounter->n_visits;

  if (work < BUDGET || self->n_taken < MIN_TAKEN)
    return FALSE;

  /* The next call could not look back to when they began to leave. */
  return !self->is_within || work > 2 * BUDGET || is_touching (self, self->result.time);
}

/* Halves a step that has no proof, and doubles one after two that had. FALSE if it ends before the stretch.
 */
static gboolean
take_steps (Stepper *self)
{
  OrrEncounter *encounter = self->encounter;
  OrrTime now = encounter->drift.from, end = encounter->drift.until;
  OrrTime foreseen = orr_encounter_foresee (encounter, self->is_within), length = foreseen - now;
  gboolean grows = FALSE;

  while (now < end && !orr_drift_has_come_round (&encounter->drift, now))
    {
      OrrTime tick = MIN (round_down (now) + TICK, end);
      OrrTime next = length >= end - now ? end : MAX (round_down (now + length), tick);
      gboolean is_proved = self->is_within ? orr_encounter_stays_within (encounter, now, next)
                                           : orr_encounter_stays_apart (encounter, now, next);

      self->result.n_steps++;
      length = next - now;
      if (!is_proved && next > tick)
        {
          length /= 2;
          grows = FALSE;
          continue;
        }
      if (!is_proved && !take_tick (self, now, next))
        return FALSE;
      length = next == round_down (foreseen) ? TICK : grows ? 2 * MIN (length, ORR_TIME_MAX / 2) : length;
      grows = TRUE;
      self->result.time = now = next;
      self->n_taken++;
      if (now < end && is_tired (self))
        {
          self->result.outcome = ORR_ADVANCE_PAUSES;
          return FALSE;
        }
    }
  return TRUE;
}

/* Returns whether nothing changed up to the end of the stretch, which is then the result's time. */
static gboolean
take_stretch (Stepper *self, OrrTime until)
{
  g_auto (OrrEncounter) encounter;
  OrrTime from = self->result.time;
  gboolean is_sound = orr_encounter_init (&encounter, self->a, self->b, self->gap, from, until);
  gboolean is_within =
      is_sound &&
      orr_encounter_is_near (&encounter, from, self->is_within ? ORR_ADVANCE_SLACK : encounter.tolerance);
  gboolean stays = is_within == self->is_within || cross (self, from);

  self->encounter = &encounter;
  self->tolerance = is_sound ? encounter.tolerance : 0;
  stays = stays && (!is_sound || encounter.drift.n_strides == 0 || take_steps (self));
  self->encounter = NULL;
  if (stays)
    self->result.time = encounter.drift.until;
  return stays;
}

/* A window may end while they cross the slack. What their motion has in store then tells whether they have
 * left. */
static void
look_beyond (Stepper *self, OrrTime end)
{
  for (OrrTime ahead = 0; ahead < MAX_LEAVING && !is_touching (self, end + ahead); ahead = 4 * ahead + TICK)
    if (!is_near (self, end + ahead, ORR_ADVANCE_SLACK))
      {
        OrrTime left = find_leaving (self, end);

        if (left > self->from)
          cross (self, left);
        return;
      }
}

/* The closest points just outside the gap give the true normal, which overlapping solids no longer have. */
static OrrProximity
describe (OrrMovingSolid a, OrrMovingSolid b, double gap, OrrTime outside)
{
  OrrSolid first = place (a, outside), second = place (b, outside);
  OrrProximity found = { .normal.z = 1 };

  if (!orr_solid_measure (&first, &second, gap + 1000 * ORR_ADVANCE_SLACK, &found))
    orr_solid_measure (&first, &second, INFINITY, &found);
  return found;
}

OrrAdvance
orr_advance (OrrMovingSolid a, OrrMovingSolid b, double gap, gboolean is_within, OrrTime from, OrrTime until)
{
  OrrTime last = CLAMP (until, from, MAX (from, ORR_TIME_MAX)), time;
  OrrVec middle;

  /* The bounds are for the one that moves, and are tighter for a small one. */
  gboolean swaps = orr_solid_get_sphere (a.solid, &middle) < orr_solid_get_sphere (b.solid, &middle);
  Stepper self = { swaps ? b : a, swaps ? a : b,      fmax (gap, 0), .is_within = !!is_within,
                   .from = from,  .result.time = from };

  while (take_stretch (&self, last) && self.result.time < last)
    continue;
  if (self.result.outcome == ORR_ADVANCE_STAYS && is_within && self.result.n_steps > 0)
    look_beyond (&self, last);
  time = self.result.time;
  if (self.result.outcome == ORR_ADVANCE_STAYS)
    self.result.time = MAX (from, until);
  else if (self.result.outcome == ORR_ADVANCE_CROSSES)
    {
      OrrTime before = time % TICK == 0 || time == last ? round_down (time - 1) : time - 1;

      self.result.where = describe (a, b, self.gap, is_within ? time : MAX (before, from));
    }
  return self.result;
}
