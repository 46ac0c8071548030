#include "project/orr-project-saving.h"

#include "base/orr-error.h"
#include "base/orr-fingerprint.h"
#include "base/orr-path.h"
#include "formats/bundle/orr-bundle.h"
#include "project/orr-project-private.h"
#include "project/orr-settling.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* Bytes of journal: about a thousand nodes. */
#define SLOW_SIZE ((gsize) 128 * 1024)

struct _OrrSaving
{
  OrrJournalHead head; /* of the file that is written */
  guint64 revision;
  OrrReplay *replay;
  char *origin, *recording; /* of the project, for a bundle */
  char *folder;             /* of journals, or NULL */
  GString *text;            /* of the journal when the save began, unless the document itself is saved */
  gsize text_length;
  OrrJournal *journal; /* that starts from the new file */
  GError *error;
};

OrrFileState
orr_journal_head_check_file (const OrrJournalHead *head)
{
  if (head->home != ORR_HOME_FILE)
    return ORR_FILE_SAME;
  if (!g_file_test (head->origin, G_FILE_TEST_EXISTS))
    return ORR_FILE_GONE;
  return orr_fingerprint_file (head->origin) == head->fingerprint ? ORR_FILE_SAME : ORR_FILE_CHANGED;
}

static void
sync_journal (OrrProject *self, gboolean is_needed)
{
  g_clear_error (&self->journal_error);
  if (self->journal)
    orr_journal_sync (self->journal, is_needed, &self->journal_error);
}

/* An edit is told of before the revision counts it. During a save, no revision is known to be on disk. */
static void
on_step (const GArray *changes, const char *label, OrrOrigin origin, gpointer data)
{
  OrrProject *self = data;

  if (!self->journal)
    return;
  orr_journal_append (self->journal, changes, label, origin);
  sync_journal (self, origin == ORR_ORIGIN_USER || self->is_saving || orr_project_is_modified (self));
}

OrrFileState
orr_project_check_file (OrrProject *self)
{
  OrrFileState state = self->is_saving ? ORR_FILE_SAME : orr_journal_head_check_file (&self->head);

  if (self->is_file_gone != (state == ORR_FILE_GONE))
    {
      self->is_file_gone = state == ORR_FILE_GONE;
      sync_journal (self, orr_project_is_modified (self));
    }
  return state;
}

void
orr_project_keep_journal (OrrProject *self, const char *folder)
{
  g_return_if_fail (self->journal == NULL);

  self->journal = orr_journal_new (folder, &self->head, self->document);
  sync_journal (self, orr_project_is_modified (self));
  orr_document_listen_to_steps (self->document, on_step, self);
}

const GError *
orr_project_get_journal_error (const OrrProject *self)
{
  return self->journal_error;
}

void
orr_project_discard_journal (OrrProject *self)
{
  g_clear_pointer (&self->journal, orr_journal_discard);
}

OrrProject *
orr_project_recover (const char *path, GError **error)
{
  g_auto (OrrJournalHead) head = { 0 };
  OrrDocument *document = NULL;
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  OrrJournal *journal = orr_journal_resume (path, &head, &document, problems, error);
  OrrProject *self;

  if (!journal)
    return NULL;
  self = orr_project_wrap (document, head.home, head.origin);
  self->head.fingerprint = head.fingerprint;
  self->has_unsaved_import = TRUE;
  self->journal = journal;
  orr_document_listen_to_steps (document, on_step, self);
  orr_project_add_settings (document);
  orr_project_restore_bundle (self);
  orr_assets_update (self->assets, document);
  orr_problems_append (self->read_problems, problems);
  return self;
}

