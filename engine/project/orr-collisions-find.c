#include "base/orr-array.h"
#include "collide/orr-broad-phase.h"
#include "collide/orr-strike.h"
#include "project/orr-haul.h"
#include "project/orr-project-range.h"
#include "project/orr-troupe.h"
#include "scene/orr-drawing.h"
#include "trace/orr-alarms.h"

/* Each solid has a box that holds it for a while, and two whose boxes meet are a pair. A pair is advanced
 * only when one of its two is about to change or to need a new box, and then all the way up to that time. So
 * nothing is ever looked at twice or taken back, and what stands still costs nothing. */

/* These three are shares of the time that is searched. */
#define SAMPLES 20000
#define MOST_BOXES 65536
#define FEWEST_BOXES 128

/* A box lasts while it is at most this many times as large as its solid. */
#define ROOM 2.5

typedef struct
{
  gboolean is_within;
  guint finding;    /* ORR_NONE unless that is a collision */
  gboolean rests;   /* they touch, and will be one if their cores meet */
  OrrAdvance touch; /* with which that began */
} Watch;

typedef struct
{
  guint64 key;
  guint32 actors[2];
  guint slots[2]; /* among the pairs of each */
  gboolean is_alarm;
  gboolean is_fresh; /* the two have changed at the time that is known, and are still to be tried there */
  OrrTime known;
  Watch watches[2]; /* for contact, and for the clearance */
} Pair;

typedef struct
{
  GPtrArray *pairs;       /* or NULL */
  GSequenceIter *queued;  /* NULL if its box holds for ever */
  OrrTime length, expiry; /* of its box */
  guint64 serial;
} Tenant;

typedef struct
{
  const OrrStage *stage;
  OrrJob *job;
  OrrTroupe *troupe;
  OrrHaul *haul;
  OrrBroadPhase *broad;
  Tenant *tenants;
  GHashTable *pairs;
  GSequence *queue; /* Tenant, by expiry */
  OrrTime now, length;
  GArray *alarms; /* of the run */
} Sweep;

static const OrrTrouper *
get_trouper (const Sweep *self, const Pair *pair, guint side)
{
  return orr_troupe_get (self->troupe, pair->actors[side]);
}

static double
get_clearance (const Sweep *self, const Pair *pair)
{
  return MAX (get_trouper (self, pair, 0)->rules->clearance, get_trouper (self, pair, 1)->rules->clearance);
}

static OrrMovingSolid
get_moving (const Sweep *self, const Pair *pair, guint side)
{
  const OrrTrouper *trouper = get_trouper (self, pair, side);

  return (OrrMovingSolid){ &trouper->solid, &trouper->trajectory };
}

static OrrAdvance
advance (const Sweep *self, const Pair *pair, guint watch, OrrTime from, OrrTime until)
{
  return orr_advance (get_moving (self, pair, 0), get_moving (self, pair, 1),
                      watch ? get_clearance (self, pair) : 0, pair->watches[watch].is_within, from, until);
}

static gboolean
rests_at (const OrrTrouper *trouper, OrrTime time)
{
  return orr_trajectory_get_rest (&trouper->trajectory) < time;
}

/* One that moves is named first, or else one that can. */
static int
rank (const Sweep *self, guint32 index, OrrTime time)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);

  return 2 * !rests_at (orr_troupe_get (self->troupe, index), time) + (actor->is_carried || actor->machine);
}

static guint
open_finding (Sweep *self, const Pair *pair, guint watch, const OrrAdvance *crossing, OrrTime shown)
{
  guint first = rank (self, pair->actors[1], crossing->time) > rank (self, pair->actors[0], crossing->time);
  g_autofree char *one = orr_troupe_dup_path (self->troupe, get_trouper (self, pair, first)->body);
  g_autofree char *other = orr_troupe_dup_path (self->troupe, get_trouper (self, pair, !first)->body);
  OrrCollision collision = { .begin = crossing->time,
                             .shown = shown,
                             .clearance = watch ? get_clearance (self, pair) : 0,
                             .names = { one, other },
                             .point = orr_proximity_get_point (&crossing->where),
                             .normal = orr_vec_scale (crossing->where.normal, first ? -1 : 1) };
  OrrParties parties;

  for (guint side = 0; side < 2; side++)
    {
      collision.keys[side ^ first] = orr_stage_get_actor (self->stage, pair->actors[side])->key;
      parties.actors[side] = get_trouper (self, pair, side)->body;
      parties.serials[side] = get_trouper (self, pair, side)->serial;
    }
  return orr_haul_open (self->haul, &collision, parties);
}

