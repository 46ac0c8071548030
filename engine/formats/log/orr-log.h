#pragma once

#include "formats/log/orr-log-loader.h"

/* The files of one run of a simulator, in any dialect that Orrery reads. */
typedef struct
{
  const char *dialect; /* of the file that was named */
  const OrrLogFormat *format;
  GPtrArray *paths;   /* that exist, in the order in which they are read */
  GPtrArray *missing; /* the parts of a split log that do not */
} OrrLogFiles;

typedef struct
{
  guint64 messages; /* as the files count them: one Cadmium line can be several rows */
  guint64 skipped;  /* lines */
} OrrLogCounts;

/* Recognises @path by its content. With @paired, Cadmium's file of messages brings its file of states from
 * the same folder, and the reverse. */
OrrLogFiles *orr_log_files_find (const char *path, gboolean paired, GError **error);
OrrLogFiles *orr_log_files_copy (const OrrLogFiles *self);
void orr_log_files_free (OrrLogFiles *self);

/* What was skipped or is missing goes to @problems. A large log comes from its index in the cache, or leaves
 * one there. */
OrrTrace *orr_log_load (const OrrLogFiles *files, const OrrLoadOptions *options, OrrLogCounts *counts,
                        GPtrArray *problems, GError **error);

/* The rows of the first block of each file, which is enough to tell whose log it is. NULL if there are none.
 */
OrrTrace *orr_log_peek (const OrrLogFiles *files);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrLogFiles, orr_log_files_free)
