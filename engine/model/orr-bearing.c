#include "model/orr-bearing.h"

#include "model/orr-binding.h"
#include "model/orr-colliders.h"
#include "model/orr-kin.h"

static gboolean
takes_part (const OrrType *type)
{
  static const OrrType *const types[] = {
    &orr_model_type,         &orr_cell_space_type,
    &orr_simulation_type,    &orr_variable_type,
    &orr_state_type,         &orr_port_type,
    &orr_coupling_type,      &orr_cell_rules_type,
    &orr_cell_macro_type,    &orr_cell_zone_type,
    &orr_cell_variable_type, &orr_cell_values_type,
    &orr_cell_link_type,     ORR_BEHAVIOR_TYPES ORR_MOTION_TYPES ORR_COMPONENT_TYPES
  };

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (types[i] == type)
      return type != &orr_key_type;
  return FALSE;
}

/* Models stand higher on a platform. */
static gboolean
changes_floor (const OrrDocument *document, const OrrChange *change)
{
  const OrrNode *node = orr_document_lookup (document, change->id);

  return change->type == &orr_model_type && g_str_equal (change->property->name, "shape") &&
         (change->old_value.integer == ORR_SHAPE_AUTOMATIC ||
          change->new_value.integer == ORR_SHAPE_AUTOMATIC) &&
         (!node || orr_node_holds_models (node));
}

static gboolean
changes_collider (const OrrDocument *document, const OrrChange *change)
{
  static const char *const names[] = {
    "size", "shape", "mesh", "geometry", "up", "picture", "stretch", NULL
  };

  return change->type == &orr_model_type && g_strv_contains (names, change->property->name) &&
         orr_model_may_collide (document, orr_document_lookup (document, change->id));
}

static gboolean
changes_binding (const OrrDocument *document, const OrrChange *change)
{
  const OrrNode *node = orr_document_lookup (document, change->id);

  if (node && change->kind == ORR_CHANGE_SET && !g_str_equal (change->property->name, "property") &&
      !orr_binding_is_transform ((OrrBoundProperty) orr_node_get (node, "property")->integer))
    return FALSE;
  return orr_document_has_colliders (document);
}

gboolean
orr_change_bears_on_run (const OrrDocument *document, const OrrChange *change)
{
  if (change->type == &orr_binding_type)
    return changes_binding (document, change);
  if (change->type == &orr_claim_type)
    return TRUE;
  if (!takes_part (change->type))
    return FALSE;
  return change->kind != ORR_CHANGE_SET || change->property->flags & ORR_PROPERTY_BEHAVIOR ||
         g_str_equal (change->property->name, "name") || changes_floor (document, change) ||
         changes_collider (document, change);
}

gboolean
orr_change_bears_on_figures (const OrrDocument *document, const OrrChange *change)
{
  static const char *const of_observers[] = { "name", "expression", "unit", "kind", "condition", NULL };
  gboolean is_set = change->kind == ORR_CHANGE_SET;

  if (change->type == &orr_result_type || change->type == &orr_claim_type)
    return !is_set || g_strv_contains (of_observers, change->property->name);
  return (is_set && takes_part (change->type) && g_str_equal (change->property->name, "unit")) ||
         orr_change_bears_on_run (document, change);
}
