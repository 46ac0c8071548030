#include "orr-window-editing.h"

#include "model/orr-index.h"
#include "model/orr-kin.h"
#include "orr-ui.h"
#include "orr-window-world.h"
#include "project/orr-history.h"

#include <glib/gi18n.h>

static void
note_insertion (const OrrChange *change, gpointer ids)
{
  if (change->kind == ORR_CHANGE_INSERT && change->type != &orr_foreign_type &&
      change->type != &orr_coupling_type && change->type != &orr_port_type)
    g_array_append_val (ids, change->id);
}

/* What an undo brings back is selected, so that it is plain what happened. */
static void
select_inserted (OrrWindow *self, const GArray *ids)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autoptr (GPtrArray) outermost = NULL;

  for (guint i = 0; i < ids->len; i++)
    {
      const OrrNode *node =
          orr_document_lookup (orr_session_get_document (self->session), g_array_index (ids, OrrId, i));

      if (node && (ids->len == 1 || !orr_edit_is_dependent (node)))
        g_ptr_array_add (nodes, (gpointer) node);
    }
  outermost = orr_edit_list_outermost (nodes);
  if (outermost->len > 0)
    orr_session_select_all (self->session, outermost);
}

static void
count_change (const OrrChange *change, gpointer count)
{
  ++*(guint *) count;
}

static void
undo_or_redo (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrDocument *document = orr_window_get_free_document (self);
  g_autoptr (GArray) inserted = g_array_new (FALSE, FALSE, sizeof (OrrId));
  guint n_changes = 0;

  if (!document)
    return;

  g_signal_emit_by_name (self->session, "undoing");

  /* It may tell of what is being taken back. */
  if (self->toast)
    adw_toast_dismiss (self->toast);
  orr_document_listen (document, note_insertion, inserted);
  orr_document_listen (document, count_change, &n_changes);
  if (orr_action_is (action, "undo"))
    orr_document_undo (document);
  else
    orr_document_redo (document);
  orr_document_unlisten (document, inserted);
  orr_document_unlisten (document, &n_changes);
  if (n_changes == 0 && orr_window_get_replica (self))
    orr_session_notify (self->session, "%s", _("Someone else has changed that since, so it stays as it is"));
  select_inserted (self, inserted);
  orr_session_changed (self->session, ORR_CHANGED_PROPERTIES);
}

void
orr_window_finish_edit (OrrWindow *self, const OrrTreeEdit *edit, const GError *error)
{
  if (error)
    orr_session_notify (self->session, "%s", error->message);
  if (!error && edit->result)
    orr_session_select_all (self->session, edit->result);
  if (!error && edit->note)
    orr_window_offer_undo (self, "%s", edit->note);
}

static void
edit_selection (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  g_autoptr (GPtrArray) nodes = orr_session_list_selection (self->session);
  g_auto (OrrTreeEdit) edit = { NULL };
  g_autoptr (GError) error = NULL;

  if (!orr_window_get_free_document (self))
    return;
  edit = orr_project_start_tree_edit (orr_window_get_project (self));
  if (orr_action_is (action, "delete"))
    orr_tree_edit_delete (&edit, nodes, &error);
  else if (orr_action_is (action, "duplicate"))
    orr_tree_edit_duplicate (&edit, nodes, &error);
  else if (orr_action_is (action, "group"))
    orr_tree_edit_group (&edit, nodes, &error);
  else if (orr_action_is (action, "ungroup"))
    orr_tree_edit_ungroup (&edit, nodes, &error);
  else if (orr_action_is (action, "hide") || orr_action_is (action, "lock"))
    orr_tree_edit_toggle (&edit, nodes, orr_action_is (action, "hide") ? "hidden" : "locked", &error);
  else if (orr_action_is (action, "collide"))
    orr_tree_edit_toggle (&edit, nodes, "collides", &error);
  else if (orr_action_is (action, "move-in") || orr_action_is (action, "move-out"))
    orr_tree_edit_indent (&edit, nodes, orr_action_is (action, "move-in") ? 1 : -1, &error);
  else
    orr_tree_edit_reorder (&edit, nodes, orr_action_is (action, "move-down") ? 1 : -1, &error);
  orr_window_finish_edit (self, &edit, error);
}

