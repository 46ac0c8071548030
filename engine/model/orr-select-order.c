#include "model/orr-select-order.h"

#include "base/orr-array.h"
#include "model/orr-edit.h"
#include "model/orr-names.h"
#include "model/orr-parameters.h"

#include <glib/gi18n-lib.h>

static const char *
name_priority (const OrrNode *model, const OrrNode *holder)
{
  return model == holder ? "own-priority" : "priority";
}

static int
compare (gconstpointer first, gconstpointer second, gpointer holder)
{
  const OrrNode *a = *(const OrrNode *const *) first, *b = *(const OrrNode *const *) second;

  return ORR_COMPARE (orr_node_get (b, name_priority (b, holder))->integer,
                      orr_node_get (a, name_priority (a, holder))->integer);
}

/* An instance further down is taken to, which spares following it. */
static gboolean
runs (const OrrDocument *document, const OrrNode *model)
{
  const OrrNode *body = orr_component_get_body (document, model);

  for (const OrrNode *node = body; node; node = orr_node_walk (node, body))
    if (node->type == &orr_cell_rules_type ||
        (node->type == &orr_model_type &&
         (orr_model_has_behavior (node) || orr_component_get_body (document, node) != node)))
      return TRUE;
  return FALSE;
}

GPtrArray *
orr_select_list (const OrrDocument *document, const OrrNode *holder)
{
  GPtrArray *models = g_ptr_array_new ();

  if (holder->type == &orr_model_type && orr_model_has_behavior (holder))
    g_ptr_array_add (models, (gpointer) holder);
  for (guint i = 0; i < orr_node_count_children (holder); i++)
    {
      const OrrNode *child = orr_node_get_child (holder, i);

      if (orr_node_is_model (child) && !orr_component_is_definition (child) && runs (document, child))
        g_ptr_array_add (models, (gpointer) child);
    }
  g_ptr_array_sort_with_data (models, compare, (gpointer) holder);
  return models;
}

gboolean
orr_select_shift (OrrDocument *document, const OrrNode *holder, const OrrNode *model, int side)
{
  g_autoptr (GPtrArray) models = orr_select_list (document, holder);
  gint64 priority = 0;
  guint index;

  if (!g_ptr_array_find (models, model, &index) || index + (guint) side >= models->len)
    return FALSE;
  g_ptr_array_insert (models, (int) index + side, g_ptr_array_steal_index (models, index));
  orr_edit_begin (document, "%s", _("Change Order of Events"));
  /* From the last, a priority rises only where the tree's order would not do. */
  for (guint i = models->len; i-- > 0;)
    {
      priority += i + 1 < models->len && orr_node_compare (models->pdata[i], models->pdata[i + 1]) > 0;
      orr_document_set (document, models->pdata[i], name_priority (models->pdata[i], holder),
                        (OrrDatum){ .integer = priority });
    }
  orr_document_commit (document);
  return TRUE;
}