static void
close_watch (Sweep *self, Watch *watch, OrrTime time)
{
  if (watch->finding != ORR_NONE)
    orr_haul_close (self->haul, watch->finding, time);
  *watch = (Watch){ FALSE, ORR_NONE };
}

static gboolean
has_alarm (const Sweep *self, const Pair *pair, OrrTime time)
{
  return orr_trace_has_alarm (self->stage->in.trace, self->alarms,
                              orr_stage_get_actor (self->stage, pair->actors[0])->model,
                              orr_stage_get_actor (self->stage, pair->actors[1])->model, time);
}

static Watch
begin_watch (Sweep *self, const Pair *pair, guint watch, const OrrAdvance *crossing)
{
  if (watch > 0 || has_alarm (self, pair, crossing->time))
    return (Watch){ TRUE, open_finding (self, pair, watch, crossing, crossing->time) };
  return (Watch){ TRUE, ORR_NONE, TRUE, *crossing };
}

static void
follow_rest (Sweep *self, Pair *pair, OrrTime from, OrrTime until)
{
  Watch *watch = &pair->watches[0];
  OrrAdvance next = { ORR_ADVANCE_PAUSES, from };
  gboolean is_late;

  while (next.outcome == ORR_ADVANCE_PAUSES && orr_job_check (self->job, NULL))
    next = orr_advance_cores (get_moving (self, pair, 0), get_moving (self, pair, 1), next.time, until);
  if (next.outcome != ORR_ADVANCE_CROSSES)
    return;
  is_late = next.time - watch->touch.time > ORR_STRIKE_FORESIGHT || has_alarm (self, pair, next.time);
  watch->finding = open_finding (self, pair, 0, is_late ? &next : &watch->touch, next.time);
  watch->rests = FALSE;
}

static void
follow (Sweep *self, Pair *pair, guint index)
{
  Watch *watch = &pair->watches[index];
  OrrAdvance next = { .time = pair->known };

  do
    {
      OrrTime from = next.time, until = MIN (self->now, orr_haul_get_until (self->haul));

      if (from > until)
        return;
      next = advance (self, pair, index, from, until);

      /* Something fast and thin may be through within a tick. */
      if (watch->rests)
        follow_rest (self, pair, MAX (pair->known, from - ORR_ADVANCE_TICK), next.time);
      if (next.outcome == ORR_ADVANCE_CROSSES && watch->is_within)
        close_watch (self, watch, next.time);
      else if (next.outcome == ORR_ADVANCE_CROSSES)
        *watch = begin_watch (self, pair, index, &next);
    }
  while (next.outcome != ORR_ADVANCE_STAYS && orr_job_check (self->job, NULL));
}

static guint
count_watches (const Sweep *self, const Pair *pair)
{
  return !pair->is_alarm ? 0 : get_clearance (self, pair) > 0 ? 2 : 1;
}

static void
catch_up (guint32 actor, gpointer data)
{
  Sweep *self = data;
  const GPtrArray *pairs = self->tenants[actor].pairs;

  for (guint i = 0; pairs && i < pairs->len; i++)
    {
      Pair *pair = pairs->pdata[i];

      if ((pair->is_fresh || pair->known < self->now) && orr_job_check (self->job, NULL))
        for (guint watch = 0; watch < count_watches (self, pair); watch++)
          follow (self, pair, watch);
      pair->known = self->now;
      pair->is_fresh = FALSE;
    }
}

static void
add_pair (Sweep *self, OrrBoxPair boxes)
{
  guint64 key = (guint64) boxes.first << 32 | boxes.second;
  Pair *pair;

  if (g_hash_table_contains (self->pairs, &key))
    return;
  pair = g_new (Pair, 1);
  *pair = (Pair){ key,
                  { boxes.first, boxes.second },
                  .is_alarm = orr_troupe_is_alarm (self->troupe, boxes.first, boxes.second),
                  .is_fresh = TRUE,
                  .known = self->now,
                  .watches = { { FALSE, ORR_NONE }, { FALSE, ORR_NONE } } };
  g_hash_table_add (self->pairs, pair);
  for (guint side = 0; side < 2; side++)
    {
      Tenant *tenant = &self->tenants[pair->actors[side]];

      if (!tenant->pairs)
        tenant->pairs = g_ptr_array_new ();
      pair->slots[side] = tenant->pairs->len;
      g_ptr_array_add (tenant->pairs, pair);
    }
}