static OrrSaving *
saving_new (OrrProject *project, const char *path)
{
  OrrSaving *self = g_new0 (OrrSaving, 1);

  self->head = (OrrJournalHead){ ORR_HOME_FILE, g_canonicalize_filename (path, NULL) };
  self->revision = orr_document_get_revision (project->document);
  self->replay = orr_replay_ref (project->replay);
  self->origin = g_strdup (project->head.origin);
  self->recording = g_strdup (orr_project_get_packing_list (project).recording);
  if (project->journal)
    {
      self->folder = g_strdup (orr_journal_get_folder (project->journal));
      self->text_length = orr_journal_get_text (project->journal)->len;
    }
  project->is_saving = TRUE;
  return self;
}

static void
write_document (OrrSaving *self, const OrrDocument *document, OrrJob *job)
{
  const char *path = self->head.origin;
  OrrPackingList list = { document, self->origin, self->replay->model, self->recording };

  if ((orr_path_has_extension (path, ".ma") &&
           !orr_fail (&self->error, ORR_ERROR_WRITE, path, 0, "%s",
                      _("a scene cannot be saved as a CD++ model, only exported as one"))) ||
       !orr_replay_check_target (self->replay, path, &self->error) ||
       !(orr_bundle_sniff (path) ? orr_packing_write (&list, path, NULL, job, &self->error)
                                 : orr_save_settled (document, path, &self->error)))
    return;
  self->head.fingerprint = orr_fingerprint_file (path);
  if (self->folder)
    self->journal = orr_journal_new (self->folder, &self->head, document);
}

gboolean
orr_project_save (OrrProject *self, const char *path, GError **error)
{
  OrrSaving *saving = saving_new (self, path);

  write_document (saving, self->document, NULL);
  return orr_saving_finish (saving, self, error);
}

gboolean
orr_project_is_slow_to_save (const OrrProject *self)
{
  return self->journal && orr_journal_get_text (self->journal)->len > SLOW_SIZE;
}

gboolean
orr_project_is_saving (const OrrProject *self)
{
  return self->is_saving;
}

OrrSaving *
orr_saving_begin (OrrProject *project, const char *path)
{
  OrrSaving *self = saving_new (project, path);

  /* Copying these bytes takes a hundredth of the time that copying the nodes would. */
  self->text = g_string_new_len (orr_journal_get_text (project->journal)->str, (gssize) self->text_length);
  return self;
}

void
orr_saving_run (OrrSaving *self, OrrJob *job)
{
  g_autoptr (GString) text = g_steal_pointer (&self->text);
  OrrSpan rest = { text->str, text->str + text->len };
  g_auto (OrrJournalHead) head = { 0 };
  g_autoptr (OrrDocument) document = NULL;
  guint n_misfits;

  if (!orr_journal_text_read_head (&rest, self->folder, &head, &self->error) ||
      !(document = orr_journal_text_replay (&rest, self->folder, &n_misfits, &self->error)))
    return;
  orr_job_set_progress (job, 0.5);
  if (orr_job_check (job, &self->error))
    write_document (self, document, job);
}

/* The old journal goes only once the new one holds the steps that were made during the save. */
static void
adopt_file (OrrProject *self, OrrSaving *saving)
{
  OrrJournal *old = self->journal;

  orr_journal_head_clear (&self->head);
  self->head = saving->head;
  saving->head.origin = NULL;
  self->saved_revision = saving->revision;
  self->has_unsaved_import = self->is_file_gone = FALSE;
  if (!old)
    return;
  self->journal = g_steal_pointer (&saving->journal);
  orr_journal_append_from (self->journal, old, saving->text_length);
  sync_journal (self, orr_project_is_modified (self));
  orr_journal_discard (old);
}

gboolean
orr_saving_finish (OrrSaving *self, OrrProject *project, GError **error)
{
  gboolean saved = self->error == NULL;

  project->is_saving = FALSE;
  if (saved)
    adopt_file (project, self);
  else
    g_propagate_error (error, self->error);
  g_clear_pointer (&self->journal, orr_journal_discard);
  orr_journal_head_clear (&self->head);
  orr_replay_unref (self->replay);
  g_free (self->origin);
  g_free (self->recording);
  g_free (self->folder);
  g_free (self);
  return saved;
}
