#pragma once

#include "trace/orr-trace.h"

/* Packs rows into the chunks and keyframes of a trace. Use it from one thread at a time. */
typedef struct _OrrTraceWriter OrrTraceWriter;

/* Appends to @trace, which has no rows yet. Its owner goes on adding models, cells and channels to it. */
OrrTraceWriter *orr_trace_writer_new (OrrTrace *trace);
void orr_trace_writer_free (OrrTraceWriter *self);

/* In place of that of the trace's heap. It must outlive the trace. */
void orr_trace_writer_set_spill (OrrTraceWriter *self, OrrSpill *spill);

/* Time may jump back, which starts a new sorted stretch. */
void orr_trace_writer_append (OrrTraceWriter *self, const OrrRows *rows);

/* A trace of the whole chunks of the first stretch, or NULL while there are none. */
OrrTrace *orr_trace_writer_snapshot (OrrTraceWriter *self);

/* A trace of all the rows so far, in the order in which they came. */
OrrTrace *orr_trace_writer_peek (OrrTraceWriter *self);

/* Packs the last rows. FALSE if time jumped back, and the trace needs orr_trace_merge(). */
gboolean orr_trace_writer_finish (OrrTraceWriter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrTraceWriter, orr_trace_writer_free)
