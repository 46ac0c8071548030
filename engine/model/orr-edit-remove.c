#include "model/orr-cell-parts.h"
#include "model/orr-couplings.h"
#include "model/orr-edit.h"
#include "model/orr-index.h"
#include "model/orr-parameters.h"

#include <glib/gi18n-lib.h>

gboolean
orr_edit_is_dependent (const OrrNode *node)
{
  return node->parent && orr_type_find (node->type, "name") < 0;
}

gboolean
orr_edit_depends_on (const OrrNode *node, const OrrNode *target)
{
  return orr_edit_is_dependent (node) && node->type != &orr_cell_link_type &&
         !(target && target->type == &orr_channel_type);
}

static void
doom (OrrFallout *self, GPtrArray *queue, const OrrNode *node)
{
  if (!g_hash_table_add (self->doomed, (gpointer) node))
    return;
  g_ptr_array_add (queue, (gpointer) node);
  for (guint i = 0; i < orr_node_count_children (node); i++)
    doom (self, queue, orr_node_get_child (node, i));
}

/* Couplings and cell links name their ports, rather than refer to them. */
static void
add_couplings (const OrrDocument *document, const OrrNode *port, GPtrArray *dependents)
{
  g_ptr_array_extend_and_steal (dependents, orr_cell_links_list (port));
  for (OrrSide side = ORR_SIDE_SOURCE; side <= ORR_SIDE_TARGET; side++)
    g_ptr_array_extend_and_steal (dependents, orr_couplings_list_naming (document, port, side));
}

OrrFallout
orr_edit_find_fallout (OrrDocument *document, const GPtrArray *nodes)
{
  OrrFallout self = { .doomed = g_hash_table_new (NULL, NULL), .referrers = g_ptr_array_new () };
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  g_autoptr (GPtrArray) dependents = g_ptr_array_new ();
  g_autoptr (GHashTable) spared = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < nodes->len; i++)
    doom (&self, queue, nodes->pdata[i]);
  for (guint i = 0; i < nodes->len; i++)
    if (((const OrrNode *) nodes->pdata[i])->type == &orr_port_type)
      add_couplings (document, nodes->pdata[i], dependents);
  for (guint i = dependents->len; i-- > 0;)
    if (g_hash_table_contains (self.doomed, dependents->pdata[i]))
      g_ptr_array_remove_index_fast (dependents, i);
    else
      doom (&self, queue, dependents->pdata[i]);
  for (guint i = 0; i < queue->len; i++)
    {
      g_autoptr (GPtrArray) referrers =
          orr_index_list_referrers (document, ((const OrrNode *) queue->pdata[i])->id);

      for (guint r = 0; referrers && r < referrers->len; r++)
        {
          gpointer referrer = referrers->pdata[r];

          if (g_hash_table_contains (self.doomed, referrer))
            continue;
          if (orr_edit_depends_on (referrer, queue->pdata[i]) ||
              orr_component_get_body (document, referrer) == queue->pdata[i])
            {
              g_ptr_array_add (dependents, referrer);
              doom (&self, queue, referrer);
            }
          else if (g_hash_table_add (spared, referrer))
            g_ptr_array_add (self.referrers, referrer);
        }
    }
  self.dependents = orr_edit_list_outermost (dependents);
  return self;
}

void
orr_fallout_clear (OrrFallout *self)
{
  g_clear_pointer (&self->dependents, g_ptr_array_unref);
  g_clear_pointer (&self->referrers, g_ptr_array_unref);
  g_clear_pointer (&self->doomed, g_hash_table_unref);
}

static void
clear_references (OrrDocument *document, const OrrNode *node, GHashTable *doomed)
{
  for (guint i = 0; i < node->type->n_properties; i++)
    if (node->type->properties[i].kind == ORR_KIND_REFERENCE &&
        g_hash_table_contains (doomed, orr_document_lookup (document, node->values[i].id)))
      orr_document_set (document, node, node->type->properties[i].name, (OrrDatum){ .id = 0 });
}

void
orr_edit_remove_all (OrrDocument *document, const GPtrArray *nodes, const OrrFallout *fallout)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  g_autoptr (GPtrArray) outermost = NULL;

  for (guint i = 0; i < fallout->referrers->len; i++)
    clear_references (document, fallout->referrers->pdata[i], fallout->doomed);
  g_ptr_array_extend (all, (GPtrArray *) nodes, NULL, NULL);
  g_ptr_array_extend (all, fallout->dependents, NULL, NULL);
  outermost = orr_edit_list_outermost (all);

  /* From the back, so that no sibling has to shift. */
  for (guint i = outermost->len; i-- > 0;)
    orr_document_remove (document, outermost->pdata[i]);
}

guint
orr_edit_remove (OrrDocument *document, const OrrNode *node)
{
  const GPtrArray nodes = { (gpointer *) &node, 1 };
  g_auto (OrrFallout) fallout = orr_edit_find_fallout (document, &nodes);

  orr_edit_begin (document, _("Delete %s"), _(node->type->label));
  orr_edit_remove_all (document, &nodes, &fallout);
  orr_document_commit (document);
  return fallout.dependents->len;
}
