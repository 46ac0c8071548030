#pragma once

#include "base/orr-job.h"
#include "base/orr-problems.h"
#include "formats/log/orr-log-parser.h"

/* Receives, on a loading thread, a trace of what is read so far. */
typedef void (*OrrPartialFunc) (OrrTrace *trace, gpointer data);

typedef struct
{
  OrrJob *job;            /* or NULL */
  OrrPartialFunc partial; /* or NULL */
  gpointer partial_data;
  guint n_threads;     /* 0 to suit the machine */
  gboolean heads_only; /* stop after the first block of each file */
  OrrSpill *spill;     /* that takes the trace; or NULL for one that waits until it is needed */
} OrrLoadOptions;

/* Reads the files of one run into a trace. Threads take a block each and parse it on their own, then append
 * their rows in file order. */
typedef struct _OrrLogLoader OrrLogLoader;

/* @options and @problems are borrowed. */
OrrLogLoader *orr_log_loader_new (const OrrLogFormat *format, const OrrLoadOptions *options,
                                  GPtrArray *problems);
void orr_log_loader_free (OrrLogLoader *self);

/* Appends a file, which takes the job's progress from @from to @to. */
gboolean orr_log_loader_read (OrrLogLoader *self, const char *path, double from, double to, GError **error);

OrrTrace *orr_log_loader_finish (OrrLogLoader *self, GError **error);
guint orr_log_loader_count_threads (const OrrLogLoader *self);
guint64 orr_log_loader_count_messages (const OrrLogLoader *self);
guint64 orr_log_loader_count_skipped (const OrrLogLoader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrLogLoader, orr_log_loader_free)
