#pragma once

#include "base/orr-job.h"
#include "trace/orr-event-filter.h"

/* Writes the events that pass @filter, from @from to @until inclusive, as CSV (RFC 4180) with the columns
 * time, seconds, kind, sender, receiver, port and value. Text that a spreadsheet would run as a formula gets
 * an apostrophe before it. After a failure or a cancel, any old file at @path is whole. */
gboolean orr_csv_write_events (const OrrTrace *trace, OrrEventFilter *filter, OrrTime from, OrrTime until,
                               const char *path, OrrJob *job, GError **error);
