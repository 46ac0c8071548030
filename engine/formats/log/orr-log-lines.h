#pragma once

#include "base/orr-problems.h"
#include "formats/log/orr-log-parser.h"

/* No dialect fits a row into fewer than four bytes. */
#define ORR_MAX_BLOCK_ROWS (ORR_TEXT_BLOCK_SIZE / 4 + 1)

/* The account of one file's lines, from which its problems are told. */
typedef struct
{
  const char *path;
  guint64 n_lines;
  OrrTime last_time;
  guint64 jump_line; /* the first on which time goes back, or 0 */
} OrrLogLines;

/* FALSE if @trace can take no further block of the file. */
gboolean orr_log_lines_check_room (const OrrLogLines *self, const OrrTrace *trace, GError **error);

/* Takes in the file's next block, before which the whole log had @n_skipped lines skipped. */
void orr_log_lines_add (OrrLogLines *self, const OrrLogBlock *block, guint64 n_skipped, GPtrArray *problems);

/* Each of these adds a problem if there is one. */
void orr_log_lines_tell_jump (const OrrLogLines *self, GPtrArray *problems);
void orr_log_tell_unlisted (const char *path, guint64 n_skipped, GPtrArray *problems);
void orr_log_tell_missing (const GPtrArray *parts, GPtrArray *problems);
