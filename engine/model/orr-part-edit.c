#include "model/orr-part-edit.h"

#include "base/orr-number.h"
#include "model/orr-assign-parameter.h"
#include "model/orr-coupling-edit.h"
#include "model/orr-edit.h"
#include "model/orr-expressions.h"
#include "model/orr-index.h"
#include "model/orr-parameters.h"
#include "model/orr-placement.h"
#include "model/orr-references.h"

#include "model/orr-cdpp-types.h"

#include <glib/gi18n-lib.h>

#define TURNING_SPEED "45" /* degrees a second */

const OrrNode *
orr_edit_find_holder (const OrrDocument *document, const OrrType *type, const OrrNode *selection)
{
  const OrrNode *model = orr_node_get_model (selection);
  const OrrNode *holder = model ? orr_component_get_body (document, model) : orr_document_get_root (document);

  return orr_type_can_hold (holder->type, type) ? holder : NULL;
}

static void
set_text (OrrDocument *document, const OrrNode *node, const char *property, const char *text)
{
  orr_document_set (document, node, property, (OrrDatum){ .text = text });
}

static void
set_vector (OrrDocument *document, const OrrNode *node, const char *property, double x, double y, double z)
{
  orr_document_set (document, node, property, (OrrDatum){ .vector = { x, y, z } });
}

/* One word, which no expression there has a use for yet. */
static char *
dup_free_word (const OrrDocument *document, const OrrType *type, const OrrNode *holder)
{
  g_autoptr (OrrExprScope) scope = orr_names_make_scope (document, holder);
  char *name = g_strdup (type->name);

  for (guint number = 2;
       orr_expr_scope_find (scope, NULL, name) || orr_references_find_around (holder, type, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s%u", type->name, number);
    }
  return name;
}

static gboolean
is_referred_to (OrrDocument *document, const OrrNode *node, const OrrType *type)
{
  g_autoptr (GPtrArray) referrers = orr_index_list_referrers (document, node->id);

  for (guint i = 0; referrers && i < referrers->len; i++)
    if (((const OrrNode *) referrers->pdata[i])->type == type)
      return TRUE;
  return FALSE;
}

/* A long link hinges at its near end, about a level axis; anything else turns on the spot. A second joint
 * takes another axis. */
static void
suit_joint (OrrDocument *document, const OrrNode *joint)
{
  OrrVec sides = orr_placement_get_size (joint->parent);
  const double size[] = { sides.x, sides.y, sides.z };
  const OrrNode *before = orr_edit_find_neighbor (joint, -1);
  guint longest = size[0] >= size[1] && size[0] >= size[2] ? 0 : size[1] >= size[2] ? 1 : 2;
  gboolean is_link = size[longest] >= 2 * MAX (size[(longest + 1) % 3], size[(longest + 2) % 3]);

  if (before)
    {
      const double *axis = orr_node_get (before, "axis")->vector;

      set_vector (document, joint, "axis", axis[1], axis[2], axis[0]);
      orr_document_set (document, joint, "pivot", *orr_node_get (before, "pivot"));
    }
  else if (is_link)
    {
      set_vector (document, joint, "axis", longest == 1, longest != 1, 0);
      set_vector (document, joint, "pivot", longest == 0 ? -size[0] / 2 : 0, longest == 1 ? -size[1] / 2 : 0,
                  longest == 2 ? 0 : size[2] / 2);
    }
}

static GPtrArray *
list_joints (OrrDocument *document, const OrrNode *controller)
{
  return orr_references_list (document, controller,
                              &controller->type->properties[orr_type_find (controller->type, "joint")]);
}

/* It ends at the last model with a joint, on the side of that which is across from the pivot. */
static void
suit_chain (OrrDocument *document, const OrrNode *controller)
{
  g_autoptr (GPtrArray) joints = list_joints (document, controller);
  const OrrNode *joint = joints->len > 0 ? joints->pdata[joints->len - 1] : NULL;
  const double *tip = orr_node_get (controller, "tip")->vector;
  const double *pivot;

  if (!joint || orr_node_get (controller, "model")->id || tip[0] != 0 || tip[1] != 0 || tip[2] != 0)
    return;
  if (joint->parent != controller->parent)
    orr_document_set (document, controller, "model", (OrrDatum){ .id = joint->parent->id });
  pivot = orr_node_get (joint, "pivot")->vector;
  if (orr_node_get (joint, "kind")->integer == ORR_JOINT_REVOLUTE)
    set_vector (document, controller, "tip", 0 - pivot[0], 0 - pivot[1],
                orr_placement_get_size (joint->parent).z - pivot[2]);
}

void
orr_edit_suit_subject (OrrDocument *document, const OrrNode *controller)
{
  gint64 subject = orr_node_get (controller, "drives")->integer;

  /* What is calm in degrees is a blur in metres. */
  if (subject != ORR_DRIVES_JOINT && g_str_equal (orr_node_get (controller, "speed")->text, TURNING_SPEED))
    set_text (document, controller, "speed", "");
  if (subject == ORR_DRIVES_CHAIN)
    suit_chain (document, controller);
}

static void
suit_controller (OrrDocument *document, const OrrNode *controller)
{
  g_autoptr (GPtrArray) joints = list_joints (document, controller);

  for (guint i = 0; i < joints->len; i++)
    {
      const OrrNode *joint = joints->pdata[i];

      if (is_referred_to (document, joint, &orr_controller_type))
        continue;
      orr_document_set (document, controller, "joint", (OrrDatum){ .id = joint->id });
      set_text (document, controller, "speed",
                orr_node_get (joint, "kind")->integer == ORR_JOINT_REVOLUTE ? TURNING_SPEED : "");
      return;
    }
  orr_document_set (document, controller, "drives",
                    (OrrDatum){ .integer = joints->len > 1 ? ORR_DRIVES_CHAIN : ORR_DRIVES_POSITION });
  orr_edit_suit_subject (document, controller);
}

/* Clear of the model, and of the point before it. */
static void
suit_point (OrrDocument *document, const OrrNode *point)
{
  const OrrNode *before = orr_edit_find_neighbor (point, -1);
  OrrVec size = orr_placement_get_size (point->parent);
  const double *last =
      before ? orr_node_get (before, "position")->vector : (const double[]){ size.x / 2, 0, size.z };

  set_vector (document, point, "position", last[0] + 1, last[1], last[2]);
}

static const OrrNode *
find_variable (const OrrNode *model, guint types)
{
  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *child = orr_node_get_child (model, i);

      if (child->type == &orr_variable_type && types >> orr_node_get (child, "type")->integer & 1)
        return child;
    }
  return NULL;
}

