#include "base/orr-error.h"
#include "base/orr-sentence.h"
#include "formats/bundle/orr-bundle.h"
#include "orr-compat.h"
#include "orr-recent.h"
#include "orr-window-world.h"
#include "project/orr-project-bundle.h"
#include "project/orr-project-saving.h"
#include "project/orr-project-whole.h"
#include "world/orr-address-parts.h"
#include "world/orr-replica-area.h"

#include <glib/gi18n.h>

/* Saving, and what must wait for unsaved changes to be settled. */

#define RETRY_MS 30

/* How long a world is given to take the last edits, and to hear that this client has left. */
#define PATIENCE (2 * G_TIME_SPAN_SECOND)

static void save_to (gpointer data, const char *path);

static char *
dup_name (OrrWindow *self)
{
  return orr_origin_dup_name (orr_project_get_origin (orr_window_get_project (self)));
}

/* A field gives its text to the document when it loses the focus. */
static void
commit_typing (OrrWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  g_autoptr (GtkWidget) field = GTK_IS_TEXT (focus) || GTK_IS_TEXT_VIEW (focus) ? g_object_ref (focus) : NULL;

  if (!field)
    return;
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  if (gtk_widget_get_mapped (field))
    gtk_window_set_focus (GTK_WINDOW (self), field);
}

/* The program must outlast its farewell, so the last window waits for that, out of sight. */
static void
leave_world_for_good (OrrWindow *self)
{
  gboolean is_last = !gtk_application_get_windows (gtk_window_get_application (GTK_WINDOW (self)))->next;

  gtk_widget_hide (GTK_WIDGET (self));
  gdk_display_flush (gtk_widget_get_display (GTK_WIDGET (self)));
  orr_membership_leave (self->membership, is_last ? PATIENCE : 0);
  orr_session_flush (self->session);
}

/* From an idle, since a dialog that is answering still needs its parent. It comes before drawing, which never
 * lets up while a slow computer plays. */
static gboolean
destroy_window (gpointer self)
{
  if (orr_window_get_project (self))
    orr_project_discard_journal (orr_window_get_project (self));
  if (orr_window_get_replica (self))
    leave_world_for_good (self);
  gtk_window_destroy (self);
  return G_SOURCE_REMOVE;
}

/* Does what was waiting. */
static void
go_on (OrrWindow *self)
{
  OrrNext next = self->next;

  self->next = ORR_NEXT_NOTHING;
  orr_window_remember_view (self);
  if (next == ORR_NEXT_NEW)
    orr_worker_open_empty (self->worker);
  else if (next == ORR_NEXT_JOIN || (next == ORR_NEXT_OPEN && orr_address_is_world (self->next_path)))
    orr_window_join (self, self->next_path, NULL);
  else if (next == ORR_NEXT_REJOIN)
    orr_window_rejoin (self);
  else if (next == ORR_NEXT_OPEN || next == ORR_NEXT_RECOVER)
    orr_worker_open (self->worker, &(OrrOpening){ self->next_path, .is_journal = next == ORR_NEXT_RECOVER });
  else if (next == ORR_NEXT_CLOSE)
    {
      if (!self->is_demo)
        orr_window_remember_layout (self);
      g_idle_add_full (G_PRIORITY_HIGH_IDLE, destroy_window, g_object_ref (self), g_object_unref);
    }
}

