#pragma once

#include <glib.h>

/* What one process finds by opening a log and using it. Times are in milliseconds. */
typedef enum
{
  PROBE_LOAD,
  PROBE_MESSAGES,
  PROBE_MEMORY, /* the peak, in bytes, after the load and every seek */
  PROBE_SEEK_MEAN,
  PROBE_SEEK_P99,
  PROBE_STEP_P99,       /* to the event before or after */
  PROBE_TABLE,          /* a screenful of rows, at the 99th percentile */
  PROBE_TABLE_FILTERED, /* the same, among the rare rows that pass a filter on values */
  N_PROBE_FIGURES
} ProbeFigure;

/* Probes use a cache in @folder, and not the user's. With a @limit of "0", each reads its log afresh. */
void log_isolate_cache (const char *folder, const char *limit);

/* Each probe gets a process of its own, so that the peak of memory is its own too: this program, with --probe
 * and perhaps --table, which must then call log_probe_print(). The table's figures are 0 unless @with_table.
 */
gboolean log_probe_apart (const char *path, gboolean with_table, double figures[N_PROBE_FIGURES],
                          GError **error);
gboolean log_probe_print (const char *path, gboolean with_table, GError **error);
