/* An envelope is no use for a car that may be anywhere in a city. A rover is bounded, with all that it
 * carries, by the stretch of motion that it is on, anew as the playhead passes its rows. The bounds lie in a
 * flat list, since so many change in each frame that keeping them in an octree takes longer than sieving them
 * all. */

#include "base/orr-array.h"
#include "scene/orr-envelope.h"
#include "scene/orr-frame-private.h"
#include "scene/orr-leg.h"
#include "scene/orr-scout-private.h"

/* A model roves once its range is so many times its size. */
#define LEAST_RANGE 12

/* A long motion is bounded for one window of time. Those of different rovers end in turn. */
#define N_PHASES 32
#define PHASE (ORR_SECOND / 16)

/* Neighbours in memory share a phase, and so a pass over all of them stays in the cache. */
#define NEIGHBORS 64

/* Passing so many rows costs as much as finding one bound in such a pass. */
#define ROWS_PER_BOUND 4

typedef enum
{
  ROVER_LISTED = 1 << 0,
  ROVER_STALE = 1 << 1,
  ROVER_EXPIRES = 1 << 2,
} RoverMarks;

struct _OrrRovers
{
  gboolean is_active; /* something has roved */
  GArray *lanes;      /* OrrLanes */
  GArray *seated;     /* guint32: the actor in each lane */
  GArray *seats;      /* guint32: for each actor, its lane counting from 1, or 0 */
  OrrPlayhead playhead;
  GArray *marks;            /* guint8: for each actor */
  GArray *phases[N_PHASES]; /* guint32: the actors that may rove at times */
  GArray *stale;            /* guint32 */
  guint n_listed;
  gboolean all_are_stale;
};

OrrRovers *
orr_rovers_new (void)
{
  OrrRovers *self = g_new0 (OrrRovers, 1);

  self->lanes = orr_array_new (sizeof (OrrLanes), NULL);
  self->seated = orr_array_new (sizeof (guint32), NULL);
  self->seats = g_array_new (FALSE, TRUE, sizeof (guint32));
  self->marks = g_array_new (FALSE, TRUE, sizeof (guint8));
  for (guint i = 0; i < N_PHASES; i++)
    self->phases[i] = orr_array_new (sizeof (guint32), NULL);
  self->stale = orr_array_new (sizeof (guint32), NULL);
  return self;
}

void
orr_rovers_free (OrrRovers *self)
{
  g_array_unref (self->lanes);
  g_array_unref (self->seated);
  g_array_unref (self->seats);
  g_array_unref (self->marks);
  for (guint i = 0; i < N_PHASES; i++)
    g_array_unref (self->phases[i]);
  g_array_unref (self->stale);
  g_free (self);
}

static guint8 *
get_marks (const OrrRovers *self, guint32 actor)
{
  return &g_array_index (self->marks, guint8, actor);
}

static guint
get_phase (guint32 actor)
{
  return actor / NEIGHBORS % N_PHASES;
}

void
orr_rovers_doubt (OrrRovers *self, guint32 actor)
{
  if (!self->is_active || actor >= self->marks->len ||
      (*get_marks (self, actor) & (ROVER_LISTED | ROVER_STALE)) != ROVER_LISTED)
    return;
  *get_marks (self, actor) |= ROVER_STALE;
  g_array_append_val (self->stale, actor);
}

void
orr_rovers_doubt_all (OrrRovers *self)
{
  self->is_active = self->all_are_stale = TRUE;
}

void
orr_rovers_enlist (OrrRovers *self, guint32 actor, gboolean roves)
{
  if (roves && !self->is_active)
    orr_rovers_doubt_all (self);
  g_array_set_size (self->marks, MAX (self->marks->len, actor + 1));
  g_array_set_size (self->seats, self->marks->len);
  if (!(*get_marks (self, actor) & ROVER_LISTED))
    {
      g_array_append_val (self->phases[get_phase (actor)], actor);
      self->n_listed++;
    }
  *get_marks (self, actor) |= ROVER_LISTED;
  orr_rovers_doubt (self, actor);
}

static void
set_bound (OrrRovers *self, guint32 actor, OrrBox box)
{
  guint32 *seat = &g_array_index (self->seats, guint32, actor);

  if (!*seat && orr_box_is_empty (box))
    return;
  if (!*seat && self->seated->len % ORR_N_LANES == 0)
    {
      OrrLanes vacant;

      for (guint lane = 0; lane < ORR_N_LANES; lane++)
        orr_lanes_set (&vacant, lane, ORR_SLIM_BOX_EMPTY);
      g_array_append_val (self->lanes, vacant);
    }
  if (!*seat)
    *seat = g_array_append_val (self->seated, actor)->len;
  orr_lanes_set (&g_array_index (self->lanes, OrrLanes, (*seat - 1) / ORR_N_LANES), (*seat - 1) % ORR_N_LANES,
                 orr_slim_box_make (box));
}

gboolean
orr_scout_has_rovers (const OrrScout *self)
{
  return self->rovers->is_active;
}

static void
tell_of_tests (const OrrRovers *self, guint group, guint passed, const guint32 *cuts, const OrrCatch *found)
{
  for (guint lane = 0; lane < ORR_N_LANES; lane++)
    {
      OrrSlimBox box = orr_lanes_get (&g_array_index (self->lanes, OrrLanes, group), lane);

      if (!orr_slim_box_is_empty (box))
        found->tested (g_array_index (self->seated, guint32, group * ORR_N_LANES + lane), ORR_BOUND_TOTAL,
                       orr_slim_box_widen (box), FALSE, orr_lane_get_verdict (lane, passed, cuts),
                       found->data);
    }
}

