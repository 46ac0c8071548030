#include "model/orr-poses.h"

#include "base/orr-error.h"
#include "base/orr-number.h"
#include "model/orr-assign-parameter.h"
#include "model/orr-edit.h"
#include "model/orr-fixed-value.h"
#include "model/orr-parameters.h"
#include "model/orr-waypoints.h"

#include <glib/gi18n-lib.h>

/* In metres, for a chain of a metre or more: how far short still counts as there. */
#define REACH 1e-4

gboolean
orr_taught_pose_read (OrrExprValue value, OrrTaughtPose *pose)
{
  const OrrExprField *at = value.kind == ORR_EXPR_RECORD ? orr_expr_find_field (value, "at") : NULL;
  const OrrExprField *joints = at ? orr_expr_find_field (value, "joints") : NULL;

  if (!at || at->value.kind != ORR_EXPR_VECTOR ||
      (joints && (joints->value.kind != ORR_EXPR_ARRAY || joints->value.length > ORR_CHAIN_MAX_JOINTS)))
    return FALSE;
  *pose = (OrrTaughtPose){ orr_vec_load (at->value.parts), joints ? joints->value.length : 0 };
  for (guint i = 0; joints && i < pose->n_joints; i++)
    if (!isfinite (pose->joints[i] = orr_expr_get_real (joints->value.items[i])))
      return FALSE;
  return isfinite (orr_vec_length (pose->at));
}

double
orr_taught_pose_solve (const OrrTaughtPose *self, const OrrChain *chain, gboolean is_level, double *values)
{
  OrrChainGoal goal = { .is_level = is_level };
  double miss;

  if (self->n_joints != 0 && self->n_joints != chain->n_links)
    return INFINITY;
  memcpy (values, self->joints, self->n_joints * sizeof *values);
  goal.pose = (OrrPose){ self->at, orr_chain_get_tip (chain, values).rotation };
  miss = orr_chain_solve_anywhere (chain, values, &goal);
  return miss > REACH * fmin (orr_chain_get_length (chain), 1) ? miss : 0;
}

gboolean
orr_arm_read (OrrArm *self, const OrrDocument *document, const OrrNode *model)
{
  const OrrNode *body =
      model && model->type == &orr_model_type ? orr_component_get_body (document, model) : NULL;

  for (guint i = 0; body && i < orr_node_count_children (body); i++)
    {
      const OrrNode *part = orr_node_get_child (body, i);
      OrrPose *base = &self->limb.chain.links[0].before;

      if (orr_node_is_model (part))
        break;
      if (part->type != &orr_controller_type || !orr_posing_read_chain (document, part, &self->limb))
        continue;
      *base = orr_pose_compose (orr_pose_invert (orr_posing_get_floor (body)), *base);
      self->document = document;
      self->model = model;
      self->controller = part;
      self->is_level = (gboolean) orr_node_get (part, "level")->integer;
      return TRUE;
    }
  return FALSE;
}

gboolean
orr_parameter_is_pose (const OrrNode *node)
{
  return node->type == &orr_parameter_type && orr_parameter_get_type (node).kind == ORR_EXPR_RECORD;
}

GPtrArray *
orr_arm_list_poses (const OrrArm *self)
{
  const GPtrArray *parameters = self->controller->parent->parameters;
  GPtrArray *poses = g_ptr_array_new ();

  for (guint i = 0; parameters && i < parameters->len; i++)
    if (orr_parameter_is_pose (parameters->pdata[i]))
      g_ptr_array_add (poses, parameters->pdata[i]);
  return poses;
}

gboolean
orr_arm_get_pose (const OrrArm *self, const OrrNode *parameter, OrrTaughtPose *pose)
{
  g_auto (OrrArena) arena = { 0 };

  return orr_taught_pose_read (
      orr_fixed_value_find_parameter (self->document, self->model, parameter, &arena), pose);
}

static double
solve (const OrrArm *self, const OrrTaughtPose *pose, double *values)
{
  memcpy (values, self->limb.values, sizeof self->limb.values);
  return orr_taught_pose_solve (pose, &self->limb.chain, self->is_level, values);
}

