#include "formats/video/orr-stills.h"
#include "orr-compat.h"
#include "orr-export-dialog.h"
#include "orr-export-notes.h"
#include "orr-window-world.h"
#include "scene/orr-follow.h"
#include "scene/orr-stance.h"

#include <glib/gi18n.h>

/* Exporting, through the dialog or straight to a file. */

#define ACTIONS "export export-file export-dialog export-like export-diagram"

/* Of a picture, to the scene view. */
#define SCALE 2

/* A scene view that has never been shown has no size. */
static void
measure_view (OrrWindow *self, OrrExportOptions *options)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self->scene)),
      height = gtk_widget_get_height (GTK_WIDGET (self->scene));

  options->width = SCALE * (width > 0 && height > 0 ? width : 800);
  options->height = SCALE * (width > 0 && height > 0 ? height : 450);
  options->scale = SCALE;
}

/* A picture of the scene view with all that it draws over the scene, and the events that the table lists. */
static OrrExportOrder *
describe_view (OrrWindow *self)
{
  const OrrFrame *frame = orr_project_get_frame (orr_window_get_project (self));
  OrrGauges *gauges = orr_scene_view_get_gauges (self->scene);
  const OrrTreeLevel *level = orr_gauges_get_tree_level (gauges);
  g_auto (GStrv) measured = orr_gauges_dup_measured (gauges);
  g_autofree char *tree =
      level ? orr_frame_dup_path (frame, orr_session_get_selected_actor (self->session)) : NULL;
  OrrScrutiny scrutiny = orr_scene_view_get_scrutiny (self->scene);
  const OrrNode *culler = orr_document_lookup (orr_session_get_document (self->session), scrutiny.camera);
  OrrCamera camera = orr_scene_view_get_camera (self->scene);
  OrrCamera culling_camera = culler ? orr_camera_from_frame (frame, culler) : camera;
  OrrExportOptions options = { .camera = &camera,
                               .culling = scrutiny.culling,
                               .shown = scrutiny.shown,
                               .culling_camera = culler ? &culling_camera : NULL,
                               .culling_view = scrutiny.is_frozen ? &scrutiny.frozen : NULL,
                               .measured = (const char *const *) measured,
                               .tree = tree,
                               .tree_level = level ? level->level : 0,
                               .filter = orr_event_table_get_query (self->events),
                               .bookkeeping = orr_session_get_player (self->session)->bookkeeping };
  OrrExportOrder *order;

  measure_view (self, &options);
  order = orr_export_order_new (&options);
  order->dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  return order;
}

static void
export_view (gpointer data, const char *path)
{
  OrrWindow *self = data;
  const OrrExportFormat *format = orr_export_find_format (path);
  g_autoptr (OrrExportOrder) order = describe_view (self);

  /* What has another shape than the view frames the scene for itself. */
  if (format && !(format->takes & ORR_EXPORT_SIZE) && !orr_scene_view_get_chosen_camera (self->scene))
    order->options.camera = NULL;
  orr_worker_export (self->worker, path, order);
}

static void
export_from_dialog (GtkWindow *dialog, const char *path)
{
  OrrWindow *self = ORR_WINDOW (gtk_window_get_transient_for (dialog));

  if (!self ||
      !orr_worker_export (self->worker, path, orr_export_dialog_get_order (ORR_EXPORT_DIALOG (dialog))))
    return;
  gtk_window_destroy (dialog);

  /* The focus was on its way from the file chooser to the dialog. */
  gtk_window_present (GTK_WINDOW (self));
}

static void
on_replace_answer (AdwMessageDialog *question, const char *answer, GtkWindow *dialog)
{
  if (g_str_equal (answer, "replace"))
    export_from_dialog (dialog, g_object_get_data (G_OBJECT (question), "path"));
}

static gboolean
is_sequence (const OrrExportOrder *order)
{
  return order->options.limited && g_strcmp0 (order->options.format, ".png") == 0;
}