void
orr_scout_visit_rovers (const OrrScout *self, const OrrFrustum *frustum, OrrCatch *found, OrrGuestFunc func,
                        gpointer data)
{
  const OrrRovers *rovers = self->rovers;
  OrrSieve sieve = orr_sieve_make (frustum, ORR_SIEVE_FASTEST);

  found->n_tests += rovers->seated->len;
  for (guint group = 0; group < rovers->lanes->len; group++)
    {
      guint32 cuts[ORR_N_LANES];
      guint passed = sieve.test (&sieve, &g_array_index (rovers->lanes, OrrLanes, group), NULL,
                                 orr_frustum_get_planes (frustum), cuts);

      if (found->tested)
        tell_of_tests (rovers, group, passed, cuts, found);
      ORR_FOR_LANES (lane, passed)
        orr_scout_visit_whole (self, g_array_index (rovers->seated, guint32, group * ORR_N_LANES + lane),
                               func, data);
    }
}

gboolean
orr_scout_should_rove (const OrrScout *self, guint32 index)
{
  const OrrStage *stage = self->frame->stage;
  const OrrActor *actor = orr_stage_get_actor (stage, index);
  OrrBox range;

  if (actor->position == ORR_NONE || actor->has_lives ||
      (actor->parent != ORR_NONE && orr_stage_get_actor (stage, actor->parent)->is_carried))
    return FALSE;
  range = orr_itinerary_get_range (self->itinerary, actor->position);
  orr_box_add_point (&range, orr_stage_get_position (stage, index));
  return orr_vec_length (orr_box_get_size (range)) > LEAST_RANGE * orr_box_get_reach (actor->body) &&
         isfinite (orr_itinerary_find_reach (self->itinerary, index));
}

/* FALSE unless @index roves at the playhead. */
static gboolean
find_ground (const OrrScout *self, guint32 index, guint32 *ground)
{
  const OrrStage *stage = self->frame->stage;
  const OrrActor *actor = orr_stage_get_actor (stage, index);
  OrrMoment moment = orr_frame_get_moment (self->frame);

  *ground = actor->parent;
  if (!actor->has_lives)
    return orr_scout_has_mark (self, index, ORR_MARK_ROVING);
  *ground = orr_stage_find_carrier (stage, actor, orr_moment_get_parent (moment, actor->model));
  return (*ground == ORR_NONE || orr_scout_has_mark (self, *ground, ORR_MARK_OPEN)) &&
         (orr_roster_get (stage->roster, index)->made != index || orr_moment_exists (moment, actor->model));
}

static gint64
count_phases (OrrTime time)
{
  return MAX (time, 0) / PHASE + N_PHASES;
}

static void
renew (OrrScout *self, guint32 actor)
{
  const OrrFrame *frame = self->frame;
  gint64 now = count_phases (frame->playhead.time);
  OrrTime from = (now - (now - get_phase (actor)) % N_PHASES - N_PHASES) * PHASE;
  gboolean expires = FALSE;
  OrrBox box = ORR_BOX_EMPTY;
  guint32 ground;

  if (find_ground (self, actor, &ground))
    box = orr_envelope_find_leg (
        frame->stage, ground,
        orr_leg_measure (frame->stage, orr_frame_get_moment (frame), actor, from, N_PHASES * PHASE, &expires),
        orr_itinerary_find_reach (self->itinerary, actor));
  set_bound (self->rovers, actor, box);
  *get_marks (self->rovers, actor) = ROVER_LISTED | (expires ? ROVER_EXPIRES : 0);
}

/* The life of a model that was made decides those of its parts. */
static void
pass_row (OrrScout *self, OrrRow row)
{
  const OrrStage *stage = self->frame->stage;
  guint32 channel = orr_trace_get_row_channel (stage->in.trace, row);
  guint32 actor = orr_itinerary_find_placed (self->itinerary, channel);

  if (actor == ORR_NONE)
    return;
  orr_rovers_doubt (self->rovers, actor);
  for (guint32 i = actor + 1; channel != orr_stage_get_actor (stage, actor)->position &&
                              i < stage->actors->len && orr_roster_get (stage->roster, i)->made == actor;
       i++)
    orr_rovers_doubt (self->rovers, i);
}

static void
doubt_phase (OrrRovers *self, guint phase, RoverMarks marks)
{
  for (guint i = 0; i < self->phases[phase]->len; i++)
    if (*get_marks (self, g_array_index (self->phases[phase], guint32, i)) & marks)
      orr_rovers_doubt (self, g_array_index (self->phases[phase], guint32, i));
}

void
orr_scout_move_rovers (OrrScout *self)
{
  OrrRovers *rovers = self->rovers;
  OrrPlayhead old = rovers->playhead, new = self->frame->playhead;
  OrrRow first = MIN (old.row, new.row), end = MAX (old.row, new.row);
  gint64 early = count_phases (MIN (old.time, new.time)), late = count_phases (MAX (old.time, new.time));
  gboolean renews_all = rovers->all_are_stale || (end - first) / ROWS_PER_BOUND > rovers->n_listed;

  if (!rovers->is_active)
    return;
  for (guint phase = 0; renews_all && phase < N_PHASES; phase++)
    doubt_phase (rovers, phase, ROVER_LISTED);
  for (OrrRow row = first; !renews_all && row < end; row++)
    pass_row (self, row);
  for (gint64 phase = early + 1; phase <= MIN (late, early + N_PHASES); phase++)
    doubt_phase (rovers, (guint) (phase % N_PHASES), ROVER_EXPIRES);
  for (guint i = 0; i < rovers->stale->len; i++)
    renew (self, g_array_index (rovers->stale, guint32, i));
  g_array_set_size (rovers->stale, 0);
  rovers->all_are_stale = FALSE;
  rovers->playhead = new;
}
