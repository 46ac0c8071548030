#pragma once

#include "project/orr-journal-text.h"

/* A file that holds a document and every step since, so that a crash loses none. It has a name of its own and
 * is locked for as long as it is open, which tells a live one from one that was left behind. */
typedef struct _OrrJournal OrrJournal;

/* One that was left behind. */
typedef struct
{
  char *path;
  OrrJournalHead head;
  gint64 time; /* of its last step, in seconds since 1970 */
} OrrLeftJournal;

/* Where the user's journals are. */
char *orr_journal_dup_folder (void);

/* Those left behind in @folder (OrrLeftJournal), the latest first. */
GPtrArray *orr_journal_list (const char *folder);

/* Deletes one of those for good. */
gboolean orr_journal_delete (const char *path, GError **error);

/* This costs by the size of @document; all that follows costs by the size of a step. */
OrrJournal *orr_journal_new (const char *folder, const OrrJournalHead *head, const OrrDocument *document);

/* Takes over one that was left behind, and gives its @head and its @document. Whatever it has to leave out is
 * added to @problems. */
OrrJournal *orr_journal_resume (const char *path, OrrJournalHead *head, OrrDocument **document,
                                GPtrArray *problems, GError **error);

/* These two add to the journal in memory only. @from is a length that the text of @other once had. */
void orr_journal_append (OrrJournal *self, const GArray *changes, const char *label, OrrOrigin origin);
void orr_journal_append_from (OrrJournal *self, const OrrJournal *other, gsize from);

/* Brings the file up to date if it @is_needed, and otherwise withdraws it from recovery. After a failure, the
 * next call takes up where this one stopped. */
gboolean orr_journal_sync (OrrJournal *self, gboolean is_needed, GError **error);

const GString *orr_journal_get_text (const OrrJournal *self);
const char *orr_journal_get_folder (const OrrJournal *self);

/* Leaves the file behind if it is needed. */
void orr_journal_free (OrrJournal *self);

/* Frees it and deletes the file. */
void orr_journal_discard (OrrJournal *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrJournal, orr_journal_free)