/* The file chooser knows nothing of the numbered files that a sequence would replace. */
static void
on_target_chosen (gpointer dialog, const char *path)
{
  const OrrExportOrder *order = orr_export_dialog_get_order (dialog);
  guint64 n_frames =
      is_sequence (order) ? orr_export_form_count_frames (orr_export_dialog_get_form (dialog), order) : 0;
  g_autofree char *first = n_frames > 0 ? orr_stills_dup_path (path, 0, n_frames) : NULL;
  g_autofree char *name = first ? g_filename_display_basename (first) : NULL;
  AdwMessageDialog *question;

  if (!first || !g_file_test (first, G_FILE_TEST_EXISTS))
    {
      export_from_dialog (dialog, path);
      return;
    }
  question = orr_make_dialog (dialog, _("Replace the Sequence?"), NULL);
  adw_message_dialog_format_body (question, _("“%s” and the pictures that follow it will be replaced."),
                                               name);
  adw_message_dialog_add_responses (question, "close", _("_Cancel"), "replace", _("_Replace"), NULL);
  adw_message_dialog_set_response_appearance (question, "replace", ADW_RESPONSE_DESTRUCTIVE);
  g_object_set_data_full (G_OBJECT (question), "path", g_strdup (path), g_free);
  g_signal_connect_object (question, "response", G_CALLBACK (on_replace_answer), dialog, 0);
  gtk_window_present (GTK_WINDOW (question));
}

/* In the folder that this document was last exported to. */
static char *
suggest_target (OrrWindow *self, const char *suffix)
{
  g_autofree char *path = orr_window_suggest_path (self, suffix);
  g_autofree char *name = g_path_get_basename (path);

  return self->export_folder ? g_build_filename (self->export_folder, name, NULL) : g_steal_pointer (&path);
}

static void
on_accepted (OrrWindow *self, OrrExportDialog *dialog)
{
  g_autofree char *suffix = orr_export_form_dup_suffix (orr_export_dialog_get_form (dialog));
  g_autofree char *suggestion = suggest_target (self, suffix);

  orr_choose_target (dialog, _("Export To"), suggestion, on_target_chosen);
}

static void
show_busy (OrrExportDialog *dialog, OrrWorker *worker)
{
  orr_export_dialog_set_busy (dialog, orr_worker_get_hindrance (worker));
}

static void
close_dialog (OrrWindow *self)
{
  if (self->export_dialog)
    gtk_window_destroy (self->export_dialog);
  g_clear_weak_pointer (&self->export_dialog);
}

static void
open_dialog (OrrWindow *self, const char *extension, OrrChartKind diagram)
{
  const OrrPlayer *player = orr_session_get_player (self->session);
  g_autoptr (OrrExportOrder) view = describe_view (self);
  OrrExportContext context = { .view = view,
                               .is_framing = !orr_scene_view_get_chosen_camera (self->scene),
                               .tied_camera = orr_scene_view_get_tied_camera (self->scene),
                               .from = player->looping ? player->loop_start : 0,
                               .until = player->looping ? player->loop_end : 0,
                               .selected = orr_session_get_subject (self->session),
                               .diagram = diagram };
  OrrExportDialog *dialog;

  /* What is exported is then what the dialog was opened on. A world can give any moment again, and stopping
   * would release its models. */
  if (!orr_window_get_replica (self) && g_action_group_get_action_enabled (G_ACTION_GROUP (self), "pause"))
    g_action_group_activate_action (G_ACTION_GROUP (self), "pause", NULL);
  close_dialog (self);
  dialog = orr_export_dialog_new (GTK_WINDOW (self), orr_window_get_project (self), &context, extension);
  g_set_weak_pointer (&self->export_dialog, GTK_WINDOW (dialog));
  g_signal_connect_object (dialog, "accepted", G_CALLBACK (on_accepted), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->worker, "progress", G_CALLBACK (show_busy), dialog, G_CONNECT_SWAPPED);
  show_busy (dialog, self->worker);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* The page of a diagram that is open is the likeliest to be wanted. */
static OrrChartKind
find_shown_diagram (OrrWindow *self)
{
  const char *editor = gtk_widget_get_visible (GTK_WIDGET (self->editors))
                           ? gtk_stack_get_visible_child_name (self->editors)
                           : NULL;

  return g_strcmp0 (editor, "machine") == 0     ? ORR_CHART_MACHINE
         : g_strcmp0 (editor, "couplings") == 0 ? ORR_CHART_COUPLINGS
                                                : ORR_CHART_ANY;
}

static void
export_dialog (GSimpleAction *action, GVariant *extension, gpointer self)
{
  open_dialog (self, extension ? g_variant_get_string (extension, NULL) : NULL, find_shown_diagram (self));
}

static void
export_diagram (GSimpleAction *action, GVariant *name, gpointer self)
{
  const char *kind = g_variant_get_string (name, NULL);

  open_dialog (self, ".svg",
               g_str_equal (kind, "machine")     ? ORR_CHART_MACHINE
               : g_str_equal (kind, "couplings") ? ORR_CHART_COUPLINGS
                                                 : ORR_CHART_SEQUENCE);
}

static void
export_as (GSimpleAction *action, GVariant *suffix, gpointer self)
{
  g_autofree char *suggestion = suggest_target (self, g_variant_get_string (suffix, NULL));

  orr_choose_target (self, _("Export"), suggestion, export_view);
}

static void
export_file (GSimpleAction *action, GVariant *path, gpointer self)
{
  export_view (self, g_variant_get_string (path, NULL));
}

static void
close_notes (OrrWindow *self)
{
  if (self->export_notes && gtk_widget_get_parent (self->export_notes))
    orr_export_notes_close (self->export_notes);
  g_clear_weak_pointer (&self->export_notes);
}

static void
on_exported (OrrWindow *self, const char *path, const OrrExportOrder *order)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *keys = orr_export_report_describe (&order->report);
  g_autofree char *heading =
      keys ? g_strdup_printf (_("Exported %s: %s"), name, keys)
           : g_strdup_printf (is_sequence (order) ? _("Exported %s as numbered pictures")
                                                  : _("Exported %s"), name);
  g_auto (GStrv) lines = orr_losses_describe (order->options.losses);

  g_free (self->export_folder);
  self->export_folder = g_path_get_dirname (path);
  close_notes (self);
  if (!lines[0])
    {
      orr_session_notify (self->session, "%s", heading);
      return;
    }
  g_set_weak_pointer (&self->export_notes, orr_export_notes_new (heading, (const char *const *) lines));
  gtk_overlay_add_overlay (GTK_OVERLAY (gtk_widget_get_parent (self->progress)), self->export_notes);
}

