#pragma once

#include "trace/orr-trace.h"

/* Finds the latest row on each of a few channels, before any row. It notes only which blocks of rows have
 * one, so it stays a small part of the size of the trace. */
typedef struct _OrrChronicle OrrChronicle;

OrrChronicle *orr_chronicle_new (void);
void orr_chronicle_free (OrrChronicle *self);

/* Turns to @channels (guint32) of @trace, and keeps what it knew of them if that is the same run. It goes
 * through a chunk at least, and more until the monotonic time @deadline. TRUE once it knows every row. */
gboolean orr_chronicle_update (OrrChronicle *self, const OrrTrace *trace, const GArray *channels,
                               gint64 deadline);

/* How many rows it has gone through for @channel, which must be one of those. */
OrrRow orr_chronicle_count_known (const OrrChronicle *self, guint32 channel);

/* The last row on @channel among the first @n_rows that it knows, or ORR_NONE. */
OrrRow orr_chronicle_find_last (const OrrChronicle *self, guint32 channel, OrrRow n_rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrChronicle, orr_chronicle_free)
