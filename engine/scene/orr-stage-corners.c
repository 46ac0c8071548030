#include "base/orr-array.h"
#include "scene/orr-stage-private.h"
#include "scene/orr-stance.h"

/* How many moments of a run are looked at for where things go. */
#define N_GLIMPSES 32
/* A large stage gets fewer, so that they come to no more actors than this. */
#define MAX_GLIMPSED 200000

static void
add_corners (GArray *corners, OrrPose pose, OrrBox box)
{
  for (guint i = 0; i < 8 && !orr_box_is_empty (box); i++)
    {
      OrrVec point = orr_pose_apply (pose, orr_box_get_corner (box, i));

      g_array_append_val (corners, point);
    }
}

/* With what it holds, in its own frame. */
static OrrBox
measure_whole (const OrrActor *actor)
{
  OrrBox box = actor->body;

  if (actor->contents)
    orr_box_add_box (&box, orr_actor_get_floor (actor, ORR_POSE_IDENTITY),
                     orr_box_tree_get_bounds (actor->contents));
  return box;
}

static OrrBox
measure_all (const OrrStage *self)
{
  OrrBox box = ORR_BOX_EMPTY;

  for (guint32 i = 0; i < self->actors->len; i++)
    {
      const OrrActor *actor = orr_stage_get_actor (self, i);

      if (actor->parent == ORR_NONE && !actor->hidden && !actor->is_made)
        orr_box_add_box (&box, actor->pose, measure_whole (actor));
    }
  return box;
}

static void
glimpse (const OrrStage *self, OrrPoser *poser, OrrValues *values, OrrTime time)
{
  OrrPlayhead playhead = orr_trace_locate_time (self->in.trace, time);

  orr_values_seek (values, self->in.trace, playhead.row);
  orr_poser_seek (poser, values, playhead);
  for (guint32 i = 0; i < self->actors->len; i++)
    if (orr_stage_get_actor (self, i)->is_carried)
      {
        OrrStance stance = orr_poser_get (poser, i);

        if (!stance.hidden)
          orr_box_add_box (&self->staging->range, stance.pose, stance.body);
      }
}

/* It only ever grows with the run, so that a camera that frames it holds steady. */
static OrrBox
find_range (const OrrStage *self)
{
  struct _OrrStaging *staging = self->staging;
  OrrTime start = self->in.levers ? self->in.trace->start : 0, end = self->in.trace->end;
  guint n_glimpses = MIN (N_GLIMPSES, MAX_GLIMPSED / (orr_stage_count_authored (self) + 1));
  g_autoptr (OrrPoser) poser = NULL;
  g_autoptr (OrrValues) values = NULL;

  if ((!self->in.trace->run && !self->in.levers) || staging->ranged_until >= end || n_glimpses == 0)
    return staging->range;
  poser = orr_poser_new (self, FALSE);
  values = orr_values_new (self->in.trace);
  while (staging->ranged_until < end)
    {
      staging->ranged_until = staging->ranged_until < start
                                  ? start
                                  : MIN (staging->ranged_until + (end - start) / n_glimpses + 1, end);
      glimpse (self, poser, values, staging->ranged_until);
    }
  return staging->range;
}

GArray *
orr_stage_list_corners (const OrrStage *self, guint32 root)
{
  GArray *corners = orr_array_new (sizeof (OrrVec), NULL);

  if (!orr_stage_is_crowded (self))
    for (guint32 i = ORR_NONE; (i = orr_stage_walk (self, i, root)) != ORR_NONE;)
      {
        const OrrActor *actor = orr_stage_get_actor (self, i);

        /* A table may never take a model to where the document has it. */
        if (i == root || (!actor->hidden && !actor->is_made &&
                          !(root == ORR_NONE && self->in.levers && actor->is_carried)))
          add_corners (corners, actor->pose, actor->body);
      }
  else if (root == ORR_NONE)
    add_corners (corners, ORR_POSE_IDENTITY, measure_all (self));
  else
    add_corners (corners, orr_stage_get_actor (self, root)->pose,
                 measure_whole (orr_stage_get_actor (self, root)));
  if (root == ORR_NONE)
    add_corners (corners, ORR_POSE_IDENTITY, find_range (self));
  return corners;
}

GArray *
orr_frame_list_corners (const OrrFrame *self, guint32 root)
{
  GArray *corners = orr_array_new (sizeof (OrrVec), NULL);

  if (orr_stage_is_crowded (self->stage))
    add_corners (corners, orr_frame_get_pose (self, root),
                 measure_whole (orr_stage_get_actor (self->stage, root)));
  else
    for (guint32 i = root; i != ORR_NONE; i = orr_stage_walk (self->stage, i, root))
      {
        OrrStance stance = orr_frame_get_stance (self, i);

        if (i == root || !stance.hidden)
          add_corners (corners, stance.pose, stance.body);
      }
  return corners;
}
