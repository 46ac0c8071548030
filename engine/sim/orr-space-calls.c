#include "sim/orr-spaces-private.h"

#include "trace/orr-cell-calls.h"

/* What expressions read of a space. */

typedef struct
{
  const OrrCellPlan *plan;
  const OrrLattice *lattice; /* NULL while first values are worked out */
  guint32 slot;
} Source;

static void
read_present (gconstpointer data, guint32 cell, OrrCellValue *value)
{
  const Source *self = data;
  const OrrSheet *sheet;

  if (self->lattice)
    {
      orr_lattice_read (self->lattice, cell, self->slot, value);
      return;
    }
  sheet = orr_cell_plan_get_sheet (self->plan, self->slot);
  value->width = sheet->width;
  memcpy (value->parts, orr_sheet_get (sheet, cell), sheet->width * sizeof *value->parts);
}

OrrExprValue
orr_spaces_call (OrrTurn *turn, const OrrEsm *esm, OrrHostFunction function, const OrrExprValue *args,
                 guint n_args)
{
  const OrrRunningSpace *running = orr_spaces_find (turn->sim, esm);
  const OrrCellPlan *plan = esm->program->space ? esm->program->space->plan : NULL;
  g_autofree char *name = orr_cell_call_dup_name (args, n_args);
  Source source = { plan, running ? running->lattice : NULL,
                    plan ? orr_cell_plan_find_slot (plan, orr_span (name + (*name == '$')), *name == '$')
                         : ORR_NONE };

  if (!plan || source.slot == ORR_NONE)
    return orr_cell_call_refuse (plan != NULL, name, &turn->context);
  /* The run failed before the space could start. */
  if (!source.lattice && plan->sheets->len == 0)
    return ORR_EXPR_NOTHING;
  return orr_cell_call (function, &(OrrCellLayer){ plan->grid, plan->is_single, read_present, &source }, args,
                        &turn->context);
}
