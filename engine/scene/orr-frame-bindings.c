#include "scene/orr-frame-bindings.h"

static OrrBox
resize (OrrBox box, const double *from, const double *to)
{
  OrrVec factor = { to[0] / from[0], to[1] / from[1], to[2] / from[2] };

  return (OrrBox){ { box.min.x * factor.x, box.min.y * factor.y, box.min.z * factor.z },
                   { box.max.x * factor.x, box.max.y * factor.y, box.max.z * factor.z } };
}

/* By its own bindings alone, so that what it holds stays where the stage has it. */
static OrrStance
apply_own (const OrrFrame *self, const OrrActor *actor)
{
  OrrStance stance = { actor->pose, actor->body, 0, actor->hidden };
  OrrBound bound = { 0 };

  if (!actor->machine || actor->machine->bindings->len == 0)
    return stance;
  memcpy (bound.position, orr_node_get (actor->node, "position")->vector, sizeof bound.position);
  memcpy (bound.rotation, orr_node_get (actor->node, "rotation")->vector, sizeof bound.rotation);
  memcpy (bound.size, orr_node_get (actor->node, "size")->vector, sizeof bound.size);
  orr_machine_apply_bindings (actor->machine, self->playhead, &bound);
  stance.pose = orr_pose_compose (
      orr_stage_get_parent_frame (self->stage, actor),
      (OrrPose){ orr_vec_load (bound.position), orr_quat_from_degrees (orr_vec_load (bound.rotation)) });
  if (!actor->is_platform && !actor->cells)
    stance.body = resize (actor->body, orr_node_get (actor->node, "size")->vector, bound.size);
  stance.color = bound.color;
  stance.hidden |= bound.hidden;
  return stance;
}

OrrStance
orr_frame_get_stance (const OrrFrame *self, guint32 actor)
{
  const OrrActor *holder = orr_stage_get_actor (self->stage, actor);
  OrrStance stance = apply_own (self, holder);

  while (holder->node && holder->parent != ORR_NONE)
    {
      OrrStance moved;

      holder = orr_stage_get_actor (self->stage, holder->parent);
      if (!holder->machine || !holder->machine->carries)
        continue;
      moved = apply_own (self, holder);
      stance.pose =
          orr_pose_compose (moved.pose, orr_pose_compose (orr_pose_invert (holder->pose), stance.pose));
      stance.hidden |= moved.hidden;
    }
  return stance;
}

OrrPose
orr_frame_get_pose (const OrrFrame *self, guint32 actor)
{
  return orr_frame_get_stance (self, actor).pose;
}
