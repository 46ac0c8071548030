#include "base/orr-error.h"
#include "base/orr-path.h"
#include "model/orr-edit.h"
#include "orr-compat.h"
#include "orr-window-private.h"

#include <glib/gi18n.h>

#define DOCUMENT_ACTIONS                                                                                     \
  "save save-as save-file export export-file reload choose-log choose-model "                                \
  "find-events"

static const char *
get_origin (OrrWindow *self)
{
  return orr_window_get_project (self) ? orr_project_get_origin (orr_window_get_project (self)) : NULL;
}

/* The open file's folder and name, with another extension. */
static char *
suggest_path (OrrWindow *self, const char *suffix)
{
  g_autofree char *folder = g_strcmp0 (get_origin (self), self->example) == 0
                                ? g_strdup (g_get_home_dir ())
                                : orr_path_dup_folder (get_origin (self));
  g_autofree char *stem = orr_path_dup_stem (get_origin (self));

  return g_strconcat (folder, "/", stem, suffix, NULL);
}

static void
set_next_path (OrrWindow *self, const char *path)
{
  g_free (self->next_path);
  self->next_path = g_strdup (path);
}

/* From an idle, since a dialog that is answering still needs its parent. */
static gboolean
destroy_window (gpointer window)
{
  gtk_window_destroy (window);
  return G_SOURCE_REMOVE;
}

/* Does what was waiting on the unsaved changes. */
static void
go_on (OrrWindow *self)
{
  guint next = self->next;

  self->next = ORR_NEXT_NOTHING;
  orr_window_remember_view (self);
  if (next == ORR_NEXT_NEW)
    orr_worker_open_empty (self->worker);
  else if (next == ORR_NEXT_OPEN)
    orr_worker_open (self->worker, self->next_path, NULL, NULL);
  else if (next == ORR_NEXT_CLOSE)
    g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, destroy_window, g_object_ref (self), g_object_unref);
}

static void
save_to (gpointer data, const char *path)
{
  OrrWindow *self = data;
  g_autoptr (GError) error = NULL;

  orr_scene_view_cancel_drag (self->scene);
  if (!orr_project_save (orr_window_get_project (self), path, &error))
    {
      orr_show_error (self, _("Could Not Save"), error->message);
      return;
    }
  orr_session_changed (self->session, ORR_CHANGED_PROPERTIES);
  go_on (self);
}

static void
save (OrrWindow *self, gboolean ask)
{
  g_autofree char *path = g_strdup (orr_project_get_path (orr_window_get_project (self)));
  g_autofree char *suggestion = suggest_path (self, ".orrery");

  if (path && !ask && g_strcmp0 (path, self->example) != 0)
    save_to (self, path);
  else
    orr_choose_target (self, _("Save the Scene"), suggestion, save_to);
}

static void
on_unsaved_response (OrrWindow *self, const char *response)
{
  if (g_str_equal (response, "save"))
    save (self, FALSE);
  else if (g_str_equal (response, "discard"))
    go_on (self);
}