static void
rename_selection (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrNode *node = orr_session_get_selection (self->session);

  orr_window_show_browser (self, "models");
  if (node)
    orr_model_tree_rename (self->tree, node);
}

static void
search_tree (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  orr_window_show_browser (data, "models");
  orr_model_tree_start_search (ORR_WINDOW (data)->tree);
}

static void
open_all (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  orr_tree_view_open_all (orr_model_tree_get_view (ORR_WINDOW (data)->tree),
                          orr_action_is (action, "expand-all"));
}

/* In the tree, all its rows. Elsewhere, the models at the top that the scene lets one pick. */
static void
select_all (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrNode *root = orr_document_get_root (orr_session_get_document (self->session));
  g_autoptr (GPtrArray) models = g_ptr_array_new ();

  if (gtk_widget_get_focus_child (GTK_WIDGET (self->tree)))
    {
      orr_tree_view_select_matches (orr_model_tree_get_view (self->tree), TRUE);
      return;
    }
  for (guint i = 0; i < orr_node_count_children (root); i++)
    {
      const OrrNode *node = orr_node_get_child (root, i);

      if (orr_node_is_model (node) && !orr_node_get (node, "hidden")->integer &&
          !orr_node_get (node, "locked")->integer)
        g_ptr_array_add (models, (gpointer) node);
    }
  orr_session_select_all (self->session, models);
}

/* A click in the scene takes one model, and this the group around it. */
static void
select_parents (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  g_autoptr (GPtrArray) nodes = orr_session_list_selection (self->session);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) parents = g_ptr_array_new ();

  for (guint i = 0; i < nodes->len; i++)
    {
      const OrrNode *node = nodes->pdata[i];
      gpointer next = (gpointer) (node->parent && node->parent->parent ? node->parent : node);

      if (g_hash_table_add (seen, next))
        g_ptr_array_add (parents, next);
    }
  orr_session_select_all (self->session, parents);
}

static void
escape (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;

  if (!orr_tree_view_cancel_drag (orr_model_tree_get_view (self->tree)) &&
      !orr_scene_view_cancel_drag (self->scene))
    orr_session_select (self->session, NULL, ORR_NONE);
}

static void
update_history (OrrWindow *self, const char *action, GtkWidget *button, const char *label, const char *plain)
{
  g_autofree char *tooltip = label ? g_strdup_printf ("%s: %s", plain, label) : g_strdup (plain);

  orr_window_enable (self, action, label != NULL);
  orr_set_tooltip (button, tooltip);
}

/* It goes by the last node selected, whatever the size of the selection. An edit says so if the others do not
 * suit it. */
static void
update_actions (OrrWindow *self, OrrChanged what)
{
  OrrDocument *document = orr_window_get_free_document (self);
  const OrrHistory *history = document ? orr_project_get_history (orr_window_get_project (self)) : NULL;
  gboolean may_undo = document && (!history || orr_history_is_live (history));
  gboolean is_viewer = orr_membership_is_read_only (self->membership);
  const OrrNode *node = document ? orr_session_get_selection (self->session) : NULL;
  gboolean is_own = node && node->parent && node->type != &orr_log_type && node->type != &orr_playback_type;
  gboolean is_model = is_own && orr_node_is_model (node);

  if (!(what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_SELECTION | ORR_CHANGED_PLAYER)))
    return;
  if (document && (what & ORR_CHANGED_PROJECT))
    orr_index_prepare (document);
  update_history (self, "undo", self->undo, may_undo ? orr_document_get_undo_label (document) : NULL,
                  _("Undo"));
  update_history (self, "redo", self->redo, may_undo ? orr_document_get_redo_label (document) : NULL,
                  _("Redo"));

  orr_window_enable (self, "paste add-model add-sensor add-beam add-menu", document != NULL);
  orr_window_enable (self, "select-all search-tree expand-all collapse-all", document || is_viewer);
  orr_window_enable (self, "delete", is_own);
  orr_window_enable (self, "select-parent", is_own && node->parent->parent);
  orr_window_enable (self, "cut copy duplicate move-up move-down",
                     is_own && node->type != &orr_coupling_type);
  orr_window_enable (self, "rename", is_own && orr_type_find (node->type, "name") >= 0);
  orr_window_enable (self, "hide", is_own && orr_type_find (node->type, "hidden") >= 0);
  orr_window_enable (self, "group lock collide move-in", is_model);
  orr_window_enable (self, "move-out", is_model && node->parent->parent);
  orr_window_enable (self, "ungroup", is_model && orr_tree_edit_find_home (document, node) == node);
}

