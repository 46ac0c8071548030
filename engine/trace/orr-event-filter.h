#pragma once

#include "trace/orr-trace.h"

/* The rows of a trace that match a query, as a list that can be indexed without being stored. */
typedef struct _OrrEventFilter OrrEventFilter;

/* @trace is borrowed. A row must match every word of @query:
 *
 *   pin          part of the name of its sender, receiver or port; in a run, also of a transition or its
 * state (3,4)        a cell, with or without the name of its space before it =697  >5 <9  its value, or the
 * first element of it kind:y       its kind
 *
 * A word that is a number also matches that value. */
OrrEventFilter *orr_event_filter_new (const OrrTrace *trace, const char *query, gboolean bookkeeping);
void orr_event_filter_free (OrrEventFilter *self);

/* Goes on with a later snapshot of the same run, and keeps what it has counted. The earlier one must still be
 * alive. FALSE, changing nothing, if @trace is another run or has gained couplings. */
gboolean orr_event_filter_extend (OrrEventFilter *self, const OrrTrace *trace);

/* Counts the matches of up to @n_chunks more chunks, and returns whether all are counted. A query on names
 * alone needs no counting. The other calls see only what is counted. */
gboolean orr_event_filter_count (OrrEventFilter *self, guint n_chunks);

OrrRow orr_event_filter_get_length (const OrrEventFilter *self);

/* How many matches come before @row. */
OrrRow orr_event_filter_rank (OrrEventFilter *self, OrrRow row);

/* The row of the match at @position, which is below the length. */
OrrRow orr_event_filter_get_row (OrrEventFilter *self, OrrRow position);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrEventFilter, orr_event_filter_free)
