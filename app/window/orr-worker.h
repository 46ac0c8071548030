#pragma once

#include "orr-session.h"
#include "project/orr-export.h"

/* Does a window's slow work on a thread, one piece at a time: opening, reading a log again when it or the
 * document's choice of it changes, and exporting. The session keeps its project until the new one has
 * something to show.
 *
 * Signals:
 *   "progress" ()                          ask for the title and the fraction
 *   "opened" ()                            a file is read to its end, or as far as it was cancelled
 *   "logs-found" (char *model, GPtrArray *) a model was opened, and these logs fit it
 *   "failed" (char *heading, GError *, char *path) */
#define ORR_TYPE_WORKER (orr_worker_get_type ())
G_DECLARE_FINAL_TYPE (OrrWorker, orr_worker, ORR, WORKER, GObject)

OrrWorker *orr_worker_new (OrrSession *session);

/* @log and @model, which may be NULL, take the place of those that the file names. */
void orr_worker_open (OrrWorker *self, const char *path, const char *log, const char *model);
/* Shows an empty document at once. */
void orr_worker_open_empty (OrrWorker *self);
void orr_worker_reload (OrrWorker *self);
void orr_worker_export (OrrWorker *self, const char *path, const OrrExportOptions *options);

/* What is loaded so far stays. */
void orr_worker_cancel (OrrWorker *self);

/* NULL when idle. */
const char *orr_worker_get_title (OrrWorker *self);
double orr_worker_get_fraction (OrrWorker *self);
