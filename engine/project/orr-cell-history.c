#include "project/orr-cell-history.h"

static void
cover (OrrCellHistory *self, OrrValue value)
{
  if (value.type != ORR_VALUE_NUMBER)
    return;
  self->low = MIN (self->low, value.number);
  self->high = MAX (self->high, value.number);
}

OrrCellHistory *
orr_cell_history_new (const OrrStage *stage, const OrrActor *actor, guint32 cell)
{
  const OrrCellPort *port = actor->cells->port;
  OrrCellHistory *self = g_new0 (OrrCellHistory, 1);

  self->trace = orr_trace_ref ((OrrTrace *) stage->in.trace);
  self->channel = port ? port->channel : ORR_NONE;
  self->cell = cell;
  self->element = actor->cells->element;
  self->changes = orr_ledger_new (sizeof (OrrCellChange), NULL);
  if (port && port->has_initial)
    self->initial = orr_value_get_element (g_array_index (actor->cells->grid.space->initial, OrrValue, cell),
                                           self->element);
  self->low = INFINITY;
  self->high = -INFINITY;
  cover (self, self->initial);
  return self;
}

void
orr_cell_history_free (OrrCellHistory *self)
{
  orr_trace_unref (self->trace);
  orr_ledger_unref (self->changes);
  g_free (self);
}

gboolean
orr_cell_history_equal (const OrrCellHistory *a, const OrrCellHistory *b)
{
  return a->trace == b->trace && a->channel == b->channel && a->cell == b->cell && a->element == b->element;
}

gboolean
orr_cell_history_advance (OrrCellHistory *self, OrrRow n_rows)
{
  OrrRow end = self->n_read + MIN (n_rows, self->trace->n_rows - self->n_read);

  for (OrrRow row = self->n_read; row < end; row++)
    {
      OrrCellChange change = { row };

      if (orr_column_get (orr_trace_get_rows (self->trace, row / ORR_CHUNK_ROWS)->cells,
                          row % ORR_CHUNK_ROWS) != self->cell ||
          orr_trace_get_row_channel (self->trace, row) != self->channel)
        continue;
      change.value = orr_value_get_element (
          orr_trace_decode (self->trace, orr_trace_get_event (self->trace, row).code), self->element);
      cover (self, change.value);
      if (!orr_value_equal (change.value, orr_cell_history_get_value (self, self->changes->len)))
        *(OrrCellChange *) orr_ledger_push (self->changes) = change;
    }
  self->n_read = end;
  return end < self->trace->n_rows;
}

guint
orr_cell_history_count (const OrrCellHistory *self, OrrRow row)
{
  return orr_ledger_count_below (self->changes, row);
}
