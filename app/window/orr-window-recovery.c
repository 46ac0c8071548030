#include "base/orr-sentence.h"
#include "orr-compat.h"
#include "orr-file-rows.h"
#include "orr-window-private.h"

#include <glib/gi18n.h>
#include <stdlib.h>

/* Offers the journals that an earlier run left behind. */

static GPtrArray *
list_journals (void)
{
  g_autofree char *folder = orr_journal_dup_folder ();

  return orr_journal_list (folder);
}

static char *
dup_journal_path (GVariant *name)
{
  g_autofree char *folder = orr_journal_dup_folder ();
  g_autofree char *base = g_path_get_basename (g_variant_get_string (name, NULL));

  return g_build_filename (folder, base, NULL);
}

static gboolean
is_for (const OrrLeftJournal *journal, const OrrProject *project)
{
  g_autofree char *kept = realpath (journal->head.origin, NULL);
  g_autofree char *open = realpath (orr_project_get_origin (project), NULL);

  return journal->head.home != ORR_HOME_NONE && kept && g_strcmp0 (kept, open) == 0;
}

static void
offer_journal (OrrWindow *self, const OrrLeftJournal *journal)
{
  g_autofree char *name = g_filename_display_basename (journal->head.origin);
  g_autofree char *moment = orr_describe_moment (journal->time);
  g_autofree char *text =
      g_strdup_printf (_("Orrery stopped with unsaved changes to “%s”, last edited %s."), name, moment);
  g_autofree char *discard = orr_journal_dup_action (journal, "win.discard-journal");
  g_autofree char *recover = orr_journal_dup_action (journal, "win.recover");

  orr_notice_bar_set (self->recovery_notice,
                      (OrrNotice){ text, { { _("Discard…"), discard }, { _("Recover"), recover } } });
}

/* The journal of the open file comes first. One of another is offered only to someone who has not seen the
 * welcome page. */
static void
update_offers (OrrWindow *self)
{
  g_autoptr (GPtrArray) journals = list_journals ();
  OrrProject *project = orr_window_get_project (self);
  const OrrLeftJournal *offered = self->skipped_welcome && journals->len > 0 ? journals->pdata[0] : NULL;

  orr_window_enable (self, "list-journals", journals->len > 0);
  if (!project)
    {
      orr_welcome_update (self->welcome, journals);
      return;
    }
  for (guint i = journals->len; i-- > 0;)
    if (is_for (journals->pdata[i], project))
      offered = journals->pdata[i];
  if (offered)
    offer_journal (self, offered);
  else
    orr_notice_bar_set (self->recovery_notice, (OrrNotice){ 0 });
}

static void
recover (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autofree char *path = dup_journal_path (name);

  if (ORR_WINDOW (self)->question)
    gtk_window_close (GTK_WINDOW (ORR_WINDOW (self)->question));
  orr_window_leave_document (self, ORR_NEXT_RECOVER, path);
}

static void
on_discard_answer (OrrWindow *self, const char *answer)
{
  g_autoptr (GError) error = NULL;

  if (g_str_equal (answer, "discard") &&
      !orr_journal_delete (g_object_get_data (G_OBJECT (self->question), "path"), &error))
    orr_show_error (self, _("Could Not Discard It"), error->message);
  g_clear_weak_pointer (&self->question);
  update_offers (self);
}

static void
discard (GSimpleAction *action, GVariant *name, gpointer self)
{
  AdwMessageDialog *dialog =
      orr_make_dialog (self, _("Discard the Unsaved Work?"), _("It cannot be recovered afterwards."));

  adw_message_dialog_add_responses (dialog, "close", _("_Cancel"), "discard", _("_Discard"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  g_object_set_data_full (G_OBJECT (dialog), "path", dup_journal_path (name), g_free);
  orr_window_ask (self, dialog, on_discard_answer);
}

static void
on_list_closed (OrrWindow *self, const char *answer)
{
  g_clear_weak_pointer (&self->question);
}

static void
show_list (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GPtrArray) journals = list_journals ();
  AdwMessageDialog *dialog = orr_make_dialog (self, _("Recover Unsaved Work"),
                                                       _("Orrery stopped before these changes were saved."));
  GtkWidget *list = orr_add_dialog_list (dialog);

  gtk_widget_set_size_request (list, 520, -1);
  for (guint i = 0; i < journals->len; i++)
    gtk_list_box_append (GTK_LIST_BOX (list), orr_journal_row_new (journals->pdata[i]));
  gtk_widget_insert_action_group (list, "win", self);
  adw_message_dialog_add_response (dialog, "close", _("_Close"));
  orr_window_ask (self, dialog, on_list_closed);
}

/* Work that did not come back is too grave to be told only in the list of problems. */
static void
tell_of_losses (OrrWindow *self)
{
  const GPtrArray *problems = orr_project_get_read_problems (orr_window_get_project (self));
  const OrrProblem *last = problems->len > 0 ? problems->pdata[problems->len - 1] : NULL;
  g_autofree char *folder = orr_journal_dup_folder ();
  g_autofree char *text = last && last->file && g_str_has_prefix (last->file, folder)
                              ? orr_sentence_from_message (last->message)
                              : NULL;

  if (text)
    orr_show_error (self, _("Not Everything Was Recovered"), text);
}

static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  if (!(what & ORR_CHANGED_PROJECT))
    return;
  orr_notice_bar_set (self->recovery_notice, (OrrNotice){ 0 });
  update_offers (self);
  tell_of_losses (self);
}

/* Another window may have recovered one, or opened a file. */
static void
on_active_changed (OrrWindow *self)
{
  if (self->session && gtk_window_is_active (GTK_WINDOW (self)) && self->was_inactive)
    update_offers (self);
  self->was_inactive = !gtk_window_is_active (GTK_WINDOW (self));
}

void
orr_window_init_recovery (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "recover", recover, "s" },
                                          { "discard-journal", discard, "s" },
                                          { "list-journals", show_list } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
  g_signal_connect (self, "notify::is-active", G_CALLBACK (on_active_changed), NULL);
  update_offers (self);
}
