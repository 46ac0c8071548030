#include "base/orr-path.h"
#include "orr-window-editing.h"

#include <glib/gi18n.h>

static void
copy_or_cut (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  g_autoptr (GPtrArray) nodes = orr_session_list_selection (self->session);
  g_auto (OrrTreeEdit) edit = { NULL };
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;

  if (!orr_window_get_free_document (self))
    return;
  edit = orr_project_start_tree_edit (orr_window_get_project (self));
  text = (orr_action_is (action, "cut") ? orr_tree_edit_cut : orr_tree_edit_copy) (&edit, nodes, &error);
  if (text)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
  orr_window_finish_edit (self, &edit, error);
}

static void
paste_text (OrrWindow *self, const char *text)
{
  OrrProject *project = orr_window_get_project (self);
  const char *origin = orr_project_get_origin (project);
  g_autofree char *folder = origin ? orr_path_dup_folder (origin) : g_get_current_dir ();
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (project);
  g_autoptr (GError) error = NULL;

  orr_tree_edit_paste (&edit, text, folder, orr_session_get_selection (self->session),
                       orr_session_get_subject (self->session), &error);
  orr_window_finish_edit (self, &edit, error);
}

/* Another program may take its time to answer, and the window may have closed by then. */
static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (OrrWindow) self = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (orr_window_get_project (self) && orr_window_get_free_document (self))
    paste_text (self, text ? text : "");
}

static void
paste (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (self), NULL, on_clipboard_read,
                                 g_object_ref (self));
}

void
orr_window_init_clipboard (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "cut", copy_or_cut },
                                          { "copy", copy_or_cut },
                                          { "paste", paste } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}