static void
settle_changes (OrrWindow *self, guint next)
{
  g_autofree char *name = get_origin (self) ? g_filename_display_basename (get_origin (self)) : NULL;
  g_autofree char *body =
      name ? g_strdup_printf (_("The scene for “%s” has changes that are not saved."), name) : NULL;
  AdwMessageDialog *dialog;

  self->next = next;
  if (!name || !orr_project_is_modified (orr_window_get_project (self)))
    {
      go_on (self);
      return;
    }
  dialog = orr_make_dialog (self, _("Save Changes?"), body);
  adw_message_dialog_add_responses (dialog, "close",
                                    _("_Cancel"), "discard", _("_Discard"), "save", _("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_unsaved_response), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
orr_window_open (OrrWindow *self, const char *path)
{
  set_next_path (self, path);
  settle_changes (self, ORR_NEXT_OPEN);
}

static gboolean
on_close_request (OrrWindow *self)
{
  settle_changes (self, ORR_NEXT_CLOSE);
  return TRUE;
}

static void
open_with_log (gpointer data, const char *log)
{
  orr_worker_open (ORR_WINDOW (data)->worker, ORR_WINDOW (data)->next_path, log, NULL);
}

static void
locate_log (OrrWindow *self)
{
  orr_choose_file (self, _("Locate the Log"), ORR_FILES_LOG, self->next_path, open_with_log);
}

static void
on_failed (OrrWindow *self, const char *heading, const GError *error, const char *path)
{
  AdwMessageDialog *dialog;

  if (!g_error_matches (error, ORR_ERROR, ORR_ERROR_MISSING_LOG))
    {
      orr_show_error (self, heading, error->message);
      return;
    }
  set_next_path (self, path);
  dialog = orr_make_dialog (self, heading, error->message);
  adw_message_dialog_add_responses (dialog, "close", _("_Cancel"), "locate", _("_Locate the Log…"), NULL);
  adw_message_dialog_set_default_response (dialog, "locate");
  g_signal_connect_object (dialog, "response::locate", G_CALLBACK (locate_log), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_log_picked (OrrWindow *self, GtkListBoxRow *row)
{
  orr_worker_open (self->worker, g_object_get_data (G_OBJECT (row), "path"), NULL, self->next_path);
  gtk_window_destroy (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (row))));
}

static void
offer_logs (OrrWindow *self, const char *model, const GPtrArray *logs)
{
  g_autofree char *folder = orr_path_dup_folder (model);
  GtkWidget *list;
  AdwMessageDialog *dialog;

  /* A saved document chose to have none. */
  if (logs->len == 0 || orr_project_get_path (orr_window_get_project (self)))
    return;
  set_next_path (self, model);
  list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "margin-start", 2,
                       "margin-end", 2, "margin-top", 2, "margin-bottom", 4, NULL);
  gtk_widget_set_css_classes (list, (const char *[]){ "boxed-list", "choices", NULL });
  for (guint i = 0; i < logs->len; i++)
    {
      g_autofree char *relative = orr_path_make_relative (folder, logs->pdata[i]);
      g_autofree char *name = g_filename_display_name (relative);
      GtkWidget *label = orr_make_label (name, NULL);
      GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", label, NULL);

      gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_START);
      g_object_set_data_full (G_OBJECT (row), "path", g_strdup (logs->pdata[i]), g_free);
      gtk_list_box_append (GTK_LIST_BOX (list), row);
    }
  g_signal_connect_object (list, "row-activated", G_CALLBACK (on_log_picked), self, G_CONNECT_SWAPPED);
  dialog =
      orr_make_dialog (self, _("Play a Log?"), ngettext ("This log was run from the model.",
                                                          "These logs were run from the model.", logs->len));
  adw_message_dialog_set_extra_child (
      dialog, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER,
                            "propagate-natural-height", TRUE, "max-content-height", 280, NULL));
  adw_message_dialog_add_response (dialog, "close", _("Show Only the _Model"));
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_opened (OrrWindow *self)
{
  const OrrReplay *replay = orr_project_get_replay (orr_window_get_project (self));

  orr_window_restore_view (self);
  if (replay->counts.skipped > 0)
    orr_session_notify (self->session,
                        ngettext ("%'lu line was skipped; see Problems",
                                  "%'lu lines were skipped; see Problems", replay->counts.skipped),
                        (gulong) replay->counts.skipped);
}

static void
export_to (gpointer data, const char *path)
{
  OrrWindow *self = data;
  OrrCamera camera = orr_scene_view_get_camera (self->scene);

  /* A picture is what the scene view shows, at twice the size. */
  orr_worker_export (self->worker, path,
                     &(OrrExportOptions){
                         .camera = orr_path_has_extension (path, ".png")
                                       ? &camera
                                       : orr_scene_view_get_chosen_camera (self->scene),
                         .width = 2 * gtk_widget_get_width (GTK_WIDGET (self->scene)),
                         .height = 2 * gtk_widget_get_height (GTK_WIDGET (self->scene)),
                         .scale = 2,
                         .filter = orr_event_table_get_query (self->events),
                         .bookkeeping = orr_session_get_player (self->session)->bookkeeping,
                     });
}

static void
set_log_property (OrrWindow *self, const char *name, const char *path)
{
  orr_edit_set (orr_session_get_document (self->session),
                orr_project_get_setting (orr_window_get_project (self), &orr_log_type), name,
                (OrrDatum){ .text = path }, FALSE);
}

static void
use_log (gpointer self, const char *path)
{
  set_log_property (self, "path", path);
}

static void
use_model (gpointer self, const char *path)
{
  set_log_property (self, "model", path);
}

static void
open_path (gpointer self, const char *path)
{
  orr_window_open (self, path);
}

/* Examples are beside the program in a checkout, and in the data folder once installed. */
static void
open_example (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = orr_path_dup_folder (program ? program : ".");
  const char *places[] = { "../../data", "../share/orrery", ORR_DATA_DIR };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *relative =
          g_strconcat (places[i], "/examples/", g_variant_get_string (name, NULL), ".orrery", NULL);
      g_autofree char *path = g_canonicalize_filename (relative, folder);

      if (i + 1 < G_N_ELEMENTS (places) && !g_file_test (path, G_FILE_TEST_EXISTS))
        continue;
      g_free (ORR_WINDOW (self)->example);
      ORR_WINDOW (self)->example = g_strdup (path);
      orr_window_open (self, path);
      return;
    }
}

