#include "diagram/orr-schematic.h"
#include "model/orr-kin.h"

/* Which schematic is on show, and when it is made anew. */

gboolean
orr_schematic_depends_on (const OrrChange *change)
{
  static const char *const shown[] = { "name",     "logged-as",    "hidden",      "box-x",
                                       "box-y",    "definition",   "instance-of", "count",
                                       "priority", "own-priority", NULL };

  if (change->type == &orr_port_type || change->type == &orr_coupling_type ||
      change->type == &orr_simulation_type)
    return TRUE;
  if (change->type == &orr_transition_type || change->type == &orr_flow_type ||
      change->type == &orr_controller_type)
    return change->kind != ORR_CHANGE_SET;
  return orr_type_is_model (change->type) &&
         (change->kind != ORR_CHANGE_SET || g_strv_contains (shown, change->property->name));
}

/* Most logs have one model at the top, and the scene around it has nothing to show. */
static const OrrNode *
find_top (const OrrNode *root)
{
  const OrrNode *only = NULL;

  for (guint i = 0; i < orr_node_count_children (root); i++)
    if (orr_node_is_model (orr_node_get_child (root, i)))
      {
        if (only)
          return root;
        only = orr_node_get_child (root, i);
      }
  return only && orr_node_holds_models (only) ? only : root;
}

const OrrNode *
orr_schematic_choose_scope (const OrrDocument *document, const OrrNode *current, const OrrNode *node)
{
  const OrrNode *model = orr_node_get_model (node);

  if (node && node->type == &orr_coupling_type)
    return node->parent;
  if (!model)
    return current ? current : find_top (orr_document_get_root (document));
  if (model == current || (model != node && model->parent == current))
    return current;
  return orr_node_holds_models (model) ? model : model->parent;
}
