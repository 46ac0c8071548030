#include "model/orr-expressions.h"
#include "model/orr-tree-edit-private.h"

#include <glib/gi18n-lib.h>

/* Sorts @nodes into those that can go and those that can only be hidden. */
static gboolean
sort_out (OrrTreeEdit *self, const GPtrArray *nodes, GPtrArray *going, GPtrArray *staying, GError **error)
{
  g_autoptr (GPtrArray) outermost = orr_edit_list_outermost (nodes);

  for (guint i = 0; i < outermost->len; i++)
    {
      const OrrNode *node = outermost->pdata[i];

      if (orr_node_is_model (node) && orr_placement_is_locked (node))
        return orr_refuse (error, _("“%s” is locked, or inside something that is"),
                                     orr_node_get (node, "name")->text);
      if (node->type != &orr_log_type && node->type != &orr_playback_type)
        g_ptr_array_add (orr_tree_edit_holds_logged (self, node) ? staying : going, (gpointer) node);
    }
  return going->len + staying->len > 0 ||
         orr_refuse (error, outermost->len > 0 ? _("Every scene has a log and playback settings")
                                               : _("Nothing is selected"));
}

/* What stays, and names one of @nodes in an expression or as its port. */
static GPtrArray *
list_users (OrrDocument *document, const GPtrArray *nodes, const OrrFallout *fallout)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *all = g_ptr_array_new ();

  for (guint i = 0; i < nodes->len; i++)
    {
      const OrrNode *node = nodes->pdata[i];
      gboolean is_symbol = node->type == &orr_variable_type || node->type == &orr_state_type ||
                           node->type == &orr_port_type || node->type == &orr_joint_type ||
                           node->type == &orr_point_type || node->type == &orr_controller_type ||
                           node->type == &orr_parameter_type;
      g_autoptr (GPtrArray) users = is_symbol ? orr_expressions_list_users (document, node) : NULL;

      for (guint u = 0; users && u < users->len; u++)
        if (!g_hash_table_contains (fallout->doomed, users->pdata[u]) &&
            g_hash_table_add (seen, users->pdata[u]))
          g_ptr_array_add (all, users->pdata[u]);
    }
  return all;
}

void
orr_tree_edit_note_fallout (OrrTreeEdit *self, const GPtrArray *nodes, const OrrFallout *fallout)
{
  g_autoptr (GPtrArray) users = list_users (self->document, nodes, fallout);
  g_autofree char *names = orr_nodes_describe (self->document, nodes);
  g_autofree char *dependents = orr_nodes_describe (self->document, fallout->dependents);
  g_autofree char *referrers = orr_nodes_describe (self->document, fallout->referrers);
  g_autofree char *user_names = orr_nodes_describe (self->document, users);

  if (*dependents)
    orr_tree_edit_note (self, _("Deleted %s, along with %s"), names, dependents);
  else if (*referrers || *user_names)
    orr_tree_edit_note (self, _("Deleted %s"), names);
  if (*referrers)
    orr_tree_edit_note (
        self, ngettext ("%s no longer refers to it", "%s no longer refer to it", fallout->referrers->len),
        referrers);
  if (*user_names)
    orr_tree_edit_note (self, ngettext ("%s still uses its name", "%s still use its name", users->len),
                        user_names);
}

static void
hide (OrrTreeEdit *self, const GPtrArray *models, gboolean is_cut)
{
  g_autofree char *names = orr_nodes_describe (self->document, models);

  if (models->len > 0 && is_cut)
    orr_tree_edit_note (self,
                        ngettext ("The log needs %s, so it is only hidden until it is pasted",
                                  "The log needs %s, so they are only hidden until they are pasted",
                                  models->len),
                        names);
  else if (models->len == 1 && !self->is_logged (models->pdata[0], self->data))
    orr_tree_edit_note (self, _("%s holds models of the log, so it was hidden rather than deleted"), names);
  else if (models->len > 0)
    orr_tree_edit_note (self,
                        ngettext ("%s is in the log, so it was hidden rather than deleted",
                                  "%s are in the log, so they were hidden rather than deleted", models->len),
                        names);
  for (guint i = 0; i < models->len; i++)
    {
      orr_document_set (self->document, models->pdata[i], "hidden", (OrrDatum){ .integer = TRUE });
      orr_tree_edit_select (self, models->pdata[i]);
    }
}

static gboolean
remove_nodes (OrrTreeEdit *self, const GPtrArray *nodes, gboolean is_cut, GError **error)
{
  g_autoptr (GPtrArray) going = g_ptr_array_new ();
  g_autoptr (GPtrArray) staying = g_ptr_array_new ();
  g_auto (OrrFallout) fallout = { 0 };
  const OrrNode *first;

  if (!sort_out (self, nodes, going, staying, error))
    return FALSE;
  fallout = orr_edit_find_fallout (self->document, going);
  first = going->len > 0 ? going->pdata[0] : NULL;

  /* The inspector and the editors stay with a model whose part has gone. */
  orr_tree_edit_select (
      self, going->len > 0 && !orr_node_is_model (first) && first->parent->parent ? first->parent : NULL);
  orr_tree_edit_note_fallout (self, going, &fallout);
  orr_tree_edit_begin (
      self,
      is_cut ? _("Cut") : going->len > 0 ? _("Delete") : _("Hide"), going->len > 0 ? going : staying);
  hide (self, staying, is_cut);
  orr_edit_remove_all (self->document, going, &fallout);
  orr_document_commit (self->document);
  return TRUE;
}

gboolean
orr_tree_edit_delete (OrrTreeEdit *self, const GPtrArray *nodes, GError **error)
{
  return remove_nodes (self, nodes, FALSE, error);
}

/* It removes just what it copies, so the note names only what a paste will not bring back. */
char *
orr_tree_edit_cut (OrrTreeEdit *self, const GPtrArray *nodes, GError **error)
{
  g_autoptr (OrrDocument) clip = orr_clip_new (self, nodes, TRUE, error);
  g_autoptr (GPtrArray) tops = clip ? orr_clip_list_tops (clip) : NULL;

  for (guint i = tops ? tops->len : 0; i-- > 0;)
    if (orr_clip_is_marked (tops->pdata[i], ORR_CLIP_NEEDED))
      g_ptr_array_remove_index (tops, i);
    else
      tops->pdata[i] = (gpointer) orr_document_lookup (self->document, orr_nodes_get (tops, i)->id);
  return tops && remove_nodes (self, tops, TRUE, error) ? orr_clip_write (clip) : NULL;
}
