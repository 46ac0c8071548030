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
  PROBE_TABLE,          /* a screenful of rows, at the 99th percentile */
  PROBE_TABLE_FILTERED, /* the same, among the rare rows that pass a filter on values */
  N_PROBE_FIGURES
} ProbeFigure;

/* The table's figures are left alone unless @with_table. */
gboolean log_probe (const char *path, gboolean with_table, double figures[N_PROBE_FIGURES], GError **error);