static void
remove_pair (Sweep *self, Pair *pair)
{
  for (guint side = 0; side < 2; side++)
    {
      GPtrArray *pairs = self->tenants[pair->actors[side]].pairs;
      Pair *last = pairs->pdata[pairs->len - 1];

      close_watch (self, &pair->watches[side], self->now);
      last->slots[last->actors[1] == pair->actors[side]] = pair->slots[side];
      g_ptr_array_remove_index_fast (pairs, pair->slots[side]);
    }
  g_hash_table_remove (self->pairs, pair);
}

/* Two that begin to count while they touch, as when a gripper lets go, are quiet until they have parted. */
static void
judge_again (Sweep *self, Pair *pair)
{
  gboolean is_alarm = orr_troupe_is_alarm (self->troupe, pair->actors[0], pair->actors[1]);

  pair->is_fresh = TRUE;
  if (is_alarm == pair->is_alarm)
    return;
  pair->is_alarm = is_alarm;
  for (guint watch = 0; watch < 2; watch++)
    close_watch (self, &pair->watches[watch], self->now);
  for (guint watch = 0; watch < count_watches (self, pair); watch++)
    pair->watches[watch].is_within =
        advance (self, pair, watch, self->now, self->now).outcome == ORR_ADVANCE_CROSSES;
}

static int
compare_expiries (gconstpointer one, gconstpointer other, gpointer unused)
{
  const Tenant *a = one, *b = other;

  return a->expiry != b->expiry ? ORR_COMPARE (a->expiry, b->expiry) : ORR_COMPARE (a, b);
}

/* What it passes through in about as long as it takes to move by its own size. */
static OrrBox
sweep_box (Sweep *self, Tenant *tenant, const OrrTrouper *trouper)
{
  OrrBox own = orr_solid_get_box (&trouper->solid), box;
  double room = ROOM * (orr_vec_length (orr_box_get_size (own)) + trouper->rules->clearance);
  OrrTime longest = self->length / FEWEST_BOXES + 1, shortest = self->length / MOST_BOXES + 1;

  for (tenant->length = tenant->length ? MIN (2 * tenant->length, longest) : longest;; tenant->length /= 2)
    {
      box = orr_trajectory_sweep (&trouper->trajectory, own, self->now, self->now + tenant->length);
      if (tenant->length <= shortest || orr_vec_length (orr_box_get_size (box)) <= room)
        break;
    }
  tenant->expiry = self->now + tenant->length;
  if (!rests_at (trouper, tenant->expiry))
    tenant->queued = g_sequence_insert_sorted (self->queue, tenant, compare_expiries, NULL);
  return orr_box_pad (box, trouper->rules->clearance + ORR_ADVANCE_SLACK);
}

static void
set_box (Sweep *self, guint32 actor)
{
  Tenant *tenant = &self->tenants[actor];
  const OrrTrouper *trouper = orr_troupe_get (self->troupe, actor);

  g_clear_pointer (&tenant->queued, g_sequence_remove);
  if (trouper->is_present)
    orr_broad_phase_set (self->broad, actor, sweep_box (self, tenant, trouper), trouper->rules->groups,
                         trouper->rules->mask);
  else
    orr_broad_phase_remove (self->broad, actor);
}

static void
review_pairs (Sweep *self, guint32 actor, gboolean has_changed)
{
  Tenant *tenant = &self->tenants[actor];
  guint64 serial = orr_troupe_get (self->troupe, actor)->serial;

  for (guint i = tenant->pairs ? tenant->pairs->len : 0; i-- > 0;)
    {
      Pair *pair = tenant->pairs->pdata[i];

      if (serial != tenant->serial ||
          !orr_broad_phase_is_pair (self->broad, pair->actors[0], pair->actors[1]))
        remove_pair (self, pair);
      else if (has_changed)
        judge_again (self, pair);
    }
  tenant->serial = serial;
}

