#include "project/orr-cell-history.h"

#include "trace/orr-run.h"

static OrrValue
pick (const OrrCellHistory *self, OrrValue value)
{
  return self->element == ORR_WHOLE_VALUE ? value : orr_value_get_element (value, self->element);
}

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
  return orr_cell_history_new_of_port (stage->in.trace, actor->cells->port, actor->cells->element, cell);
}

OrrCellHistory *
orr_cell_history_new_of_port (const OrrTrace *trace, const OrrCellPort *port, guint element, guint32 cell)
{
  OrrCellHistory *self = g_new0 (OrrCellHistory, 1);

  self->trace = orr_trace_ref ((OrrTrace *) trace);
  self->channel = port ? port->channel : ORR_NONE;
  self->cell = cell;
  self->element = element;
  self->changes = orr_ledger_new (sizeof (OrrCellChange), NULL);
  if (port && port->has_initial)
    self->initial =
        pick (self, g_array_index (orr_trace_get_model (trace, port->model)->space->initial, OrrValue, cell));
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
orr_cell_history_follow (OrrCellHistory *self, const OrrCellHistory *wanted)
{
  OrrTrace *earlier = self->trace;

  if (self->channel != wanted->channel || self->cell != wanted->cell || self->element != wanted->element ||
      (earlier != wanted->trace &&
       !(earlier->run && wanted->trace->run && orr_trace_extends (wanted->trace, earlier))))
    return FALSE;
  self->trace = orr_trace_ref (wanted->trace);
  orr_trace_unref (earlier);
  return TRUE;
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
      change.value = pick (self, orr_trace_decode (self->trace, orr_trace_get_event (self->trace, row).code));
      cover (self, change.value);
      if (self->trace->run && row < self->trace->run->n_opening)
        self->initial = change.value;
      else if (!orr_value_equal (change.value, orr_cell_history_get_value (self, self->changes->len)))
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
