#include "project/orr-troupe.h"

#include "base/orr-array.h"
#include "project/orr-stint.h"
#include "scene/orr-shapes.h"

typedef struct
{
  OrrTrouper trouper;

  guint32 parent, first, next, previous; /* as they are attached now */
  guint32 restless;                      /* its place among those, or ORR_NONE */
  gboolean is_solid, is_stirred, is_placed;
} Member;

typedef struct
{
  guint32 actor;
  gboolean is_fluent;
  OrrStint stint;
} Restless;

struct _OrrTroupe
{
  const OrrStage *stage;
  OrrFrame *frame;
  OrrPoser *probe;
  OrrTime step;
  Member *members;
  guint32 *moved; /* for each channel, the actor that it moves, makes or re-parents, or ORR_NONE */
  GArray *restless;
  guint n_solids, n_sampled;

  gboolean has_begun;
  OrrRow row;       /* the next that matters */
  OrrTime row_time; /* its time, or ORR_TIME_END */
  OrrTime next;
  GArray *stirred, *changed; /* guint32: the actors that this step reaches, and the solids among them */
};

static void
enrol (OrrTroupe *self, guint32 actor)
{
  Member *member = &self->members[actor];

  member->trouper.rules = orr_stage_get_collider_rules (self->stage, actor);
  member->is_solid = member->trouper.rules && member->trouper.rules->kind == ORR_COLLIDER_SOLID &&
                     !orr_stage_get_actor (self->stage, actor)->is_spare;
  if (!member->is_solid)
    return;
  member->trouper.body = orr_stage_get_collider_body (self->stage, actor);
  self->n_solids++;
}

static void
note_channel (OrrTroupe *self, guint32 channel, guint32 actor)
{
  if (channel != ORR_NONE)
    self->moved[channel] = actor;
}

static void
listen_to_run (OrrTroupe *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);

  note_channel (self, actor->position, index);
  note_channel (self, actor->rotation, index);
  for (guint i = 0; i < orr_actor_count_joints (actor); i++)
    note_channel (self, orr_actor_get_joint (actor, i)->channel, index);
  if (actor->has_lives)
    note_channel (self, orr_run_get_entity (self->stage->in.trace->run, actor->model)->life, index);
}

/* From when it is first found to be a solid or to carry one. Others are never sampled. */
static OrrStint *
get_stint (OrrTroupe *self, guint32 actor)
{
  Member *member = &self->members[actor];
  Restless added = { actor };

  if (member->restless != ORR_NONE)
    return &g_array_index (self->restless, Restless, member->restless).stint;
  if (!orr_stage_is_restless (self->stage, actor))
    return NULL;
  added.is_fluent = orr_stage_is_fluent (self->stage, actor);
  orr_stint_fit (&added.stint, self->frame, self->probe, actor, added.is_fluent ? self->step : 0,
                 self->row_time);
  self->n_sampled += (guint) added.is_fluent;
  member->restless = self->restless->len;
  g_array_append_val (self->restless, added);
  return get_stint (self, actor);
}

OrrTroupe *
orr_troupe_new (const OrrStage *stage, OrrTime step)
{
  OrrTroupe *self = g_new (OrrTroupe, 1);
  const guint32 none = ORR_NONE;

  *self = (OrrTroupe){ stage,
                       orr_frame_new (stage),
                       orr_poser_new (stage, TRUE),
                       step,
                       .members = g_new (Member, stage->actors->len),
                       .moved = g_new (guint32, stage->in.trace->channels->len),
                       .restless = orr_array_new (sizeof (Restless), NULL),
                       .next = stage->in.trace->start,
                       .stirred = orr_array_new (sizeof (guint32), NULL),
                       .changed = orr_array_new (sizeof (guint32), NULL) };
  for (guint i = 0; i < stage->in.trace->channels->len; i++)
    self->moved[i] = ORR_NONE;
  for (guint32 i = 0; i < stage->actors->len; i++)
    self->members[i] =
        (Member){ .parent = none, .first = none, .next = none, .previous = none, .restless = none };
  for (guint32 i = 0; i < stage->actors->len; i++)
    if (orr_stage_get_actor (stage, i)->node)
      {
        enrol (self, i);
        listen_to_run (self, i);
      }
  return self;
}

