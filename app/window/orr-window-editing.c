#include "model/orr-edit.h"
#include "orr-window-private.h"
#include "project/orr-inspect.h"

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

/* What is added is selected, so that the inspector is ready for it. */
static void
add_part (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrNode *selection = orr_session_get_selection (self->session);
  const OrrNode *model = get_actor (self)->node;
  OrrDirection direction;
  g_autofree char *port =
      g_strdup (orr_inspect_suggest_port (orr_project_get_stage (orr_window_get_project (self)),
                                          orr_session_get_selected_actor (self->session), &direction));
  const OrrNode *added;

  if (orr_action_is (action, "add-state"))
    added = orr_edit_add_state (get_document (self), model);
  else if (orr_action_is (action, "add-rule"))
    added = orr_edit_add_rule (get_document (self), model,
                               selection->type == &orr_state_type ? selection : NULL, port, direction);
  else
    added = orr_edit_add_animation (get_document (self), model, port, direction);
  orr_session_select (self->session, added, ORR_NONE);
}

static void
add_camera (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrCamera camera = orr_scene_view_get_camera (self->scene);

  orr_session_select (self->session,
                      orr_edit_add_camera (get_document (self),
                                           (double[]){ camera.target.x, camera.target.y, camera.target.z },
                                           camera.heading, camera.pitch, camera.distance),
                      ORR_NONE);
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
go_to_last_change (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrRow row = orr_inspect_find_last_change (orr_project_get_frame (orr_window_get_project (self)),
                                             orr_session_get_selected_actor (self->session),
                                             orr_session_get_selected_cell (self->session));

  if (row == ORR_NONE)
    {
      orr_session_notify (self->session, "%s", _("This cell has not changed yet"));
      return;
    }
  orr_session_seek_row (self->session, row + 1);
  gtk_stack_set_visible_child (self->bottom, GTK_WIDGET (self->events));
}

static void
update_history (OrrWindow *self, const char *action, GtkWidget *button, const char *label, const char *plain)
{
  g_autofree char *tooltip = label ? g_strdup_printf ("%s: %s", plain, label) : g_strdup (plain);

  orr_window_enable (self, action, label != NULL);
  gtk_widget_set_tooltip_text (button, tooltip);
}

/* Nothing else may edit while a drag holds a transaction open. */
static void
update_actions (OrrWindow *self, OrrChanged what)
{
  OrrDocument *document =
      get_document (self) && !orr_document_is_editing (get_document (self)) ? get_document (self) : NULL;
  const OrrNode *node = document ? orr_session_get_selection (self->session) : NULL;

  if (!(what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_SELECTION)))
    return;
  update_history (self, "undo", self->undo, document ? orr_document_get_undo_label (document) : NULL,
                  _("Undo"));
  update_history (self, "redo", self->redo, document ? orr_document_get_redo_label (document) : NULL,
                  _("Redo"));
  orr_window_enable (self, "add-camera", document != NULL);
  orr_window_enable (self, "add-state add-rule add-animation", node && get_actor (self));
  orr_window_enable (self, "delete", node && node->type != &orr_log_type && node->type != &orr_playback_type);
  orr_window_enable (self, "move-up", node && orr_edit_find_neighbor (node, -1));
  orr_window_enable (self, "move-down", node && orr_edit_find_neighbor (node, 1));
  orr_window_enable (self, "last-change", node && orr_session_get_selected_cell (self->session) != ORR_NONE);
}

void
orr_window_init_editing (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "undo", undo_or_redo },
    { "redo", undo_or_redo },
    { "add-state", add_part },
    { "add-rule", add_part },
    { "add-animation", add_part },
    { "add-camera", add_camera },
    { "delete", delete_selection },
    { "move-up", reorder },
    { "move-down", reorder },
    { "escape", escape },
    { "last-change", go_to_last_change },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
}
