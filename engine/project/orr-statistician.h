#pragma once

#include "project/orr-replay.h"
#include "trace/orr-audit.h"

/* Works out the whole table of a log or a run: the named results, and then each component. It belongs to one
 * thread at a time, and reads only what a growing run has gained since it was last asked. */
typedef struct _OrrStatistician OrrStatistician;

typedef struct
{
  OrrAuditOptions audit;
  OrrTime until;   /* may be ORR_TIME_END */
  OrrTime warm_up; /* from the start of the trace; -1 for the document's */
} OrrStatsRequest;

/* Both are copied. */
OrrStatistician *orr_statistician_new (const OrrDocument *document, const OrrStatsRequest *request);
void orr_statistician_free (OrrStatistician *self);

/* An empty range gives a table with no rows and a note. NULL if it is cancelled, or if the request names a
 * model or a port that has nothing to show. */
OrrStats *orr_statistician_report (OrrStatistician *self, const OrrReplay *replay, OrrJob *job,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrStatistician, orr_statistician_free)