void
orr_troupe_free (OrrTroupe *self)
{
  for (guint32 i = 0; i < self->stage->actors->len; i++)
    orr_trajectory_clear (&self->members[i].trouper.trajectory);
  g_array_unref (self->changed);
  g_array_unref (self->stirred);
  g_array_unref (self->restless);
  g_free (self->moved);
  g_free (self->members);
  orr_poser_free (self->probe);
  orr_frame_free (self->frame);
  g_free (self);
}

static void
attach (OrrTroupe *self, guint32 actor, guint32 parent)
{
  Member *member = &self->members[actor];

  if (member->parent == parent)
    return;
  if (member->previous != ORR_NONE)
    self->members[member->previous].next = member->next;
  else if (member->parent != ORR_NONE)
    self->members[member->parent].first = member->next;
  if (member->next != ORR_NONE)
    self->members[member->next].previous = member->previous;
  member->parent = parent;
  member->previous = ORR_NONE;
  member->next = parent != ORR_NONE ? self->members[parent].first : ORR_NONE;
  if (member->next != ORR_NONE)
    self->members[member->next].previous = actor;
  if (parent != ORR_NONE)
    self->members[parent].first = actor;
}

/* Notes that @actor changes, with all that it carries. */
static void
stir (OrrTroupe *self, guint32 actor, OrrTrouperFunc leaving, gpointer data)
{
  Member *member = &self->members[actor];

  if (member->is_stirred)
    return;
  member->is_stirred = TRUE;
  member->is_placed = FALSE;
  g_array_append_val (self->stirred, actor);
  if (member->is_solid)
    {
      g_array_append_val (self->changed, actor);
      leaving (actor, data);
    }
  for (guint32 child = member->first; child != ORR_NONE; child = self->members[child].next)
    stir (self, child, leaving, data);
}

/* The parts of a model that is made or destroyed go with it, wherever they were attached. */
static void
stir_by_row (OrrTroupe *self, OrrRow row, OrrTrouperFunc leaving, gpointer data)
{
  guint32 channel = orr_trace_get_row_channel (self->stage->in.trace, row);
  guint32 actor = self->moved[channel];

  if (actor == ORR_NONE)
    return;
  stir (self, actor, leaving, data);
  if (orr_trace_get_channel (self->stage->in.trace, channel)->kind == ORR_EVENT_LIFE)
    for (guint32 i = actor;
         i < self->stage->actors->len && orr_roster_get (self->stage->roster, i)->made == actor; i++)
      stir (self, i, leaving, data);
}

static const OrrTrajectory *
place (OrrTroupe *self, guint32 actor)
{
  Member *member = &self->members[actor];
  OrrTrajectory *trajectory = &member->trouper.trajectory;
  const OrrStint *stint;

  if (member->is_placed)
    return trajectory;
  member->is_placed = TRUE;
  orr_trajectory_reset (trajectory);
  if (member->parent != ORR_NONE)
    {
      orr_trajectory_add_trajectory (trajectory, place (self, member->parent));
      orr_trajectory_add_pose (
          trajectory,
          orr_actor_get_floor (orr_stage_get_actor (self->stage, member->parent), ORR_POSE_IDENTITY));
    }
  if ((stint = get_stint (self, actor)))
    orr_stint_add_motion (stint, trajectory);
  else
    orr_frame_add_recorded_motion (self->frame, actor, trajectory);
  return trajectory;
}

