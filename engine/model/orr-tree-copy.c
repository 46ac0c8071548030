#include "model/orr-index.h"
#include "model/orr-parameters.h"
#include "model/orr-tree-edit-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  OrrDocument *source;
  OrrDocument *clip;
  GHashTable *copied; /* a set of nodes of the source */
  GPtrArray *order;   /* the same */
  GHashTable *needed; /* the definitions among them that came for their instances */
} Copier;

GString *
orr_node_dup_portable_attributes (const OrrNode *node, const OrrNode *parent)
{
  GString *attributes = g_string_new (orr_node_get (node, "#attributes")->text);

  for (const OrrNode *above = node->parent; above && !orr_node_is_within (parent, above);
       above = above->parent)
    for (const char *at = orr_node_get (above, "#attributes")->text; (at = strstr (at, " xmlns:")); at++)
      {
        /* Values are in double quotes and hold none, so only a real declaration matches. */
        gsize length = strcspn (at + 1, "= \"") + 1;
        const char *end = g_str_has_prefix (at + length, "=\"") ? strchr (at + length + 2, '"') : NULL;
        g_autofree char *name = g_strndup (at, length + 2);

        if (end && !strstr (attributes->str, name))
          g_string_prepend_len (attributes, at, end + 1 - at);
      }
  return attributes;
}

static void
take (Copier *self, const OrrNode *node)
{
  if (!g_hash_table_add (self->copied, (gpointer) node))
    return;
  g_ptr_array_add (self->order, (gpointer) node);
  for (guint i = 0; i < orr_node_count_children (node); i++)
    take (self, orr_node_get_child (node, i));
}

static const OrrNode *
get_target (const Copier *self, const OrrNode *node, guint index)
{
  return node->type->properties[index].kind == ORR_KIND_REFERENCE
             ? orr_document_lookup (self->source, node->values[index].id)
             : NULL;
}

static gboolean
depends_only_on_copied (const Copier *self, const OrrNode *node)
{
  /* The empty end of a coupling is its parent, which is not being copied. */
  if (node->type == &orr_coupling_type &&
      (!orr_node_get (node, "from")->id || !orr_node_get (node, "to")->id))
    return FALSE;
  if (node->type == &orr_override_type || node->type == &orr_breakpoint_type)
    return FALSE;
  for (guint i = 0; i < node->type->n_properties; i++)
    if (get_target (self, node, i) && orr_edit_depends_on (node, get_target (self, node, i)) &&
        !g_hash_table_contains (self->copied, get_target (self, node, i)))
      return FALSE;
  return TRUE;
}

/* So that an instance can be pasted into another document. */
static void
take_definitions (Copier *self, GPtrArray *tops)
{
  for (guint i = 0; i < self->order->len; i++)
    {
      const OrrNode *body = orr_component_get_body (self->source, self->order->pdata[i]);
      gboolean holds_copied = FALSE;

      if (g_hash_table_contains (self->copied, body))
        continue;
      for (guint t = 0; t < tops->len; t++)
        holds_copied |= orr_node_is_within (tops->pdata[t], body);
      if (holds_copied)
        continue;
      g_hash_table_add (self->needed, (gpointer) body);
      g_ptr_array_add (tops, (gpointer) body);
      take (self, body);
    }
}

static void
take_dependents (Copier *self, GPtrArray *tops)
{
  for (guint i = 0; i < self->order->len; i++)
    {
      g_autoptr (GPtrArray) referrers =
          orr_index_list_referrers (self->source, orr_nodes_get (self->order, i)->id);

      for (guint r = 0; referrers && r < referrers->len; r++)
        if (!g_hash_table_contains (self->copied, referrers->pdata[r]) &&
            orr_edit_depends_on (referrers->pdata[r], self->order->pdata[i]) &&
            depends_only_on_copied (self, referrers->pdata[r]))
          {
            g_ptr_array_add (tops, referrers->pdata[r]);
            take (self, referrers->pdata[r]);
          }
    }
}

static void
add_mark (OrrNode *node, const char *mark)
{
  g_autofree char *attributes = g_strconcat (orr_node_get (node, "#attributes")->text, mark, NULL);

  if (!orr_clip_is_marked (node, mark))
    orr_node_init (node, "#attributes", (OrrDatum){ .text = attributes });
}

