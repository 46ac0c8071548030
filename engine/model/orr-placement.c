#include "model/orr-placement.h"

#include "model/orr-joints.h"
#include "model/orr-kin.h"

gboolean
orr_placement_is_platform (const OrrNode *model)
{
  return model->type == &orr_model_type && orr_node_holds_models (model) &&
         orr_node_get (model, "shape")->integer == ORR_SHAPE_AUTOMATIC;
}

OrrPose
orr_placement_get_local (const OrrNode *model)
{
  OrrVec degrees = orr_vec_load (orr_node_get (model, "rotation")->vector);

  return (OrrPose){ orr_vec_load (orr_node_get (model, "position")->vector),
                    orr_vec_dot (degrees, degrees) > 0 ? orr_quat_from_degrees (degrees)
                                                       : ORR_QUAT_IDENTITY };
}

OrrPose
orr_placement_get_world (const OrrNode *model)
{
  return orr_pose_compose (orr_placement_get_frame (model->parent), orr_placement_get_local (model));
}

OrrPose
orr_placement_get_frame (const OrrNode *parent)
{
  OrrPose top = { { 0, 0, orr_placement_is_platform (parent) ? ORR_PLATFORM_HEIGHT : 0 }, ORR_QUAT_IDENTITY };

  OrrPose pose;

  if (!orr_node_is_model (parent))
    return top;
  pose = orr_placement_get_world (parent);
  for (const OrrNode *node = NULL; (node = orr_joint_find_next (parent, node));)
    {
      OrrJoint joint = orr_joint_read (node);

      pose = orr_pose_compose (pose, orr_joint_get_pose (&joint, joint.start));
    }
  return orr_pose_compose (pose, top);
}

/* Adding zero takes the sign from a negative one. */
static double
tidy (double number)
{
  return round (number * 1e6) / 1e6 + 0.0;
}

void
orr_placement_set_vector (OrrDocument *document, const OrrNode *node, const char *name, OrrVec value)
{
  orr_document_set (document, node, name,
                    (OrrDatum){ .vector = { tidy (value.x), tidy (value.y), tidy (value.z) } });
}

OrrVec
orr_placement_get_size (const OrrNode *model)
{
  const double *size = orr_node_get (model, "size")->vector;

  return (OrrVec){ fmax (fabs (size[0]), ORR_LEAST_SIZE), fmax (fabs (size[1]), ORR_LEAST_SIZE),
                   fmax (fabs (size[2]), ORR_LEAST_SIZE) };
}

void
orr_placement_set_size (OrrDocument *document, const OrrNode *model, OrrVec size)
{
  const double *old = orr_node_get (model, "size")->vector;
  double parts[] = { size.x, size.y, size.z };

  for (guint i = 0; i < 3; i++)
    parts[i] = fmax (parts[i], ORR_LEAST_SIZE) * (old[i] < 0 ? -1 : 1);
  orr_placement_set_vector (document, model, "size", orr_vec_load (parts));
}

void
orr_placement_set_world (OrrDocument *document, const OrrNode *model, OrrPose pose)
{
  OrrPose local = orr_pose_compose (orr_pose_invert (orr_placement_get_frame (model->parent)), pose);
  OrrQuat turn =
      orr_quat_multiply (orr_quat_conjugate (orr_placement_get_local (model).rotation), local.rotation);

  orr_placement_set_vector (document, model, "position", local.position);

  /* The same turn has other spellings, and the user's is kept. */
  if (orr_vec_length ((OrrVec){ turn.x, turn.y, turn.z }) > 1e-9)
    orr_placement_set_vector (document, model, "rotation", orr_quat_to_degrees (local.rotation));
}

gboolean
orr_placement_is_locked (const OrrNode *node)
{
  for (node = orr_node_get_model (node); node; node = orr_node_get_model (node->parent))
    if (orr_node_get (node, "locked")->integer)
      return TRUE;
  return FALSE;
}