static void
renew (OrrTroupe *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  OrrTrouper *trouper = &self->members[index].trouper;

  place (self, index);
  trouper->is_present = orr_frame_get_collider_solid (self->frame, index, NULL, &trouper->solid);
  if (trouper->is_present)
    trouper->solid.body.pose = orr_pose_compose (orr_pose_invert (orr_frame_get_pose (self->frame, index)),
                                                 trouper->solid.body.pose);
  if (actor->is_made)
    trouper->serial = orr_moment_get_serial (orr_frame_get_moment (self->frame), actor->model);
}

/* Any event may matter to a binding or a state. */
static void
find_next_row (OrrTroupe *self, OrrRow from, gboolean takes_any)
{
  const OrrTrace *trace = self->stage->in.trace;

  self->row = trace->run || takes_any ? from : trace->n_rows;
  while (!takes_any && self->row < trace->n_rows &&
         self->moved[orr_trace_get_row_channel (trace, self->row)] == ORR_NONE)
    self->row++;
  self->row_time = self->row < trace->n_rows ? orr_trace_get_time (trace, self->row) : ORR_TIME_END;
}

static void
refit (OrrTroupe *self, gboolean had_events, OrrTrouperFunc leaving, gpointer data)
{
  for (guint i = 0; i < self->restless->len; i++)
    {
      Restless *one = &g_array_index (self->restless, Restless, i);

      if ((had_events || one->stint.until == self->next) &&
          orr_stint_fit (&one->stint, self->frame, self->probe, one->actor, one->is_fluent ? self->step : 0,
                         self->row_time))
        stir (self, one->actor, leaving, data);
    }
}

static void
settle (OrrTroupe *self)
{
  for (guint i = 0; i < self->stirred->len; i++)
    {
      guint32 actor = g_array_index (self->stirred, guint32, i);

      self->members[actor].is_stirred = FALSE;
      attach (self, actor, orr_frame_get_stance (self->frame, actor).parent);
    }
  for (guint i = 0; i < self->changed->len; i++)
    renew (self, g_array_index (self->changed, guint32, i));
}

const GArray *
orr_troupe_move_on (OrrTroupe *self, OrrTrouperFunc leaving, gpointer data)
{
  OrrPlayhead playhead = orr_trace_locate_time (self->stage->in.trace, self->next);
  gboolean had_events = self->row < playhead.row;

  g_array_set_size (self->stirred, 0);
  g_array_set_size (self->changed, 0);
  for (guint32 i = 0; !self->has_begun && i < self->stage->actors->len; i++)
    if (orr_stage_get_actor (self->stage, i)->node)
      stir (self, i, leaving, data);
  self->has_begun = TRUE;
  for (OrrRow row = self->row; self->stage->in.trace->run && row < playhead.row; row++)
    stir_by_row (self, row, leaving, data);
  orr_frame_seek (self->frame, (OrrPlayhead){ self->next, playhead.row });
  find_next_row (self, playhead.row, TRUE);
  refit (self, had_events, leaving, data);
  settle (self);
  if (self->restless->len == 0)
    find_next_row (self, playhead.row, FALSE);
  self->next = self->row_time;
  for (guint i = 0; i < self->restless->len; i++)
    self->next = MIN (self->next, g_array_index (self->restless, Restless, i).stint.until);
  return self->changed;
}

OrrTime
orr_troupe_get_next (const OrrTroupe *self)
{
  return self->next;
}

guint
orr_troupe_count_solids (const OrrTroupe *self)
{
  return self->n_solids;
}

guint
orr_troupe_count_sampled (const OrrTroupe *self)
{
  return self->n_sampled;
}

const OrrTrouper *
orr_troupe_get (const OrrTroupe *self, guint32 actor)
{
  return &self->members[actor].trouper;
}

gboolean
orr_troupe_is_alarm (const OrrTroupe *self, guint32 a, guint32 b)
{
  return orr_frame_pair (self->frame, a, b) == ORR_PAIR_ALARM;
}

char *
orr_troupe_dup_path (const OrrTroupe *self, guint32 actor)
{
  return orr_frame_dup_path (self->frame, actor);
}
