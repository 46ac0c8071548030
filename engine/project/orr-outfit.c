#include "project/orr-outfit.h"

#include "base/orr-error.h"
#include "base/orr-number.h"
#include "model/orr-assign-parameter.h"
#include "model/orr-component-edit.h"
#include "model/orr-lineage.h"
#include "model/orr-parameters.h"
#include "model/orr-placement.h"
#include "model/orr-workplace.h"

#include <glib/gi18n-lib.h>

#define TEMPLATE "robot_type"

static const OrrNode *
find_child (const OrrNode *model, const OrrType *type, const char *name)
{
  return orr_node_find_named_child (model, type, name);
}

static void
set_text (OrrDocument *document, const OrrNode *node, const char *property, const char *text)
{
  orr_document_set (document, node, property, (OrrDatum){ .text = text });
}

static void
move_into (OrrDocument *document, const OrrNode *node, const OrrNode *parent)
{
  orr_document_move (document, node, parent, orr_edit_find_place (parent, node->type, NULL));
}

gboolean
orr_outfit_applies (const OrrDocument *document, const OrrNode *model)
{
  OrrArm arm;

  return orr_arm_read (&arm, document, model) && arm.controller->parent == model && !model->parameters &&
         !orr_node_find_child (model, &orr_transition_type) &&
         !orr_node_find_child (model, &orr_state_type) && !orr_node_find_child (model, &orr_port_type) &&
         !orr_placement_is_locked (model);
}

/* A copy of the library's robot beside @model. Its definition stays only if it was there before. */
static const OrrNode *
add_donor (OrrTreeEdit *edit, const OrrStockItem *item, const OrrNode *model, GError **error)
{
  gboolean was_there = orr_lineage_find (edit->document, item->document, item->definition) != NULL;
  const OrrNode *definition = orr_transplant (edit->document, item->document, item->definition);
  OrrNode *node = orr_node_new (&orr_model_type, orr_document_make_id (edit->document));
  const OrrNode *donor;

  orr_node_init (node, "name", (OrrDatum){ .text = "donor" });
  orr_node_init (node, "instance-of", (OrrDatum){ .id = definition->id });
  donor = orr_edit_insert (edit->document, node, model->parent);
  if (!orr_tree_edit_detach (edit, donor, error))
    return NULL;
  if (!was_there)
    orr_edit_remove (edit->document, definition);
  return donor;
}

/* The tool's Z if that points away from the arm, as it should, and otherwise the axis that does. */
static OrrVec
find_mounting (const OrrArm *arm, const OrrNode *link)
{
  OrrPose tool = orr_placement_get_frame (link);
  OrrVec tip = orr_vec_load (orr_node_get (arm->controller, "tip")->vector), way = tip;

  for (; orr_vec_length (way) < 1e-6 && link != arm->model; link = link->parent)
    way = orr_vec_sub (
        tip, orr_pose_apply (orr_pose_invert (tool), orr_placement_get_frame (link->parent).position));
  if (way.z >= fmax (fabs (way.x), fabs (way.y)))
    return (OrrVec){ 0 };
  if (-way.z >= fmax (fabs (way.x), fabs (way.y)))
    return (OrrVec){ 180, 0, 0 };
  return fabs (way.x) > fabs (way.y) ? (OrrVec){ 0, copysign (90, way.x), 0 }
                                     : (OrrVec){ -copysign (90, way.y), 0, 0 };
}

/* The gripper of the donor's chain becomes the end of the arm's. */
static const OrrNode *
mount_gripper (OrrDocument *document, const OrrArm *arm, const OrrArm *donor)
{
  const OrrNode *gripper = orr_document_lookup (document, orr_node_get (donor->controller, "model")->id);
  const OrrNode *link = orr_document_lookup (document, orr_node_get (arm->controller, "model")->id);

  link = link ? link : arm->model;
  orr_placement_set_vector (document, gripper, "rotation", find_mounting (arm, link));
  orr_document_set (document, gripper, "position", *orr_node_get (arm->controller, "tip"));
  move_into (document, gripper, link);
  orr_document_set (document, arm->controller, "model", (OrrDatum){ .id = gripper->id });
  orr_document_set (document, arm->controller, "tip", *orr_node_get (donor->controller, "tip"));
  orr_edit_set (document, arm->controller, "name", *orr_node_get (donor->controller, "name"), FALSE);
  return gripper;
}

static void
point_at_gripper (OrrDocument *document, const OrrNode *model, const OrrNode *gripper)
{
  g_autoptr (GString) path = g_string_new ("");

  for (const OrrNode *node = gripper; node != model; node = node->parent)
    {
      const char *name = orr_node_get (node, "name")->text;
      const char *quote = g_regex_match_simple ("^[A-Za-z_][A-Za-z0-9_]*$", name, 0, 0) ? "" : "`";
      g_autofree char *step = g_strconcat (".", quote, name, quote, NULL);

      g_string_prepend (path, step);
    }
  set_text (document, find_child (model, &orr_variable_type, "hand"), "initial",
            g_string_prepend (path, "self")->str);
}

