#pragma once

#include "base/orr-job.h"
#include "base/orr-losses.h"
#include "trace/orr-event-filter.h"

/* Events as CSV (RFC 4180), with the columns time, seconds, kind, sender, receiver, port and value. Text that
 * a spreadsheet would run as a formula gets an apostrophe before it. */

/* Those that pass @filter, from @from to @until inclusive. */
typedef struct
{
  const OrrTrace *trace;
  OrrEventFilter *filter;
  OrrTime from, until;
} OrrCsvEvents;

/* After a failure or a cancel, any old file at @path is whole. */
gboolean orr_csv_write_events (const OrrCsvEvents *events, const char *path, OrrLosses *losses, OrrJob *job,
                               GError **error);

/* The heading and the first @n_rows rows of that file, which has @count rows. NULL if cancelled. */
char *orr_csv_preview_events (const OrrCsvEvents *events, guint n_rows, OrrRow *count, const OrrJob *job,
                              GError **error);
