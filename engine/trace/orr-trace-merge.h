#pragma once

#include "base/orr-job.h"
#include "trace/orr-trace.h"

/* Merges the sorted stretches of @trace into one order of time. Rows of one time keep their order. Very many
 * stretches take several passes, so that memory stays bounded.
 *
 * A cell shows its last output *in file order* at or before the playhead. So an output is superseded when a
 * later stretch has already set that cell: it moves to a twin channel and stays an event, but sets nothing.
 */
OrrTrace *orr_trace_merge (OrrTrace *trace, OrrJob *job, GError **error);

typedef struct
{
  OrrRow first, end;
} OrrRowRange;

/* The same, as if the rows had come in the order of @ranges. The result stays in memory, since a growing log
 * is merged again and again, and a spill takes nothing back. */
OrrTrace *orr_trace_merge_ranges (const OrrTrace *trace, const GArray *ranges, OrrJob *job, GError **error);
