#pragma once

#include "model/orr-population.h"
#include "trace/orr-reel.h"
#include "trace/orr-run.h"

/* Writes a run as a trace. The rows of one transition come in this order: what it sends, what it changes, and
 * last the step itself, so that the playhead never rests within one. Deliveries along couplings have no rows,
 * since the routes imply them. */
typedef struct
{
  /* All of it is private, and is here so that a row can be written inline. */
  OrrReel reel;
  guint8 *stays; /* for each step, 1 unless it enters its state */
  gboolean is_full;
  char *heap_next, *heap_limit; /* the room that may be used before the budget is looked at again */
  char *heap_start;             /* of the segment that is being filled */
  OrrCode heap_code;            /* likewise */
  gsize heap_size;              /* of earlier segments */
  gsize budget, name_size;
  const OrrPopulation *population;
  OrrTables tables;
  OrrHeap *heap;
  OrrTrace *shared; /* a trace without rows that has the tables of the last snapshot, or NULL */
  guint32 n_channels, n_steps;
  GArray *deaths;    /* OrrRow for each entity: one past the row in which it was last destroyed */
  GPtrArray *spaces; /* GBytes that own the models' OrrSpace */
  OrrRow n_opening;
} OrrRecorder;

/* @population is borrowed, and may grow; without one, see orr_recorder_add_entity(). With a @budget of 0
 * bytes, it only counts rows. */
OrrRecorder *orr_recorder_new (const OrrPopulation *population, gsize budget);
void orr_recorder_free (OrrRecorder *self);

/* A new channel, whose number the caller keeps. @name is a port, a channel of the document, a variable, a
 * joint, "position" or "rotation"; "" for steps and lives. One for steps takes the next number too. */
guint32 orr_recorder_add_channel (OrrRecorder *self, guint32 entity, OrrEventKind kind, const char *name);
/* Copies @step. Entities with one body share the number. */
guint32 orr_recorder_add_step (OrrRecorder *self, const OrrRunStep *step);
/* One hop of the couplings, for wires and messages. */
void orr_recorder_add_link (OrrRecorder *self, guint32 from, const char *from_port, gboolean from_input,
                            guint32 to, const char *to_port, gboolean to_input);

/* Gives @entity cells; see orr-run-cells.h. @space is copied, and shares its coordinates and initial values.
 */
void orr_recorder_add_space (OrrRecorder *self, guint32 entity, const OrrSpace *space);
guint32 orr_recorder_add_cell_channel (OrrRecorder *self, guint32 entity, OrrEventKind kind,
                                       const char *name);
/* @cells and @codes may be NULL if rows are only counted. */
void orr_recorder_write_cells (OrrRecorder *self, guint32 channel, const guint32 *cells, const OrrCode *codes,
                               guint count);

/* The rows so far say how the models start. */
void orr_recorder_end_opening (OrrRecorder *self);

/* Of ORR_EVENT_VARIABLE. */
void orr_recorder_write_segment (OrrRecorder *self, guint32 channel, const OrrSegment *segment);
/* Of ORR_EVENT_MEETING, which is the sender's. The steps of both follow. Also of ORR_EVENT_CONTACT. */
void orr_recorder_write_meeting (OrrRecorder *self, guint32 channel, guint32 receiver, OrrExprValue value);
/* Of ORR_EVENT_LIFE: it was made, or moved into @parent; or destroyed, for ORR_NONE. @serial counts the
 * models that were made from its definition from 1, and is 0 for one of the document. */
void orr_recorder_write_life (OrrRecorder *self, guint32 channel, guint32 parent, guint64 serial);

/* All so far, as a trace that never changes. Later ones extend it. @ending is copied. */
OrrTrace *orr_recorder_snapshot (OrrRecorder *self, const OrrEnding *ending, guint64 n_transitions);

/* For reading a recording back. The channels of @entity are ignored. */
void orr_recorder_add_entity (OrrRecorder *self, const OrrRunEntity *entity, const char *name,
                              guint32 parent);
void orr_recorder_write_packed (OrrRecorder *self, guint32 channel, OrrSpan packed);

/* The slow parts of what follows. */
void orr_recorder_seal (OrrRecorder *self);
OrrCode orr_recorder_encode (OrrRecorder *self, OrrExprValue value);

/* It never goes back. A trace ends at the latest time, with or without a row there. */
static inline void
orr_recorder_set_time (OrrRecorder *self, OrrTime time)
{
  orr_rows_set_time (&self->reel.open, time);
}

static inline void
orr_recorder_write_code (OrrRecorder *self, guint32 channel, OrrCode code)
{
  OrrRows *open = &self->reel.open;
  guint row = open->n_rows;

  open->channels[row] = channel;
  open->codes[row] = code;
  open->n_rows = row + 1;
  if (G_UNLIKELY (row + 1 == ORR_CHUNK_ROWS))
    orr_recorder_seal (self);
}

/* On a channel of ORR_EVENT_OUTPUT, ORR_EVENT_INPUT or ORR_EVENT_VARIABLE. */
static inline void
orr_recorder_write_value (OrrRecorder *self, guint32 channel, OrrExprValue value)
{
  gboolean is_small = value.kind == ORR_EXPR_INTEGER && (guint64) value.integer < 1u << 27;

  orr_recorder_write_code (self, channel,
                           is_small ? orr_code_for_decimal ((OrrDecimal){ value.integer })
                                    : orr_recorder_encode (self, value));
}

static inline void
orr_recorder_write_step (OrrRecorder *self, guint32 channel, guint32 step)
{
  orr_recorder_write_code (self, channel + self->stays[step], orr_code_for_step (step));
}

static inline OrrRow
orr_recorder_count_rows (const OrrRecorder *self)
{
  return self->reel.n_sealed + self->reel.open.n_rows;
}

/* It has used its budget, or is near the most that a trace can hold. The step that is under way still fits.
 */
static inline gboolean
orr_recorder_is_full (const OrrRecorder *self)
{
  return self->is_full;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrRecorder, orr_recorder_free)
