#pragma once

#include "formats/csv/orr-table-plan.h"
#include "formats/log/orr-log.h"
#include "trace/orr-levers.h"

/* A CSV or TSV table of timed values or poses, as a trace. */

typedef struct _OrrTable
{
  OrrTablePlan *plan;
  OrrTrace *trace;
  OrrLevers *levers;   /* NULL for Orrery's own events, which are messages and not samples */
  OrrLogCounts counts; /* of its rows */
  GPtrArray *problems;
} OrrTable;

/* Whether the name of the file says that it is one. */
gboolean orr_path_is_table (const char *path);

/* Whether a file has a header that names a column of times, with rows below it. One that ends in .log is
 * never taken for a table unasked, since simulators leave such listings among their logs. */
gboolean orr_table_sniff (const char *path);

/* @job may be NULL. It fails if no row can be read. */
OrrTable *orr_table_load (const char *path, const OrrTableSettings *settings, OrrJob *job, GError **error);

/* Only the first block, which is quick. It fails only if the file is not text. */
OrrTable *orr_table_peek (const char *path, const OrrTableSettings *settings, GError **error);

void orr_table_free (OrrTable *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrTable, orr_table_free)
