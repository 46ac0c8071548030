#pragma once

#include "project/orr-journal.h"
#include "project/orr-project.h"

/* How a project's work is kept: its journal, its file, and saving on another thread. */

/* From now on each step is in a journal in @folder before it returns, for as long as it is unsaved. Call it
 * on the thread that opens the project, since it costs by the size of the document. */
void orr_project_keep_journal (OrrProject *self, const char *folder);

/* Why the journal is behind, or NULL. */
const GError *orr_project_get_journal_error (const OrrProject *self);

/* Gives up the unsaved work. A project that is merely freed leaves it to be recovered. */
void orr_project_discard_journal (OrrProject *self);

/* The project that the journal at @path was kept for, as after its last whole step. It is modified, goes on
 * with that journal, and deletes it when it is saved. The log is not read yet. */
OrrProject *orr_project_recover (const char *path, GError **error);

typedef enum
{
  ORR_FILE_SAME, /* or there never was one */
  ORR_FILE_CHANGED,
  ORR_FILE_GONE
} OrrFileState;

/* Compares the bytes of its file with those that were read or saved. While the file is gone, the project
 * counts as modified. */
OrrFileState orr_project_check_file (OrrProject *self);

/* The same, for the file of a journal that was left behind. */
OrrFileState orr_journal_head_check_file (const OrrJournalHead *head);

/* A save in three parts. The first and the last are quick, and the project may be edited between them; the
 * middle one may run on any thread. The project must keep a journal, from which the saved document is made.
 */
typedef struct _OrrSaving OrrSaving;

/* Whether it has a journal, and is so large that orr_project_save() would hold up a window. */
gboolean orr_project_is_slow_to_save (const OrrProject *self);
gboolean orr_project_is_saving (const OrrProject *self);

OrrSaving *orr_saving_begin (OrrProject *project, const char *path);
/* @job may be NULL. */
void orr_saving_run (OrrSaving *self, OrrJob *job);

/* Frees @self. */
gboolean orr_saving_finish (OrrSaving *self, OrrProject *project, GError **error);
