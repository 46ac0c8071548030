#include "project/orr-check-private.h"

#include "model/orr-names.h"
#include "model/orr-references.h"
#include "visual/orr-visual-scope.h"

#include "formats/cdpp/orr-ma-import.h"

#include <glib/gi18n-lib.h>

/* A faulty expression, or a definition that cannot be used, is reported where its node is checked. */
static gboolean
is_reported (OrrCheck *self, const OrrNode *node, const char *property)
{
  g_autoptr (GArray) faults = orr_visual_check_node (self->visual, node);

  if (g_strcmp0 (property, "instance-of") == 0)
    return !orr_references_check (self->document, node,
                                  &node->type->properties[orr_type_find (node->type, property)],
                                  orr_component_get_body (self->document, node), NULL);

  for (guint i = 0; faults && i < faults->len; i++)
    if (g_strcmp0 (g_array_index (faults, OrrExpressionFault, i).property->name, property) == 0)
      return TRUE;
  return FALSE;
}

void
orr_check_population (OrrCheck *self)
{
  const OrrRoster *roster = orr_visual_get_roster (self->visual);

  for (guint i = 0; roster && i < roster->problems->len; i++)
    {
      const OrrProblem *found = roster->problems->pdata[i];
      const OrrNode *node = orr_document_lookup (self->document, found->node);
      OrrProblem *problem;

      if (!node || is_reported (self, node, found->property))
        continue;
      problem =
          orr_problems_add (self->problems, found->severity, self->path, node->line, "%s", found->message);
      problem->node = node->id;
      problem->property = found->property;
    }
}

static void
check_override (OrrCheck *self, const OrrNode *override, const OrrNode *body)
{
  OrrId id = orr_node_get (override, "parameter")->id;
  const OrrNode *parameter = orr_document_lookup (self->document, id);

  if (body == override->parent)
    orr_check_report (self, ORR_SEVERITY_WARNING, override, NULL, "%s",
                      _("an override does nothing here, because this is no instance"));
  else if (!id || (parameter && parameter->parent != body))
    orr_check_report (self, ORR_SEVERITY_WARNING, override, "parameter",
                      _("an override names no parameter of “%s”"), orr_node_get (body, "name")->text);
}

static gboolean
is_recorded (const OrrNode *part)
{
  return part->type == &orr_variable_type || part->type == &orr_joint_type;
}

/* Parts with the same answer cannot share a name. Variables among themselves are checked with their
 * expressions. */
static const OrrType *
get_name_space (const OrrNode *part)
{
  if (is_recorded (part) || part->type == &orr_point_type || part->type == &orr_parameter_type)
    return &orr_variable_type;
  return part->type == &orr_controller_type || part->type == &orr_channel_type ? part->type : NULL;
}

static void
check_name (OrrCheck *self, const OrrNode *part, GHashTable *seen)
{
  const char *name = orr_node_get (part, "name")->text;
  char *key = g_strconcat (get_name_space (part)->name, " ", name, NULL);
  const OrrNode *other = g_hash_table_lookup (seen, key);

  g_hash_table_replace (seen, key, (gpointer) part);
  if (other && (other->type != &orr_variable_type || part->type != &orr_variable_type))
    orr_check_report (self, ORR_SEVERITY_ERROR, part, "name", _("two of its parts are called “%s”"), name);
  else if (is_recorded (part) && (g_str_equal (name, "position") || g_str_equal (name, "rotation")) &&
           orr_model_has_behavior (part->parent))
    orr_check_report (self, ORR_SEVERITY_ERROR, part, "name",
                      _("a model that runs has its own “%s”; choose another name"), name);
}

void
orr_check_parts (OrrCheck *self, const OrrNode *holder)
{
  const OrrNode *body = orr_component_get_body (self->document, holder);
  const OrrNode *rule = orr_model_has_behavior (holder) ? orr_node_find_child (holder, &orr_rule_type) : NULL;
  g_autoptr (GHashTable) seen = NULL;
  const OrrNode *unused = NULL;

  for (guint i = 0; i < orr_node_count_children (holder); i++)
    {
      const OrrNode *part = orr_node_get_child (holder, i);

      if (part->type == &orr_override_type)
        check_override (self, part, body);
      else if (body != holder && !unused && part->type->label)
        unused = part;
      if (get_name_space (part))
        check_name (self, part,
                    seen = seen ? seen : g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL));
    }
  if (unused)
    orr_check_report (self, ORR_SEVERITY_WARNING, unused, NULL,
                      _("it takes its parts and models from “%s”, so its own are not used"),
                         orr_node_get (body, "name")->text);
  else if (rule && !orr_ma_has_made (rule))
    orr_check_report (self, ORR_SEVERITY_NOTE, rule, NULL, "%s",
                      _("it has behaviour of its own, so a run ignores its rules"));
}
