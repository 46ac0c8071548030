#include "orr-window-private.h"

#include <glib/gi18n.h>

/* The centre of the window: the scene, another editor, or both side by side. */

static void
arrange (OrrWindow *self)
{
  g_autoptr (GVariant) name = g_action_group_get_action_state (G_ACTION_GROUP (self), "show-editor");
  g_autoptr (GVariant) beside = g_action_group_get_action_state (G_ACTION_GROUP (self), "beside-scene");
  GtkWidget *editor = gtk_stack_get_child_by_name (self->editors, g_variant_get_string (name, NULL));
  gboolean is_split;

  if (editor)
    gtk_stack_set_visible_child (self->editors, editor);
  gtk_widget_set_visible (GTK_WIDGET (self->editors), editor != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->scene), !editor || g_variant_get_boolean (beside));
  orr_run_status_set_over_editor (self->run_status, editor != NULL);

  /* Left to itself, a paned shares its room by the least that each side needs. */
  g_object_get (self->editor_split, "position-set", &is_split, NULL);
  if (editor && g_variant_get_boolean (beside) && !is_split)
    gtk_paned_set_position (self->editor_split,
                            MAX (gtk_widget_get_width (GTK_WIDGET (self->editor_split)) * 9 / 20, 320));
}

static void
change_state (GSimpleAction *action, GVariant *state, gpointer self)
{
  const char *name = orr_action_is (action, "show-editor") ? g_variant_get_string (state, NULL) : "scene";

  if (!g_str_equal (name, "scene") && !gtk_stack_get_child_by_name (ORR_WINDOW (self)->editors, name))
    return;
  g_simple_action_set_state (action, state);
  arrange (self);
}

static void
add_button (OrrWindow *self, const char *name, const char *title)
{
  gtk_box_append (GTK_BOX (self->editor_buttons),
                  g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", title, "focus-on-click", FALSE,
                                "action-target", g_variant_new_string (name), "action-name",
                                "win.show-editor", NULL));
}

void
orr_window_add_editor (OrrWindow *self, const char *name, const char *title, GtkWidget *editor)
{
  gtk_stack_add_titled (self->editors, editor, name, title);
  add_button (self, name, title);
}

void
orr_window_show_editor (OrrWindow *self, const char *name)
{
  g_action_group_change_action_state (G_ACTION_GROUP (self), "show-editor", g_variant_new_string (name));
}

/* A file's own page is restored once it is read. */
static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  if (!(what & ORR_CHANGED_PROJECT))
    return;
  orr_window_enable (self, "show-editor beside-scene", TRUE);
  orr_window_show_editor (self, "scene");
}

void
orr_window_init_workspace (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "show-editor", NULL, "s", "'scene'", change_state },
                                          { "beside-scene", NULL, NULL, "false", change_state } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_window_enable (self, "show-editor beside-scene", FALSE);
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
  add_button (self, "scene", _("Scene"));
  arrange (self);
}
