#include "model/orr-joints.h"

#define CROWD 1000

OrrJoint
orr_joint_read (const OrrNode *node)
{
  OrrVec axis = orr_vec_load (orr_node_get (node, "axis")->vector);
  double low = orr_node_get (node, "low")->real, high = orr_node_get (node, "high")->real;
  OrrJoint joint = {
    .kind = (OrrJointKind) orr_node_get (node, "kind")->integer,
    .axis = orr_vec_length (axis) > 1e-9 ? orr_vec_normalize (axis) : (OrrVec){ 0, 0, 1 },
    .pivot = orr_vec_load (orr_node_get (node, "pivot")->vector),
    .low = low == high ? -INFINITY : MIN (low, high),
    .high = low == high ? INFINITY : MAX (low, high),
  };

  joint.start = CLAMP (orr_node_get (node, "value")->real, joint.low, joint.high);
  return joint;
}

const OrrNode *
orr_joint_find_next (const OrrNode *model, const OrrNode *joint)
{
  guint count = orr_node_count_children (model);

  for (guint i = joint ? orr_node_get_index (joint) + 1 : 0; i < count; i++)
    {
      if (orr_node_get_child (model, i)->type == &orr_joint_type)
        return orr_node_get_child (model, i);

      /* Parts come before a crowd of models or after it, and a drag cannot wait for it to be gone through. */
      if (count > CROWD && orr_node_is_model (orr_node_get_child (model, i)))
        for (i = count - 1; !orr_node_is_model (orr_node_get_child (model, i));)
          i--;
    }
  return NULL;
}

OrrPose
orr_joint_get_pose (const OrrJoint *self, double value)
{
  OrrQuat turn;

  if (self->kind == ORR_JOINT_PRISMATIC)
    return (OrrPose){ orr_vec_scale (self->axis, value), ORR_QUAT_IDENTITY };
  turn = orr_quat_from_axis (self->axis, value * ORR_DEGREE);
  return (OrrPose){ orr_vec_sub (self->pivot, orr_quat_apply (turn, self->pivot)), turn };
}

gboolean
orr_points_stay_behind (const OrrNode *model)
{
  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *part = orr_node_get_child (model, i);

      if (part->type == &orr_controller_type &&
          orr_node_get (part, "drives")->integer == ORR_DRIVES_POSITION &&
          (orr_node_get (part, "model")->id == 0 || orr_node_get (part, "model")->id == model->id))
        return TRUE;
    }
  return FALSE;
}