/* clang-format off */
static const OrrMenuEntry entries[] = {
  { "edit/1", "win.undo", N_("Undo"), "<Control>z", TRUE },
  { "edit/1", "win.redo", N_("Redo"), "<Control><Shift>z <Control>y", TRUE },
  { "edit/2", "win.cut", N_("Cut"), "<Control>x" },
  { "edit/2", "win.copy", N_("Copy"), "<Control>c" },
  { "edit/2", "win.paste", N_("Paste"), "<Control>v" },
  { "edit/3", "win.duplicate", N_("Duplicate"), "<Control>d" },
  { "edit/3", "win.rename", N_("Rename"), "F2" },
  { "edit/3", "win.delete", N_("Delete"), "Delete" },
  { "edit/4", "win.group", N_("Group"), "<Control>j" },
  { "edit/4", "win.ungroup", N_("Ungroup"), "<Control><Shift>j" },
  { "edit/4", "win.select-parent", N_("Select Parent"), "p" },
  { "edit/4", "win.hide", N_("Hide or Show"), "h" },
  { "edit/4", "win.lock", N_("Lock or Unlock"), "<Control>l" },
  { "edit/4", "win.collide", N_("Turn Collisions On or Off") },
  { N_("edit/5/_Tree"), "win.move-up", N_("Move Up in the Tree"), "<Control>Up" },
  { N_("edit/5/_Tree"), "win.move-down", N_("Move Down in the Tree"), "<Control>Down" },
  { N_("edit/5/_Tree"), "win.move-in", N_("Move into the Model Above"), "<Alt>Right" },
  { N_("edit/5/_Tree"), "win.move-out", N_("Move Out of Its Parent"), "<Alt>Left" },
  { N_("edit/5/_Tree"), "win.expand-all", N_("Expand the Whole Tree") },
  { N_("edit/5/_Tree"), "win.collapse-all", N_("Collapse the Whole Tree") },
  { N_("edit/5/_Tree"), "win.search-tree", N_("Search the Tree"), "<Control>e", TRUE },
  { "edit/6", "win.select-all", N_("Select All"), "<Control>a" },
  { "edit/6", "win.escape", N_("Select Nothing"), "Escape" },
};

static const GActionEntry actions[] = {
  { "undo", undo_or_redo }, { "redo", undo_or_redo },
  { "delete", edit_selection }, { "duplicate", edit_selection },
  { "group", edit_selection }, { "ungroup", edit_selection },
  { "hide", edit_selection }, { "lock", edit_selection }, { "collide", edit_selection },
  { "move-up", edit_selection }, { "move-down", edit_selection },
  { "move-in", edit_selection }, { "move-out", edit_selection },
  { "expand-all", open_all }, { "collapse-all", open_all },
  { "rename", rename_selection }, { "search-tree", search_tree },
  { "select-all", select_all }, { "escape", escape },
  { "select-parent", select_parents },
};
/* clang-format on */

void
orr_window_init_editing (OrrWindow *self)
{
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_window_init_clipboard (self);
  orr_window_init_adding (self);
  orr_window_init_parts (self);
  orr_window_init_components (self);
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
}
