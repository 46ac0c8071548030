#include "trace/orr-observer-private.h"

#include "model/orr-cell-types.h"
#include "trace/orr-cell-calls.h"
#include "trace/orr-run-cells.h"

typedef struct
{
  OrrMoment moment;
  const OrrSpace *space;
  guint32 channel;
} Source;

static void
read_recorded (gconstpointer data, guint32 cell, OrrCellValue *value)
{
  const Source *self = data;
  OrrCode code = orr_values_get (self->moment.values, self->channel, cell);

  orr_cell_value_from_recorded (code != ORR_CODE_NONE ? orr_trace_decode (self->moment.trace, code)
                                                      : g_array_index (self->space->initial, OrrValue, cell),
                                value);
}

/* What rules send is no value of a cell. */
static guint32
find_channel (const OrrSight *self, const OrrSpace *space, const char *name)
{
  g_autofree char *logged = g_strconcat (g_str_equal (name, "out") ? "" : "out_", name, NULL);

  if (*name == '$')
    return orr_trace_find_cell_channel (self->moment.trace, self->entity, ORR_EVENT_VARIABLE, name);
  return g_strv_contains ((const char *const *) space->initial_ports, logged)
             ? orr_trace_find_cell_channel (self->moment.trace, self->entity, ORR_EVENT_OUTPUT, logged)
             : ORR_NONE;
}

OrrExprValue
orr_sight_call_on_cells (const OrrSight *self, OrrHostFunction function, const OrrExprValue *args,
                         guint n_args)
{
  const OrrTrace *trace = self->moment.trace;
  const OrrSpace *space = orr_trace_get_model (trace, self->entity)->space;
  const OrrNode *node =
      orr_document_lookup (self->observer->document, orr_run_get_entity (trace->run, self->entity)->body);
  g_autofree char *name = orr_cell_call_dup_name (args, n_args);
  Source source = { self->moment, space, space ? find_channel (self, space, name) : ORR_NONE };
  OrrCellLayer layer = { .read = read_recorded, .data = &source };

  if (!space || source.channel == ORR_NONE)
    return orr_cell_call_refuse (space != NULL, name, self->context);
  layer.grid.n_dims = space->n_dims;
  memcpy (layer.grid.dims, space->dims, sizeof space->dims);
  layer.is_single = node && node->type == &orr_cell_space_type &&
                    orr_node_get (node, "precision")->integer == ORR_PRECISION_SINGLE;
  return orr_cell_call (function, &layer, args, self->context);
}
