#pragma once

#include "orr-session.h"
#include "orr-task.h"

/* Does a window's slow work on a thread, one piece at a time: opening, reading a log again when it or the
 * document's choice of it changes, and exporting. The session keeps its project until the new one has
 * something to show.
 *
 * Signals:
 *   "progress" ()                          ask for the title and the fraction
 *   "opened" ()                            a file is read to its end, or as far as it was cancelled
 *   "exported" (char *path, OrrExportOrder *) a file is written
 *   "logs-found" (char *model, GPtrArray *) a model was opened, and these logs fit it
 *   "log-failed" (GError *, char *path)    a document is sound, but its log cannot be read
 *   "failed" (char *heading, GError *, char *path) */
#define ORR_TYPE_WORKER (orr_worker_get_type ())
G_DECLARE_FINAL_TYPE (OrrWorker, orr_worker, ORR, WORKER, GObject)

OrrWorker *orr_worker_new (OrrSession *session);

/* The project that it replaces loses its unsaved work, unless it was edited in the meantime. */
void orr_worker_open (OrrWorker *self, const OrrOpening *opening);
/* Shows an empty document at once. */
void orr_worker_open_empty (OrrWorker *self);
/* The same for @project, which it takes, and which has no log. */
void orr_worker_open_project (OrrWorker *self, OrrProject *project);
void orr_worker_reload (OrrWorker *self);
/* FALSE, with a notice, while there is a hindrance: the title of the work that it would have to wait for. */
gboolean orr_worker_export (OrrWorker *self, const char *path, OrrExportOrder *order);
const char *orr_worker_get_hindrance (OrrWorker *self);
gboolean orr_worker_is_exporting (OrrWorker *self);

/* Runs @chore beside the other work, with the progress bar and Cancel. Its "done" is called on the main
 * thread, never within a transaction, and not at all if the project has been closed by then. */
void orr_worker_run (OrrWorker *self, const char *title, const OrrChore *chore);

/* What is loaded so far stays. */
void orr_worker_cancel (OrrWorker *self);

/* NULL when idle. */
const char *orr_worker_get_title (OrrWorker *self);
double orr_worker_get_fraction (OrrWorker *self);