void
orr_window_ask (OrrWindow *self, AdwMessageDialog *dialog, OrrAnswerHandler handler)
{
  if (self->question)
    gtk_window_destroy (GTK_WINDOW (self->question));
  g_set_weak_pointer (&self->question, dialog);
  g_signal_connect_object (dialog, "response", G_CALLBACK (handler), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
save_as (OrrWindow *self)
{
  g_autofree char *suggestion = orr_window_suggest_path (
      self, orr_project_is_bundle (orr_window_get_project (self)) ? ORR_BUNDLE_EXTENSION : ".orrery");

  orr_choose_target (self, orr_window_get_replica (self) ? _("Save a Copy")
                                                         : _("Save the Scene"), suggestion, save_to);
}

static void
save (OrrWindow *self)
{
  const char *path = orr_project_get_path (orr_window_get_project (self));

  if (path && !orr_is_example (path))
    save_to (self, path);
  else if (orr_window_get_replica (self))
    orr_window_offer (self, _("A world keeps each change as you make it."), _("Save a Copy…"),
                                                                                "win.save-as");
  else
    save_as (self);
}

static void write_file (OrrWindow *self);

static void
on_answer (OrrWindow *self, const char *answer)
{
  g_clear_weak_pointer (&self->question);
  if (g_str_equal (answer, "save"))
    save (self);
  else if (g_str_equal (answer, "save-as"))
    save_as (self);
  else if (g_str_equal (answer, "replace"))
    write_file (self);
  else if (g_str_equal (answer, "discard"))
    go_on (self);
  else
    self->next = ORR_NEXT_NOTHING;
}

/* Besides Cancel, it has @risky and @safe: each a response and its label, or NULL. */
static void
ask (OrrWindow *self, const char *heading, const char *body, const OrrChoice *risky, const OrrChoice *safe)
{
  AdwMessageDialog *dialog = orr_make_dialog (self, heading, body);

  adw_message_dialog_add_response (dialog, "close", _("_Cancel"));
  if (risky)
    {
      adw_message_dialog_add_response (dialog, risky->name, risky->label);
      adw_message_dialog_set_response_appearance (dialog, risky->name, ADW_RESPONSE_DESTRUCTIVE);
    }
  if (safe)
    {
      adw_message_dialog_add_response (dialog, safe->name, safe->label);
      adw_message_dialog_set_response_appearance (dialog, safe->name, ADW_RESPONSE_SUGGESTED);
    }
  adw_message_dialog_set_default_response (dialog, safe ? safe->name : "close");
  orr_window_ask (self, dialog, on_answer);
}

static void settle (OrrWindow *self);

static gboolean
settle_again (gpointer self)
{
  ORR_WINDOW (self)->save_source = 0;
  settle (self);
  return G_SOURCE_REMOVE;
}

static void
settle_unsent (OrrWindow *self, OrrReplica *replica)
{
  if (orr_replica_get_state (replica, NULL) <= ORR_REPLICA_ONLINE &&
      g_get_monotonic_time () < self->sending_deadline)
    {
      orr_replica_resync (replica);
      self->save_source = g_timeout_add (RETRY_MS, settle_again, self);
    }
  else if (orr_replica_keeps_unsent (replica))
    ask (
        self,
        _("Leave with Unsent Edits?"),
           _("Some of your edits have not reached the world. They are kept on this computer, and will be sent when you next join it."),
              NULL, &(OrrChoice){ "discard", _("_Leave") });
  else
    ask (self, _("Leave with Unsent Edits?"),
                  _("Some of your edits have not reached the world, and will be lost if you leave it now."),
                     &(OrrChoice){ "discard", _("_Leave") }, &(OrrChoice){ "save-as", _("_Save a Copy…") });
}

static void
settle (OrrWindow *self)
{
  OrrReplica *replica = orr_window_get_replica (self);
  OrrProject *project = orr_window_get_project (self);
  g_autofree char *name = project ? dup_name (self) : NULL;
  g_autofree char *body = NULL;

  /* The end of a save comes back here. */
  if (project && (self->save_source || orr_project_is_saving (project)))
    return;
  if (replica && self->next != ORR_NEXT_NOTHING && orr_replica_has_unsent (replica))
    {
      settle_unsent (self, replica);
      return;
    }
  if (project && self->next != ORR_NEXT_NOTHING)
    orr_project_check_file (project);
  if (!project || self->next == ORR_NEXT_NOTHING || !orr_project_is_modified (project))
    {
      go_on (self);
      return;
    }
  body = g_strdup_printf (_("“%s” has changes that are not saved. They will be lost if you discard them."),
                             name);
  ask (self, _("Save Changes?"), body,
                &(OrrChoice){ "discard", _("_Discard") }, &(OrrChoice){ "save", _("_Save") });
}

static void
set_next (OrrWindow *self, OrrNext next, const char *path)
{
  char *copy = g_strdup (path);

  commit_typing (self);
  if (orr_window_get_project (self) && orr_document_is_editing (orr_session_get_document (self->session)))
    g_action_group_activate_action (G_ACTION_GROUP (self), "escape", NULL);
  self->sending_deadline = g_get_monotonic_time () + PATIENCE;
  self->next = next;
  g_free (self->next_path);
  self->next_path = copy;
}

void
orr_window_leave_document (OrrWindow *self, OrrNext next, const char *path)
{
  set_next (self, next, path);
  settle (self);
}

static void
report (OrrWindow *self, const GError *error)
{
  g_autofree char *cause = error ? orr_sentence_from_message (error->message) : NULL;
  g_autofree char *body = error
      ? g_strdup_printf ("%s\n\n%s", cause, _("Your work is still here, and no file was changed.")) : NULL;

  orr_session_changed (self->session, ORR_CHANGED_PROPERTIES);
  if (!error && orr_window_get_replica (self))
    {
      orr_recent_add (self->save_path);
      orr_session_notify (self->session, "%s", _("Saved a copy. You are still in the world."));
      go_on (self);
    }
  else if (!error)
    {
      orr_recent_add (orr_project_get_path (orr_window_get_project (self)));
      orr_window_watch_file (self);
      settle (self);
    }
  else if (g_error_matches (error, ORR_ERROR, ORR_ERROR_CANCELLED))
    self->next = ORR_NEXT_NOTHING;
  else
    ask (self, _("Could Not Save"), body, NULL, &(OrrChoice){ "save-as", _("Save _As…") });
}

static void
run_saving (gpointer saving, OrrJob *job, GError **error)
{
  orr_saving_run (saving, job);
}

static void
finish_saving (gpointer self, gpointer saving, const GError *unused)
{
  g_autoptr (GError) error = NULL;

  orr_saving_finish (saving, orr_window_get_project (self), &error);
  report (self, error);
}

typedef struct
{
  OrrProject *project;
  char *path;
} Copy;

static void
write_copy (gpointer data, OrrJob *job, GError **error)
{
  Copy *copy = data;

  if (orr_project_make_whole (copy->project, job, error))
    orr_project_save (copy->project, copy->path, error);
}

static void
finish_copy (gpointer self, gpointer copy, const GError *error)
{
  report (self, error);
}

static void
copy_free (gpointer data)
{
  Copy *copy = data;

  orr_project_free (copy->project);
  g_free (copy->path);
  g_free (copy);
}

static void
save_copy (OrrWindow *self, const char *title)
{
  Copy copy = { orr_project_copy (orr_window_get_project (self)), g_strdup (self->save_path) };

  orr_worker_run (self->worker, title,
                  &(OrrChore){ write_copy, finish_copy, self, g_memdup2 (&copy, sizeof copy), copy_free });
}

static gboolean
retry_writing (gpointer self)
{
  ORR_WINDOW (self)->save_source = 0;
  write_file (self);
  return G_SOURCE_REMOVE;
}

/* It waits for a drag to end, and for an earlier save. */
static void
write_file (OrrWindow *self)
{
  OrrProject *project = orr_window_get_project (self);
  g_autofree char *name = g_filename_display_basename (self->save_path);
  g_autofree char *title = g_strdup_printf (_("Saving %s"), name);
  g_autoptr (GError) error = NULL;

  g_clear_handle_id (&self->save_source, g_source_remove);
  if (orr_document_is_editing (orr_project_get_document (project)) || orr_project_is_saving (project))
    self->save_source = g_timeout_add (RETRY_MS, retry_writing, self);
  else if (orr_window_get_replica (self))
    save_copy (self, title);
  else if (orr_project_is_slow_to_save (project) || orr_project_is_bundle (project) ||
           orr_bundle_sniff (self->save_path))
    orr_worker_run (
        self->worker, title,
        &(OrrChore){ run_saving, finish_saving, self, orr_saving_begin (project, self->save_path) });
  else
    {
      orr_project_save (project, self->save_path, &error);
      report (self, error);
    }
}

static void
save_to (gpointer data, const char *path)
{
  OrrWindow *self = data;
  OrrProject *project = orr_window_get_project (self);
  g_autofree char *name = dup_name (self);
  g_autofree char *body = g_strdup_printf (_("Something else has changed “%s” since it was opened here. Replacing it loses those changes."), name);

  g_free (self->save_path);
  self->save_path = g_canonicalize_filename (path, NULL);
  if (g_strcmp0 (self->save_path, orr_project_get_path (project)) == 0 &&
      orr_project_check_file (project) == ORR_FILE_CHANGED)
    ask (self, _("Replace the Changed File?"), body,
                  &(OrrChoice){ "replace", _("_Replace") }, &(OrrChoice){ "save-as", _("Save _As…") });
  else
    write_file (self);
}

static void
save_file (GSimpleAction *action, GVariant *path, gpointer self)
{
  ORR_WINDOW (self)->next = ORR_NEXT_NOTHING;
  commit_typing (self);
  if (path)
    save_to (self, g_variant_get_string (path, NULL));
  else if (orr_action_is (action, "save-as"))
    save_as (self);
  else
    save (self);
}

static void
revert (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrProject *project = orr_window_get_project (self);
  g_autofree char *name = dup_name (self);
  g_autofree char *body =
      g_strdup_printf (_("The changes made here since “%s” was last saved will be lost."), name);

  set_next (self, ORR_NEXT_OPEN, orr_project_get_path (project));
  if (orr_project_is_modified (project) && !orr_project_is_saving (project))
    ask (self, _("Discard Changes and Reload?"), body, &(OrrChoice){ "discard", _("_Reload") }, NULL);
  else
    settle (self);
}

static gboolean
on_close_request (OrrWindow *self)
{
  orr_window_leave_document (self, ORR_NEXT_CLOSE, NULL);
  return TRUE;
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  OrrProject *project = orr_window_get_project (self);

  /* A save that was waiting was for the document before. */
  if (what & ORR_CHANGED_PROJECT)
    g_clear_handle_id (&self->save_source, g_source_remove);
  if (!(what & ORR_CHANGED_PROPERTIES))
    return;
  orr_window_enable (self, "save save-as save-file", project != NULL);
  orr_window_enable (self, "revert", project && orr_project_get_path (project));
}

void
orr_window_init_saving (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "save", save_file },
    { "save-as", save_file },
    { "save-file", save_file, "s" },
    { "revert", revert },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
  g_signal_connect (self, "close-request", G_CALLBACK (on_close_request), NULL);
}
