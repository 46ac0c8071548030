#include "model/orr-edit.h"

#include <glib/gi18n-lib.h>

void
orr_edit_begin (OrrDocument *document, const char *format, ...)
{
  g_autofree char *label = NULL;
  va_list args;

  va_start (args, format);
  label = g_strdup_vprintf (format, args);
  va_end (args);
  orr_document_begin (document, label, ORR_ORIGIN_USER);
}

const OrrNode *
orr_edit_insert (OrrDocument *document, OrrNode *node, const OrrNode *parent)
{
  const char *const *later = parent->type->children;

  while (!g_str_equal (*later++, node->type->name))
    continue;
  for (guint i = 0; i < orr_node_count_children (parent); i++)
    if (g_strv_contains (later, orr_node_get_child (parent, i)->type->name))
      return orr_document_insert (document, node, parent, orr_node_get_child (parent, i));
  return orr_document_insert (document, node, parent, NULL);
}

OrrNode *
orr_edit_make_numbered (OrrDocument *document, const OrrType *type, const OrrNode *parent, const char *stem,
                        guint *number)
{
  OrrNode *node = orr_node_new (type, orr_document_make_id (document));

  for (;; (*number)++)
    {
      g_autofree char *name = g_strdup_printf ("%s %u", stem, *number);

      if (orr_node_find_named_child (parent, type, name))
        continue;
      orr_node_init (node, "name", (OrrDatum){ .text = name });
      return node;
    }
}

static const OrrProperty *
find_reference (const OrrNode *node, OrrId target)
{
  for (guint i = 0; i < node->type->n_properties; i++)
    if (node->type->properties[i].kind == ORR_KIND_REFERENCE && node->values[i].id == target)
      return &node->type->properties[i];
  return NULL;
}

guint
orr_edit_remove (OrrDocument *document, const OrrNode *node)
{
  const OrrNode *parent = node->parent;
  const OrrProperty *in_parent = find_reference (parent, node->id);
  guint n_dependents = 0;

  orr_edit_begin (document, _("Delete %s"), _(node->type->label));
  if (in_parent)
    orr_document_set (document, parent, in_parent->name, (OrrDatum){ .id = 0 });
  for (guint i = orr_node_count_children (parent); i-- > 0;)
    {
      const OrrNode *sibling = orr_node_get_child (parent, i);

      if (sibling == node || orr_node_is_model (sibling) || !find_reference (sibling, node->id))
        continue;
      orr_document_remove (document, sibling);
      n_dependents++;
    }
  orr_document_remove (document, node);
  orr_document_commit (document);
  return n_dependents;
}

const OrrNode *
orr_edit_find_neighbor (const OrrNode *node, int side)
{
  if (!node->parent)
    return NULL;
  for (gint64 i = (gint64) orr_node_get_index (node) + side;
       i >= 0 && i < orr_node_count_children (node->parent); i += side)
    if (orr_node_get_child (node->parent, (guint) i)->type == node->type)
      return orr_node_get_child (node->parent, (guint) i);
  return NULL;
}

void
orr_edit_reorder (OrrDocument *document, const OrrNode *node, int side)
{
  const OrrNode *neighbor = orr_edit_find_neighbor (node, side);

  if (!neighbor)
    return;
  orr_edit_begin (document, _("Reorder %s"), _(node->type->label));
  orr_document_move (document, side < 0 ? node : neighbor, node->parent, side < 0 ? neighbor : node);
  orr_document_commit (document);
}