static gboolean
reach (const OrrArm *self, const OrrNode *parameter, double *values, GError **error)
{
  const char *name = orr_node_get (parameter, "name")->text;
  OrrTaughtPose pose;
  double miss = orr_arm_get_pose (self, parameter, &pose) ? solve (self, &pose, values) : INFINITY;

  if (isinf (miss))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("the pose “%s” has not been taught to this arm"), name);
  return miss == 0 || orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                                _("the pose “%s” is out of reach by %s m"), name,
                                   orr_number_format_rounded (miss, 2).text);
}

char *
orr_arm_judge (const OrrArm *self, const OrrNode *parameter)
{
  g_autoptr (GError) error = NULL;
  double values[ORR_CHAIN_MAX_JOINTS];

  return reach (self, parameter, values, &error) ? NULL : g_strdup (error->message);
}

void
orr_arm_set_pose (const OrrArm *self, OrrDocument *document, const OrrNode *parameter,
                  const OrrTaughtPose *pose)
{
  g_autoptr (GString) text = g_string_new ("{at: ");

  orr_waypoint_append (text, pose->at);
  g_string_append (text, ", joints: [");
  for (guint i = 0; i < pose->n_joints; i++)
    g_string_append_printf (text, "%s%s", i ? ", " : "",
                            orr_number_format (round (pose->joints[i] * 1e4) / 1e4 + 0.0).text);
  orr_parameter_assign (document, self->model, parameter, g_string_append (text, "]}")->str, NULL);
}

void
orr_arm_teach (const OrrArm *self, OrrDocument *document, const OrrNode *parameter)
{
  OrrTaughtPose pose = { orr_chain_get_tip (&self->limb.chain, self->limb.values).position,
                         self->limb.chain.n_links };

  memcpy (pose.joints, self->limb.values, pose.n_joints * sizeof *pose.joints);
  orr_edit_begin (document, _("Teach %s"), orr_node_get (parameter, "name")->text);
  orr_arm_set_pose (self, document, parameter, &pose);
  orr_document_commit (document);
}

const OrrNode *
orr_arm_add_pose (const OrrArm *self, OrrDocument *document)
{
  OrrArm shared = *self;
  OrrNode *node = orr_node_new (&orr_parameter_type, orr_document_make_id (document));
  const OrrProperty *type = &orr_parameter_type.properties[orr_type_find (&orr_parameter_type, "type")];
  const OrrNode *parameter;
  char name[32] = "pose1";
  gint64 choice = 0;

  shared.model = self->controller->parent;
  for (guint number = 2; orr_node_find_named_child (shared.model, &orr_parameter_type, name); number++)
    g_snprintf (name, sizeof name, "pose%u", number);
  while (!g_str_equal (type->choices[choice].name, "pose"))
    choice++;
  orr_node_init (node, "name", (OrrDatum){ .text = name });
  orr_node_init (node, "type", (OrrDatum){ .integer = choice });
  orr_edit_begin (document, "%s", _("Add Pose"));
  parameter = orr_edit_insert (document, node, shared.model);
  orr_arm_teach (&shared, document, parameter);
  orr_document_commit (document);
  return parameter;
}

double
orr_arm_move_pose (const OrrArm *self, OrrDocument *document, const OrrNode *parameter, OrrVec at)
{
  double values[ORR_CHAIN_MAX_JOINTS], miss;
  OrrTaughtPose pose;

  if (!orr_arm_get_pose (self, parameter, &pose) || pose.n_joints != self->limb.chain.n_links)
    {
      pose.n_joints = self->limb.chain.n_links;
      memcpy (pose.joints, self->limb.values, pose.n_joints * sizeof *pose.joints);
    }
  pose.at = at;
  miss = solve (self, &pose, values);

  /* Joints that fall short would also change which way the tool faces. */
  if (miss == 0)
    memcpy (pose.joints, values, pose.n_joints * sizeof *values);
  orr_arm_set_pose (self, document, parameter, &pose);
  return miss;
}

gboolean
orr_arm_go_to (const OrrArm *self, OrrDocument *document, const OrrNode *parameter, GError **error)
{
  OrrJointChain limb = self->limb;

  if (!reach (self, parameter, limb.values, error))
    return FALSE;
  orr_edit_begin (document, _("Go to %s"), orr_node_get (parameter, "name")->text);
  orr_posing_set_joints (document, &limb);
  orr_document_commit (document);
  return TRUE;
}
