#include "base/orr-text.h"
#include "orr-live-link.h"
#include "orr-window-private.h"
#include "project/orr-project-saving.h"

#include <glib/gi18n.h>
#include <stdlib.h>

/* What the window says without being asked: toasts, and bars about the file, the journal and the log. */

/* Another program is taken to have finished writing once the file has been still for this long. */
#define SETTLE_MS 250

void
orr_window_offer (OrrWindow *self, const char *text, const char *label, const char *action)
{
  g_autofree char *excerpt = orr_text_dup_excerpt (orr_span (text), 200);
  g_autofree char *markup = g_markup_escape_text (excerpt, -1);
  AdwToast *toast = adw_toast_new (markup);

  if (self->toast)
    adw_toast_dismiss (self->toast);
  g_set_weak_pointer (&self->toast, toast);
  if (action)
    {
      adw_toast_set_button_label (toast, label);
      adw_toast_set_detailed_action_name (toast, action);
      self->toast_revision = orr_document_get_revision (orr_session_get_document (self->session));
    }
  adw_toast_set_timeout (toast, (action ? 6 : 3) + (guint) strlen (excerpt) / 30);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

static void
on_notice (OrrWindow *self, const char *text)
{
  orr_window_offer (self, text, NULL, NULL);
}

void
orr_window_offer_undo (OrrWindow *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  orr_window_offer (self, text, _("Undo"), "win.undo");
}

/* After another edit, its button would take back that one instead. */
static void
withdraw_undo (OrrWindow *self, OrrChanged what)
{
  if (self->toast && g_strcmp0 (adw_toast_get_action_name (self->toast), "win.undo") == 0 &&
      ((what & ORR_CHANGED_PROJECT) ||
       self->toast_revision != orr_document_get_revision (orr_session_get_document (self->session))))
    adw_toast_dismiss (self->toast);
}

static OrrNotice
judge_log (OrrProject *project, const OrrLiveLink *link)
{
  const OrrReplay *replay = orr_project_get_replay (project);

  if (orr_live_link_get_state (link) == ORR_LIVE_WAITING && !replay->dialect &&
      !orr_live_link_is_for_launch (link))
    return (OrrNotice){ _("Waiting for the simulator to write its first messages.") };
  if (orr_live_link_get_state (link) == ORR_LIVE_WAITING ||
      orr_live_link_get_state (link) == ORR_LIVE_GROWING)
    return (OrrNotice){ 0 };
  if (replay->partial)
    return (OrrNotice){ _("Only part of the log was read."), { { _("Read It All"), "win.reload" } } };
  if (replay->lacks_model)
    return (OrrNotice){ _("No model was found, so initial cell values are unknown."),
                           { { _("Choose Model…"), "win.choose-model" } } };
  if (!replay->dialect && *orr_node_get (orr_project_get_setting (project, &orr_log_type), "path")->text)
    return (OrrNotice){
      _("The scene’s log could not be read, so nothing plays."),
         { { _("Try Again"), "win.reload" }, { _("Locate the Log…"), "win.choose-log" } } };
  return (OrrNotice){ 0 };
}

static void
update_log_notice (OrrWindow *self)
{
  if (orr_window_get_project (self) && !orr_worker_get_title (self->worker))
    orr_notice_bar_set (self->log_notice,
                        judge_log (orr_window_get_project (self), orr_live_link_of (self->session)));
}

/* The bar keeps its text, and so stays dismissed, for as long as the cause is the same. */
static void
update_journal_notice (OrrWindow *self, OrrChanged what)
{
  const GError *error = orr_project_get_journal_error (orr_window_get_project (self));
  g_autofree char *text =
      error ? g_strdup_printf (_("Unsaved changes would not survive a crash. %s."), error->message) : NULL;

  if (error || (what & ORR_CHANGED_PROJECT) || gtk_widget_get_visible (GTK_WIDGET (self->journal_notice)))
    orr_notice_bar_set (self->journal_notice, (OrrNotice){ text, { { _("Save Now"), "win.save" } } });
}

static void
check_file (OrrWindow *self)
{
  OrrProject *project = orr_window_get_project (self);
  gboolean was_modified = orr_project_is_modified (project);
  OrrFileState state = orr_project_check_file (project);
  g_autofree char *name = g_filename_display_basename (orr_project_get_origin (project));
  g_autofree char *changed = g_strdup_printf (_("“%s” has changed on disk."), name);
  g_autofree char *gone =
      g_strdup_printf (_("“%s” was deleted or moved. This window has the only copy."), name);
  const OrrNotice notices[] = {
    [ORR_FILE_SAME] = { 0 },
    [ORR_FILE_CHANGED] = {
        changed, { { _("Reload"), "win.revert" } } },
        [ORR_FILE_GONE] = { gone,
                            { { _("Save As…"), "win.save-as" }, { _("Save It Again"), "win.save" } } },
        };

  orr_notice_bar_set (self->file_notice, notices[state]);
  if (was_modified != orr_project_is_modified (project))
    orr_session_changed (self->session, ORR_CHANGED_PROPERTIES);
}

static gboolean
check_when_still (gpointer self)
{
  ORR_WINDOW (self)->check_source = 0;
  check_file (self);
  return G_SOURCE_REMOVE;
}

static void
check_later (OrrWindow *self)
{
  g_clear_handle_id (&self->check_source, g_source_remove);
  if (orr_window_get_project (self))
    self->check_source = g_timeout_add (SETTLE_MS, check_when_still, self);
}

static void
add_monitor (OrrWindow *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);

  if (!monitor)
    return;
  g_signal_connect_object (monitor, "changed", G_CALLBACK (check_later), self, G_CONNECT_SWAPPED);
  g_ptr_array_add (self->monitors, monitor);
}

void
orr_window_watch_file (OrrWindow *self)
{
  const char *path = orr_project_get_path (orr_window_get_project (self));
  g_autofree char *target = path ? realpath (path, NULL) : NULL;

  g_ptr_array_set_size (self->monitors, 0);
  if (path)
    add_monitor (self, path);
  if (target && !g_str_equal (target, path))
    add_monitor (self, target);
  orr_notice_bar_set (self->file_notice, (OrrNotice){ 0 });
  check_later (self);
}

/* A network folder tells a monitor nothing. */
static void
on_active_changed (OrrWindow *self)
{
  if (gtk_window_is_active (GTK_WINDOW (self)))
    check_later (self);
}

static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  if (what & ORR_CHANGED_PROJECT)
    {
      orr_window_watch_file (self);
      orr_notice_bar_set (self->log_notice, (OrrNotice){ 0 });
    }
  if (what & (ORR_CHANGED_REPLAY | ORR_CHANGED_PLAYER))
    update_log_notice (self);
  if (!(what & ORR_CHANGED_DOCUMENT))
    return;
  withdraw_undo (self, what);
  update_journal_notice (self, what);
}

void
orr_window_init_notices (OrrWindow *self)
{
  self->monitors = g_ptr_array_new_with_free_func (g_object_unref);
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
  g_signal_connect_swapped (self->session, "notice", G_CALLBACK (on_notice), self);
  g_signal_connect_swapped (self->worker, "progress", G_CALLBACK (update_log_notice), self);
  g_signal_connect (self, "notify::is-active", G_CALLBACK (on_active_changed), NULL);
}