static void
new_document (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  settle_changes (self, ORR_NEXT_NEW);
}

static void
open_file (GSimpleAction *action, GVariant *path, gpointer self)
{
  if (path)
    orr_window_open (self, g_variant_get_string (path, NULL));
  else
    orr_choose_file (self, _("Open"), ORR_FILES_OPENABLE, get_origin (self), open_path);
}

static void
save_file (GSimpleAction *action, GVariant *path, gpointer self)
{
  ORR_WINDOW (self)->next = ORR_NEXT_NOTHING;
  if (path)
    save_to (self, g_variant_get_string (path, NULL));
  else
    save (self, orr_action_is (action, "save-as"));
}

static void
export_as (GSimpleAction *action, GVariant *suffix, gpointer self)
{
  g_autofree char *suggestion = suggest_path (self, g_variant_get_string (suffix, NULL));

  orr_choose_target (self, _("Export"), suggestion, export_to);
}

static void
export_file (GSimpleAction *action, GVariant *path, gpointer self)
{
  export_to (self, g_variant_get_string (path, NULL));
}

static void
choose_log (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_choose_file (self, _("Choose a Log"), ORR_FILES_LOG, get_origin (self), use_log);
}

static void
choose_model (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_choose_file (self, _("Choose the Log’s Model"), ORR_FILES_MODEL, get_origin (self), use_model);
}

static void
reload (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_worker_reload (ORR_WINDOW (self)->worker);
}

static void
cancel_work (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_worker_cancel (ORR_WINDOW (self)->worker);
}

static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  if (what & ORR_CHANGED_PROJECT)
    orr_window_enable (self, DOCUMENT_ACTIONS, TRUE);
}

void
orr_window_init_files (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "new", new_document },
    { "open", open_file },
    { "open-file", open_file, "s" },
    { "open-example", open_example, "s" },
    { "save", save_file },
    { "save-as", save_file },
    { "save-file", save_file, "s" },
    { "export", export_as, "s" },
    { "export-file", export_file, "s" },
    { "choose-log", choose_log },
    { "choose-model", choose_model },
    { "reload", reload },
    { "cancel", cancel_work },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_window_enable (self, DOCUMENT_ACTIONS, FALSE);
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
  g_signal_connect (self, "close-request", G_CALLBACK (on_close_request), NULL);
  g_signal_connect_swapped (self->worker, "failed", G_CALLBACK (on_failed), self);
  g_signal_connect_swapped (self->worker, "logs-found", G_CALLBACK (offer_logs), self);
  g_signal_connect_swapped (self->worker, "opened", G_CALLBACK (on_opened), self);
}