/* All of the donor but its own links, and what drives them. */
static void
take_parts (OrrDocument *document, const OrrArm *donor, const OrrNode *model)
{
  const OrrNode *links = donor->limb.joints[0];

  while (links->parent != donor->model)
    links = links->parent;
  for (guint i = 0; i < orr_node_count_children (donor->model);)
    {
      const OrrNode *part = orr_node_get_child (donor->model, i);

      if (part == links || part->type == &orr_controller_type ||
          part == find_child (donor->model, &orr_parameter_type, "joint_speed"))
        i++;
      else
        move_into (document, part, model);
    }
  orr_edit_remove (document, donor->model);
}

static void
raise_links (OrrDocument *document, const OrrNode *model, double height)
{
  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *link = orr_node_get_child (model, i);

      if (orr_node_is_model (link))
        orr_placement_set_vector (
            document, link, "position",
            orr_vec_add (orr_vec_load (orr_node_get (link, "position")->vector), (OrrVec){ 0, 0, height }));
    }
}

static void
set_up (OrrDocument *document, const OrrNode *model, const OrrWorkplace *workplace)
{
  const OrrNode *pedestal = find_child (model, &orr_model_type, "pedestal");
  OrrArm arm;

  if (pedestal && workplace->pedestal == 0)
    orr_edit_remove (document, pedestal);
  else if (pedestal)
    orr_placement_set_size (document, pedestal,
                            (OrrVec){ workplace->girth, workplace->girth, workplace->pedestal });
  orr_arm_read (&arm, document, model);
  orr_arm_set_pose (&arm, document, find_child (model, &orr_parameter_type, "pick"), &workplace->pick);
  orr_arm_set_pose (&arm, document, find_child (model, &orr_parameter_type, "drop"), &workplace->drop);
  set_text (document, find_child (model, &orr_parameter_type, "lift"), "value",
            orr_number_format (workplace->lift).text);
  memcpy (arm.limb.values, workplace->start, sizeof workplace->start);
  orr_posing_set_joints (document, &arm.limb);
}

/* The document's copy of the library's robot may have been edited. */
static gboolean
read_donor (OrrArm *self, const OrrDocument *document, const OrrNode *donor, GError **error)
{
  return (orr_arm_read (self, document, donor) && orr_node_get (self->controller, "model")->id &&
          find_child (donor, &orr_variable_type, "hand") && find_child (donor, &orr_parameter_type, "pick") &&
          find_child (donor, &orr_parameter_type, "drop") &&
          find_child (donor, &orr_parameter_type, "lift")) ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                   _("“%s” has lost parts that a robot needs; update it from the library"), TEMPLATE);
}

static gboolean
outfit (OrrTreeEdit *edit, const OrrStockItem *item, const OrrNode *model, GError **error)
{
  OrrDocument *document = edit->document;
  const OrrNode *copy = add_donor (edit, item, model, error), *gripper;
  OrrWorkplace workplace;
  OrrArm arm, donor;

  if (!copy || !read_donor (&donor, document, copy, error) || !orr_arm_read (&arm, document, model))
    return FALSE;
  gripper = mount_gripper (document, &arm, &donor);
  orr_arm_read (&arm, document, model);
  if (!orr_workplace_find (&workplace, &arm))
    edit->note = g_strdup (_("It cannot reach down to a conveyor, so teach it “pick” and “drop”"));
  raise_links (document, model, workplace.pedestal);
  take_parts (document, &donor, model);
  point_at_gripper (document, model, gripper);
  set_up (document, model, &workplace);
  g_ptr_array_set_size (edit->result, 0);
  g_ptr_array_add (edit->result, (gpointer) model);
  return TRUE;
}

gboolean
orr_outfit_robot (OrrTreeEdit *edit, const OrrStock *stock, const OrrNode *model, GError **error)
{
  const OrrStockItem *item = orr_stock_find (stock, TEMPLATE, error);
  gboolean ok;

  if (!item)
    return FALSE;
  if (!orr_outfit_applies (edit->document, model))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("“%s” must be an unlocked arm with a chain, and no machine, ports or parameters yet"),
                        orr_node_get (model, "name")->text);
  orr_edit_begin (edit->document, "%s", _("Make a Pick-and-Place Robot"));
  ok = outfit (edit, item, model, error);
  (ok ? orr_document_commit : orr_document_cancel) (edit->document);
  return ok;
}