/* The node of the clip that stands for @node, which is added as context if need be. */
static const OrrNode *
get_context (Copier *self, const OrrNode *node)
{
  const OrrNode *found = orr_document_lookup (self->clip, node->id);
  OrrNode *copy;

  if (found)
    return found;
  copy = orr_node_copy (node);
  for (guint i = 0; i < node->type->n_properties; i++)
    if (node->type->properties[i].kind == ORR_KIND_REFERENCE)
      copy->values[i].id = 0;
  add_mark (copy, ORR_CLIP_CONTEXT);
  return orr_edit_insert (self->clip, copy, get_context (self, node->parent));
}

static void
copy_tree (Copier *self, const OrrNode *node, const OrrNode *parent, const char *mark)
{
  OrrNode *copy = orr_node_copy (node);
  const OrrNode *inserted;

  if (mark)
    add_mark (copy, mark);
  inserted = orr_document_insert (self->clip, copy, parent, NULL);
  for (guint i = 0; i < orr_node_count_children (node); i++)
    copy_tree (self, orr_node_get_child (node, i), inserted, NULL);
}

static void
fill_clip (Copier *self, const OrrTreeEdit *edit, const GPtrArray *tops, gboolean is_cut)
{
  g_autoptr (OrrNode) root = orr_node_copy (orr_document_get_root (self->source));

  add_mark (root, ORR_CLIP_CONTEXT);
  orr_document_set (self->clip, orr_document_get_root (self->clip), "#attributes",
                    *orr_node_get (root, "#attributes"));
  for (guint i = 0; i < tops->len; i++)
    copy_tree (self, tops->pdata[i], get_context (self, orr_nodes_get (tops, i)->parent),
               g_hash_table_contains (self->needed, tops->pdata[i])          ? ORR_CLIP_NEEDED
               : is_cut && orr_tree_edit_holds_logged (edit, tops->pdata[i]) ? ORR_CLIP_STAYED
                                                                             : NULL);
  for (guint i = 0; i < self->order->len; i++)
    for (guint p = 0; p < orr_nodes_get (self->order, i)->type->n_properties; p++)
      if (get_target (self, self->order->pdata[i], p))
        get_context (self, get_target (self, self->order->pdata[i], p));
}

OrrDocument *
orr_clip_new (OrrTreeEdit *edit, const GPtrArray *nodes, gboolean is_cut, GError **error)
{
  g_autoptr (GHashTable) copied = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) order = g_ptr_array_new ();
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();
  g_autoptr (GPtrArray) tops = NULL;
  g_autoptr (GHashTable) needed = g_hash_table_new (NULL, NULL);
  Copier self = { edit->document, NULL, copied, order, needed };

  for (guint i = 0; i < nodes->len; i++)
    if (orr_clip_can_hold (nodes->pdata[i]) && orr_nodes_get (nodes, i)->type != &orr_coupling_type)
      {
        g_ptr_array_add (chosen, nodes->pdata[i]);
        take (&self, nodes->pdata[i]);
      }
  if (chosen->len == 0)
    {
      orr_refuse (error, nodes->len == 0 ? _("Nothing is selected")
                                         : orr_nodes_get (nodes, 0)->type == &orr_coupling_type
                  ? _("A coupling is copied with the two models that it joins")
                  : _("This cannot be copied"));
      return NULL;
    }
  take_dependents (&self, chosen);
  take_definitions (&self, chosen);
  tops = orr_edit_list_outermost (chosen);
  self.clip = orr_document_new ();
  orr_document_begin (self.clip, NULL, ORR_ORIGIN_IMPORT);
  fill_clip (&self, edit, tops, is_cut);
  orr_document_commit (self.clip);
  return self.clip;
}

char *
orr_tree_edit_copy (OrrTreeEdit *self, const GPtrArray *nodes, GError **error)
{
  g_autoptr (OrrDocument) clip = orr_clip_new (self, nodes, FALSE, error);

  return clip ? orr_clip_write (clip) : NULL;
}
