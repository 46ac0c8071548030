#include "model/orr-edit.h"
#include "orr-window-private.h"

#include <glib/gi18n.h>

static OrrDocument *
get_document (OrrWindow *self)
{
  return orr_session_get_document (self->session);
}

static const OrrActor *
get_actor (OrrWindow *self)
{
  guint32 index = orr_session_get_selected_actor (self->session);

  return index != ORR_NONE
             ? orr_stage_get_actor (orr_project_get_stage (orr_window_get_project (self)), index)
             : NULL;
}

static void
undo_or_redo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  /* It may tell of what is being taken back. */
  if (ORR_WINDOW (self)->toast)
    adw_toast_dismiss (ORR_WINDOW (self)->toast);
  if (orr_action_is (action, "undo"))
    orr_document_undo (get_document (self));
  else
    orr_document_redo (get_document (self));
  orr_session_changed (ORR_WINDOW (self)->session, ORR_CHANGED_PROPERTIES);
}

/* A model of the log would only be imported again, so it is hidden instead. */
static void
delete_selection (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrNode *node = orr_session_get_selection (self->session);
  guint n_dependents;

  if (orr_node_is_model (node) && get_actor (self)->model != ORR_NONE)
    {
      orr_edit_set (get_document (self), node, "hidden", (OrrDatum){ .integer = TRUE }, FALSE);
      orr_session_notify (self->session, _("“%s” is in the log, so it was hidden rather than deleted"),
                                            orr_node_get (node, "name")->text);
      return;
    }
  orr_session_select (self->session, node->parent->parent ? node->parent : NULL, ORR_NONE);
  if ((n_dependents = orr_edit_remove (get_document (self), node)) > 0)
    orr_session_notify (self->session,
                        ngettext ("Deleted, with %u rule or animation that used it",
                                  "Deleted, with %u rules or animations that used it", n_dependents),
                        n_dependents);
}

static void
reorder (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;

  orr_edit_reorder (get_document (self), orr_session_get_selection (self->session),
                    orr_action_is (action, "move-up") ? -1 : 1);
}

static void
escape (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;

  if (!orr_scene_view_cancel_drag (self->scene))
    orr_session_select (self->session, NULL, ORR_NONE);
}

static void
update_history (OrrWindow *self, const char *action, GtkWidget *button, const char *label, const char *plain)
{
  g_autofree char *tooltip = label ? g_strdup_printf ("%s: %s", plain, label) : g_strdup (plain);

  orr_window_enable (self, action, label != NULL);
  gtk_widget_set_tooltip_text (button, tooltip);
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  OrrDocument *document = orr_window_get_free_document (self);
  const OrrNode *node = document ? orr_session_get_selection (self->session) : NULL;

  if (!(what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_SELECTION)))
    return;
  update_history (self, "undo", self->undo, document ? orr_document_get_undo_label (document) : NULL,
                  _("Undo"));
  update_history (self, "redo", self->redo, document ? orr_document_get_redo_label (document) : NULL,
                  _("Redo"));

  orr_window_enable (self, "delete", node && node->type != &orr_log_type && node->type != &orr_playback_type);
  orr_window_enable (self, "move-up", node && orr_edit_find_neighbor (node, -1));
  orr_window_enable (self, "move-down", node && orr_edit_find_neighbor (node, 1));
}

void
orr_window_init_editing (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "undo", undo_or_redo },       { "redo", undo_or_redo },

    { "delete", delete_selection }, { "move-up", reorder },   { "move-down", reorder }, { "escape", escape },
  };
  static const OrrMenuEntry entries[] = {
    { "edit/1", "win.undo", N_("Undo"), "<Control>z", TRUE },
      { "edit/1", "win.redo", N_("Redo"), "<Control><Shift>z <Control>y", TRUE },
        { "edit/3", "win.delete", N_("Delete"), "Delete" },
          { "edit/5", "win.move-up", N_("Move Up in the List"), "<Control>Up", TRUE },
            { "edit/5", "win.move-down", N_("Move Down in the List"), "<Control>Down", TRUE },
              { "edit/6", "win.escape", N_("Select Nothing"), "Escape" },
            };

  orr_menus_add (entries, G_N_ELEMENTS (entries));

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
}
