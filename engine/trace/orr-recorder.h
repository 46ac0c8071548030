#pragma once

#include "expr/orr-expr-value.h"
#include "geometry/orr-segment.h"
#include "model/orr-population.h"
#include "trace/orr-run.h"

/* Writes a run as a trace. The rows of one transition come in this order: what it sends, what it changes, and
 * last the step itself, so that the playhead never rests within one. Deliveries along couplings have no rows,
 * since the routes imply them. */
typedef struct _OrrRecorder OrrRecorder;

/* @population is borrowed, and may grow. With a @budget of 0 bytes, it only counts rows. */
OrrRecorder *orr_recorder_new (const OrrPopulation *population, gsize budget);
void orr_recorder_free (OrrRecorder *self);

/* A new channel, whose number the caller keeps. @name is a port, a channel of the document, a variable, a
 * joint, "position" or "rotation"; "" for steps and lives. */
guint32 orr_recorder_add_channel (OrrRecorder *self, guint32 entity, OrrEventKind kind, const char *name);
/* Copies @step. Entities with one body share the number. */
guint32 orr_recorder_add_step (OrrRecorder *self, const OrrRunStep *step);
/* One hop of the couplings, for wires and messages. */
void orr_recorder_add_link (OrrRecorder *self, guint32 from, const char *from_port, gboolean from_input,
                            guint32 to, const char *to_port, gboolean to_input);

/* It never goes back. A trace ends at the latest time, with or without a row there. */
void orr_recorder_set_time (OrrRecorder *self, OrrTime time);

/* On a channel of ORR_EVENT_OUTPUT, ORR_EVENT_INPUT or ORR_EVENT_VARIABLE. */
void orr_recorder_write_value (OrrRecorder *self, guint32 channel, OrrExprValue value);
/* Of ORR_EVENT_VARIABLE. */
void orr_recorder_write_segment (OrrRecorder *self, guint32 channel, const OrrSegment *segment);
/* Of ORR_EVENT_MEETING, which is the sender's. The steps of both follow. */
void orr_recorder_write_meeting (OrrRecorder *self, guint32 channel, guint32 receiver, OrrExprValue value);
void orr_recorder_write_step (OrrRecorder *self, guint32 channel, guint32 step);
/* Of ORR_EVENT_LIFE: it was made, or moved into @parent; or destroyed, for ORR_NONE. @serial counts the
 * models that were made from its definition from 1, and is 0 for one of the document. */
void orr_recorder_write_life (OrrRecorder *self, guint32 channel, guint32 parent, guint64 serial);

OrrRow orr_recorder_count_rows (const OrrRecorder *self);
gboolean orr_recorder_is_full (const OrrRecorder *self);

/* All so far, as a trace that never changes. Later ones extend it. @ending is copied. */
OrrTrace *orr_recorder_snapshot (OrrRecorder *self, const OrrEnding *ending, guint64 n_transitions);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrRecorder, orr_recorder_free)