static void
take_changes (Sweep *self)
{
  const GArray *changed = orr_troupe_move_on (self->troupe, catch_up, self);

  for (guint i = 0; i < changed->len; i++)
    set_box (self, g_array_index (changed, guint32, i));
  for (guint i = 0; i < changed->len; i++)
    review_pairs (self, g_array_index (changed, guint32, i), TRUE);
}

static Tenant *
get_first_due (const Sweep *self)
{
  return g_sequence_is_empty (self->queue) ? NULL : g_sequence_get (g_sequence_get_begin_iter (self->queue));
}

static void
renew_boxes (Sweep *self)
{
  const OrrBoxPair *pairs;
  guint n_pairs;

  for (Tenant *due; (due = get_first_due (self)) && due->expiry <= self->now;)
    {
      guint32 actor = (guint32) (due - self->tenants);

      catch_up (actor, self);
      set_box (self, actor);
      review_pairs (self, actor, FALSE);
    }
  pairs = orr_broad_phase_take_pairs (self->broad, &n_pairs);
  for (guint i = 0; i < n_pairs; i++)
    add_pair (self, pairs[i]);
}

static void
sweep (Sweep *self)
{
  while (orr_job_check (self->job, NULL))
    {
      OrrTime next = orr_troupe_get_next (self->troupe);

      self->now = get_first_due (self) ? MIN (next, get_first_due (self)->expiry) : next;
      if (self->now > orr_haul_get_until (self->haul))
        break;
      if (self->now == next)
        take_changes (self);
      renew_boxes (self);
      orr_job_set_progress (self->job, (double) (self->now - self->stage->in.trace->start) /
                                           (double) MAX (self->length, 1));
    }
  self->now = orr_haul_get_until (self->haul);
  for (guint32 actor = 0; actor < self->stage->actors->len; actor++)
    catch_up (actor, self);
}

static guint
hash_pair (gconstpointer key)
{
  return (guint) (*(const guint64 *) key * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> 32);
}

static void
sweep_clear (Sweep *self)
{
  for (guint32 actor = 0; actor < self->stage->actors->len; actor++)
    g_clear_pointer (&self->tenants[actor].pairs, g_ptr_array_unref);
  g_array_unref (self->alarms);
  g_sequence_free (self->queue);
  g_hash_table_unref (self->pairs);
  g_free (self->tenants);
  orr_broad_phase_free (self->broad);
  orr_troupe_free (self->troupe);
}

static OrrCollisions *
find_in_trace (OrrProject *project, OrrTime until, OrrJob *job, GError **error)
{
  const OrrStage *stage = orr_project_get_stage (project);
  const OrrTrace *trace = stage->in.trace;
  OrrTime end = CLAMP (until, trace->start, trace->end);
  OrrTime step = orr_time_round_up (MAX ((end - trace->start) / SAMPLES, ORR_MILLISECOND));
  Sweep self = { stage,
                 job,
                 orr_troupe_new (stage, step),
                 orr_haul_new (end),
                 orr_broad_phase_new (),
                 g_new0 (Tenant, stage->actors->len),
                 g_hash_table_new_full (hash_pair, g_int64_equal, g_free, NULL),
                 g_sequence_new (NULL),
                 .length = end - trace->start,
                 .alarms = orr_trace_list_alarms (trace) };
  g_autoptr (OrrCollisions) results = NULL;

  if (orr_troupe_count_solids (self.troupe) > 1)
    sweep (&self);
  results = orr_haul_finish (self.haul);
  results->n_solids = orr_troupe_count_solids (self.troupe);
  results->n_sampled = orr_troupe_count_sampled (self.troupe);
  results->step = step;
  results->ending = !trace->run ? ORR_ENDING_UNTIL : trace->run->ending.kind;
  if (end < trace->end || orr_project_get_replay (project)->partial)
    results->ending = ORR_ENDING_NONE;
  sweep_clear (&self);
  return orr_job_check (job, error) ? g_steal_pointer (&results) : NULL;
}

OrrCollisions *
orr_collisions_find (OrrProject *project, OrrTime until, OrrJob *job, GError **error)
{
  g_autoptr (OrrProject) client = NULL, whole = NULL;

  if (!orr_project_plays_world (project))
    return find_in_trace (project, until, job, error);
  if (!(client = orr_project_open_range (project, 0, until, job, error)))
    return NULL;
  return find_in_trace (whole = orr_project_flatten_range (client, until, NULL), until, job, error);
}
