#include "../orr-data.h"
#include "base/orr-path.h"
#include "base/orr-sentence.h"
#include "model/orr-edit.h"
#include "orr-compat.h"
#include "orr-recent.h"
#include "orr-window-world.h"
#include "project/orr-project-ma.h"
#include "project/orr-project-run.h"
#include "world/orr-address-parts.h"

#include <glib/gi18n.h>
#include <unistd.h>

/* Opening, and choosing a log. */

#define DOCUMENT_ACTIONS "reload choose-log choose-model"

static const char *
get_origin (OrrWindow *self)
{
  return orr_window_get_project (self) ? orr_project_get_origin (orr_window_get_project (self)) : NULL;
}

gboolean
orr_is_example (const char *path)
{
  g_autofree char *folder = orr_data_dup_folder ("examples");

  return path && g_str_has_prefix (path, folder) && path[strlen (folder)] == '/';
}

char *
orr_window_suggest_path (OrrWindow *self, const char *suffix)
{
  OrrProject *project = orr_window_get_project (self);
  const char *log = orr_node_get (orr_project_get_setting (project, &orr_log_type), "path")->text;
  g_autofree char *world = orr_origin_dup_name (get_origin (self));
  g_autofree char *at_home =
      g_strconcat (g_get_home_dir (), "/", g_strdelimit (world, "/", '-'), ".world", NULL);
  const char *like = orr_origin_is_on_server (get_origin (self)) || self->seat ? at_home
                     : orr_project_is_untitled (project) && *log               ? log
                                                                               : get_origin (self);
  g_autofree char *own = orr_path_dup_folder (like);
  const char *folder = orr_is_example (like) || access (own, W_OK) != 0 ? g_get_home_dir () : own;
  g_autofree char *stem = orr_path_dup_stem (like);
  g_autofree char *path = g_strconcat (folder, "/", stem, suffix, NULL);
  g_autofree char *other = g_strdup_printf (_("%s copy"), stem);

  /* A name that cannot be written is no suggestion. */
  if (g_file_test (path, G_FILE_TEST_EXISTS) && access (path, W_OK) != 0)
    return g_strconcat (folder, "/", other, suffix, NULL);
  return g_steal_pointer (&path);
}

static void
set_next_path (OrrWindow *self, const char *path)
{
  g_free (self->next_path);
  self->next_path = g_strdup (path);
}

void
orr_window_open (OrrWindow *self, const char *path)
{
  orr_window_leave_document (self, ORR_NEXT_OPEN, path);
}

static void
open_with_log (gpointer self, const char *log)
{
  orr_worker_open (ORR_WINDOW (self)->worker, &(OrrOpening){ ORR_WINDOW (self)->next_path, log });
}

static void
on_log_answer (OrrWindow *self, const char *answer)
{
  g_clear_weak_pointer (&self->question);
  if (g_str_equal (answer, "locate"))
    orr_choose_file (self, _("Locate the Log"), ORR_FILES_LOG, self->next_path, open_with_log);
  else if (g_str_equal (answer, "without"))
    orr_worker_open (self->worker, &(OrrOpening){ self->next_path, .without_log = TRUE });
}

static void
on_log_failed (OrrWindow *self, const GError *error, const char *path)
{
  g_autofree char *body = orr_sentence_from_message (error->message);
  AdwMessageDialog *dialog = orr_make_dialog (self, _("Could Not Open the Scene’s Log"), body);

  set_next_path (self, path);
  adw_message_dialog_add_responses (dialog, "close",
                                    _("_Cancel"), "without",
                                       _("Open _Without It"), "locate", _("_Locate the Log…"), NULL);
  adw_message_dialog_set_default_response (dialog, "locate");
  orr_window_ask (self, dialog, on_log_answer);
}

static void
on_failed (OrrWindow *self, const char *heading, const GError *error, const char *path)
{
  if (!orr_window_show_joining_failure (self, error, path))
    orr_show_error (self, heading, error->message);
}

static void
on_log_picked (OrrWindow *self, GtkListBoxRow *row)
{
  orr_worker_open (self->worker,
                   &(OrrOpening){ self->next_path, .log = g_object_get_data (G_OBJECT (row), "path"),
                                  .model = self->next_path });
  gtk_window_destroy (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (row))));
}

static void
on_run_picked (OrrWindow *self)
{
  g_action_group_activate_action (G_ACTION_GROUP (self), "run", NULL);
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
  dialog =
      orr_make_dialog (self, _("Play a Log?"), ngettext ("This log was run from the model.",
                                                          "These logs were run from the model.", logs->len));
  list = orr_add_dialog_list (dialog);
  gtk_widget_add_css_class (list, "choices");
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
  adw_message_dialog_add_response (dialog, "close", _("Show Only the _Model"));
  if (orr_project_can_run (orr_window_get_project (self)) &&
      !orr_project_has_placeholders (orr_window_get_project (self)))
    {
      adw_message_dialog_add_response (dialog, "run", _("_Run the Model"));
      adw_message_dialog_set_response_appearance (dialog, "run", ADW_RESPONSE_SUGGESTED);
      adw_message_dialog_set_default_response (dialog, "run");
      g_signal_connect_object (dialog, "response::run", G_CALLBACK (on_run_picked), self, G_CONNECT_SWAPPED);
    }
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_opened (OrrWindow *self)
{
  const OrrReplay *replay = orr_project_get_replay (orr_window_get_project (self));

  orr_window_restore_view (self);
  if (!orr_project_is_untitled (orr_window_get_project (self)) && !orr_is_example (get_origin (self)) &&
      !self->seat)
    orr_recent_add (get_origin (self));
  if (replay->counts.skipped > 0)
    orr_session_notify (self->session,
                        ngettext ("%'lu line was skipped; see Problems",
                                  "%'lu lines were skipped; see Problems", replay->counts.skipped),
                        (gulong) replay->counts.skipped);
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
  if (!orr_window_map_table (self, path))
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

char *
orr_dup_example_path (const char *name)
{
  g_autofree char *folder = orr_data_dup_folder ("examples");

  return g_strconcat (folder, "/", name, ".orrery", NULL);
}

static void
open_example (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autofree char *path = orr_dup_example_path (g_variant_get_string (name, NULL));

  orr_window_open (self, path);
}

static void
open_recent (GSimpleAction *action, GVariant *uri, gpointer self)
{
  g_autofree char *path = orr_recent_dup_path (g_variant_get_string (uri, NULL));

  if (path)
    orr_window_open (self, path);
}

static void
new_document (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_window_leave_document (self, ORR_NEXT_NEW, NULL);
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
    { "open-recent", open_recent, "s" },
    { "choose-log", choose_log },
    { "choose-model", choose_model },
    { "reload", reload },
    { "cancel", cancel_work },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_window_enable (self, DOCUMENT_ACTIONS, FALSE);
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
  g_signal_connect_swapped (self->worker, "log-failed", G_CALLBACK (on_log_failed), self);
  g_signal_connect_swapped (self->worker, "failed", G_CALLBACK (on_failed), self);
  g_signal_connect_swapped (self->worker, "logs-found", G_CALLBACK (offer_logs), self);
  g_signal_connect_swapped (self->worker, "opened", G_CALLBACK (on_opened), self);
}
