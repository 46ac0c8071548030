#include "trace/orr-run-cells.h"

#include "trace/orr-packed.h"

char *
orr_cell_plan_dup_channel_name (const OrrCellPlan *plan, guint slot)
{
  return slot < plan->n_ports ? orr_cell_plan_dup_logged_name (plan, slot)
                              : g_strconcat ("$", plan->slots->pdata[slot], NULL);
}

guint32
orr_trace_find_cell_channel (const OrrTrace *trace, guint32 entity, OrrEventKind kind, const char *name)
{
  guint n_channels;
  const guint32 *channels = orr_trace_list_entity_channels (trace, entity, &n_channels);

  for (guint i = 0; i < n_channels; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, channels[i]);

      if (channel->on_cell && channel->kind == kind && g_ascii_strcasecmp (channel->port, name) == 0)
        return channels[i];
    }
  return ORR_NONE;
}

OrrExprValue
orr_cell_value_to_expr (const double *parts, guint width, OrrArena *arena)
{
  guint count = orr_cell_value_count_items (parts, width);
  OrrExprValue items[ORR_MAX_TUPLE];

  for (guint i = 0; i < count; i++)
    items[i] = orr_expr_number (parts[ORR_CELL_ITEMS + i]);
  return count > 0 ? orr_expr_array (items, count, arena) : orr_expr_number (parts[ORR_CELL_NUMBER]);
}

static double
get_number (OrrExprValue value)
{
  return value.kind == ORR_EXPR_BOOLEAN ? (double) value.integer
         : value.kind == ORR_EXPR_ENUM  ? value.length
                                        : orr_expr_get_real (value);
}

void
orr_cell_value_from_expr (OrrExprValue value, OrrCellValue *self)
{
  guint count = value.kind == ORR_EXPR_VECTOR  ? 3
                : value.kind == ORR_EXPR_ARRAY ? MIN (value.length, ORR_MAX_TUPLE)
                                               : 0;

  self->width = count > 0 ? ORR_CELL_ITEMS + count : 1;
  self->parts[ORR_CELL_NUMBER] = get_number (value);
  self->parts[ORR_CELL_LENGTH] = count;
  for (guint i = 0; i < count; i++)
    self->parts[ORR_CELL_ITEMS + i] =
        value.kind == ORR_EXPR_VECTOR ? value.parts[i] : get_number (value.items[i]);
}

void
orr_cell_value_from_recorded (OrrValue from, OrrCellValue *value)
{
  g_auto (OrrArena) arena = { 0 };

  orr_cell_value_from_expr (from.type == ORR_VALUE_PACKED   ? orr_packed_read (from.packed, 0, &arena)
                            : from.type == ORR_VALUE_NUMBER ? orr_expr_real (from.number)
                                                            : ORR_EXPR_NOTHING,
                            value);
}

void
orr_run_decode_cell (const OrrTrace *trace, OrrCode code, const OrrCellPlan *plan, OrrCellValue *value)
{
  orr_cell_value_from_recorded (orr_trace_decode (trace, code), value);
  if (!(code & 1) && orr_code_has_decimals (code))
    value->parts[ORR_CELL_NUMBER] = orr_cell_plan_round (plan, value->parts[ORR_CELL_NUMBER]);
}

void
orr_moment_read_cell (OrrMoment self, guint32 entity, const OrrCellPlan *plan, guint32 cell, guint slot,
                      OrrCellValue *value)
{
  g_autofree char *name = orr_cell_plan_dup_channel_name (plan, slot);
  gboolean is_port = slot < plan->n_ports;
  guint32 channel =
      orr_trace_find_cell_channel (self.trace, entity, is_port ? ORR_EVENT_OUTPUT : ORR_EVENT_VARIABLE, name);
  OrrCode code = channel != ORR_NONE ? orr_values_get (self.values, channel, cell) : ORR_CODE_NONE;
  const OrrSpace *space = orr_trace_get_model (self.trace, entity)->space;

  if (code != ORR_CODE_NONE || !is_port || !space || cell >= space->n_cells)
    {
      orr_run_decode_cell (self.trace, code, plan, value);
      return;
    }
  orr_cell_value_from_recorded (g_array_index (space->initial, OrrValue, cell), value);
  for (guint i = 0; i < value->width; i++)
    value->parts[i] = orr_cell_plan_round (plan, value->parts[i]);
}
