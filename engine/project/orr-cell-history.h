#pragma once

#include "scene/orr-stage.h"

/* A row that gave a cell another value than it had. */
typedef struct
{
  OrrRow row;
  OrrValue value; /* the element that is shown; it borrows from the trace */
} OrrCellChange;

/* What one cell shows over the whole run. It is found a stretch of the log at a time. */
typedef struct
{
  OrrTrace *trace;
  guint32 channel; /* or ORR_NONE */
  guint32 cell;
  guint element;
  OrrValue initial;
  OrrLedger *changes; /* OrrCellChange */
  double low, high;   /* of its numbers; low is above high when it has none */
  OrrRow n_read;
} OrrCellHistory;

/* In place of the index of an element. */
#define ORR_WHOLE_VALUE G_MAXUINT

/* Of the port and the element that are shown. */
OrrCellHistory *orr_cell_history_new (const OrrStage *stage, const OrrActor *actor, guint32 cell);
/* @port may be NULL. */
OrrCellHistory *orr_cell_history_new_of_port (const OrrTrace *trace, const OrrCellPort *port, guint element,
                                              guint32 cell);
void orr_cell_history_free (OrrCellHistory *self);

/* Whether @wanted is of the same thing, in the same trace or a later snapshot of the same run. If so, @self
 * goes on with that. */
gboolean orr_cell_history_follow (OrrCellHistory *self, const OrrCellHistory *wanted);

/* Reads up to @n_rows more. FALSE once all are read. */
gboolean orr_cell_history_advance (OrrCellHistory *self, OrrRow n_rows);

/* How many changes the first @row rows hold. */
guint orr_cell_history_count (const OrrCellHistory *self, OrrRow row);

static inline const OrrCellChange *
orr_cell_history_get_change (const OrrCellHistory *self, guint index)
{
  return orr_ledger_get (self->changes, index);
}

/* After @count changes. */
static inline OrrValue
orr_cell_history_get_value (const OrrCellHistory *self, guint count)
{
  return count > 0 ? orr_cell_history_get_change (self, count - 1)->value : self->initial;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrCellHistory, orr_cell_history_free)