/* The notes are where the progress bar is. */
static void
on_progress (OrrWindow *self)
{
  if (orr_worker_is_exporting (self->worker))
    close_notes (self);
}

static void
on_close_answer (OrrWindow *self, const char *answer)
{
  g_clear_weak_pointer (&self->question);
  if (g_str_equal (answer, "stop"))
    orr_window_leave_document (self, ORR_NEXT_CLOSE, NULL);
}

static gboolean
on_close_request (OrrWindow *self)
{
  AdwMessageDialog *dialog;

  if (!orr_worker_is_exporting (self->worker))
    return FALSE;
  dialog =
      orr_make_dialog (self, _("Stop the Export?"), _("If the window is closed now, nothing is written."));
  adw_message_dialog_add_responses (dialog, "close",
                                    _("_Keep Exporting"), "stop", _("_Stop and Close"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "stop", ADW_RESPONSE_DESTRUCTIVE);
  orr_window_ask (self, dialog, on_close_answer);
  return TRUE;
}

static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  if (!(what & ORR_CHANGED_PROJECT))
    return;
  orr_window_enable (self, ACTIONS, TRUE);
  g_clear_pointer (&self->export_folder, g_free);
  close_dialog (self);
  close_notes (self);
}

void
orr_window_init_exporting (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "export-dialog", export_dialog },        { "export-like", export_dialog, "s" },
    { "export-diagram", export_diagram, "s" }, { "export", export_as, "s" },
    { "export-file", export_file, "s" },
  };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { "export/0", "win.export-dialog", N_("Export…"), "<Control><Shift>e", TRUE },
    { "export/1", "win.export-like('.png')", N_("Picture as PNG…") },
    { "export/1", "win.export-like('.mp4')", N_("Video as MP4 or WebM…") },
    { "export/1", "win.export-like('.glb')", N_("Scene as glTF or X3D…") },
    { "export/1", "win.export-like('.svg')", N_("Diagram as SVG or PDF…") },
    { "export/1", "win.export-like('.scxml')", N_("Machines as SCXML…") },
    { "export/2", "win.export-like('.csv')", N_("Events as CSV…") },
    { "export/3", "win.export-like('.orrpack')", N_("Document and Its Files as a Bundle…") },
    { "machine/9", "win.export-diagram::machine", N_("Export the Machine…") },
    { "couplings/9", "win.export-diagram::couplings", N_("Export the Couplings…") },
    { "export/1", "win.export-diagram::sequence", N_("Sequence Diagram as SVG or PDF…") },
  };
  /* clang-format on */

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_window_enable (self, ACTIONS, FALSE);
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
  g_signal_connect_swapped (self->worker, "exported", G_CALLBACK (on_exported), self);
  g_signal_connect_swapped (self->worker, "progress", G_CALLBACK (on_progress), self);
  g_signal_connect (self, "close-request", G_CALLBACK (on_close_request), NULL);
}