/* Names @subject in @property, or else writes @otherwise. */
static void
mention (OrrDocument *document, const OrrNode *node, const char *property, const OrrNode *subject,
         const char *otherwise)
{
  g_autofree char *name = subject ? orr_expr_quote_name (orr_node_get (subject, "name")->text) : NULL;

  set_text (document, node, property, name ? name : otherwise);
}

static void
suit_flow (OrrDocument *document, const OrrNode *flow)
{
  const OrrNode *subject = find_variable (flow->parent, 1u << ORR_VARIABLE_REAL);

  subject = subject ? subject : orr_node_find_child (flow->parent, &orr_joint_type);
  mention (document, flow, "of", subject, "position");
  set_text (document, flow, "rate", subject ? "1" : "(1, 0, 0)");
}

static void
suit_key (OrrDocument *document, const OrrNode *key)
{
  for (guint i = orr_node_count_children (key->parent); i-- > 0;)
    {
      const OrrNode *port = orr_node_get_child (key->parent, i);

      if (port->type == &orr_port_type && orr_port_get_end (port).is_input)
        set_text (document, key, "port", orr_port_get_end (port).port);
    }
  if (!*orr_node_get (key, "port")->text)
    set_text (document, key, "port",
              orr_port_get_end (orr_edit_add_port (document, key->parent, key->type->name, TRUE)).port);
}

static void
suit (OrrDocument *document, const OrrNode *part)
{
  const guint numbers = 1u << ORR_VARIABLE_INTEGER | 1u << ORR_VARIABLE_REAL;

  if (part->type == &orr_joint_type)
    suit_joint (document, part);
  else if (part->type == &orr_controller_type)
    suit_controller (document, part);
  else if (part->type == &orr_point_type)
    suit_point (document, part);
  else if (part->type == &orr_flow_type)
    suit_flow (document, part);
  else if (part->type == &orr_key_type || part->type == &orr_event_type)
    suit_key (document, part);
  else if (part->type == &orr_parameter_type)
    set_text (document, part, "value", "1");
  else if (part->type == &orr_result_type || part->type == &orr_watch_type)
    mention (document, part, "expression", find_variable (part->parent, numbers), "time");
}

const OrrNode *
orr_edit_add_part (OrrDocument *document, const OrrType *type, const OrrNode *holder)
{
  OrrNode *node = orr_node_new (type, orr_document_make_id (document));
  g_autofree char *name = orr_type_find (type, "name") >= 0 ? dup_free_word (document, type, holder) : NULL;
  const OrrNode *part;

  if (name)
    orr_node_init (node, "name", (OrrDatum){ .text = name });
  orr_edit_begin (document, _("Add %s"), _(type->label));
  part = orr_edit_insert (document, node, holder);
  suit (document, part);
  orr_document_commit (document);
  return part;
}

const OrrNode *
orr_override_find (const OrrNode *instance, const OrrNode *parameter)
{
  for (guint i = orr_node_count_children (instance); i-- > 0;)
    {
      const OrrNode *node = orr_node_get_child (instance, i);

      if (node->type == &orr_override_type && orr_node_get (node, "parameter")->id == parameter->id)
        return node;
    }
  return NULL;
}

void
orr_edit_set_parameter (OrrDocument *document, const OrrNode *holder, const OrrNode *parameter,
                        const char *text)
{
  const OrrNode *override = orr_override_find (holder, parameter);
  g_autofree char *value = orr_parameter_dup_source (parameter, text);

  orr_edit_begin (document, _("Change %s"), orr_node_get (parameter, "name")->text);
  if (holder == parameter->parent)
    set_text (document, parameter, "value", value);
  else if (*value)
    {
      override = override ? override : orr_edit_add_part (document, &orr_override_type, holder);
      orr_document_set (document, override, "parameter", (OrrDatum){ .id = parameter->id });
      set_text (document, override, "value", value);
    }
  else
    for (; override; override = orr_override_find (holder, parameter))
      orr_document_remove (document, override);
  orr_document_commit (document);
}
