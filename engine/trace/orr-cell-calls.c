#include "trace/orr-cell-calls.h"

#include "trace/orr-run-cells.h"

#include <glib/gi18n-lib.h>

char *
orr_cell_call_dup_name (const OrrExprValue *args, guint n_args)
{
  return n_args > 2 ? g_ascii_strdown (args[2].text, args[2].length) : g_strdup ("out");
}

static gboolean
is_equal (const OrrCellLayer *layer, const OrrCellValue *value, const OrrCellValue *wanted)
{
  guint n_items = orr_cell_value_count_items (wanted->parts, wanted->width);
  guint first = n_items > 0 ? ORR_CELL_ITEMS : ORR_CELL_NUMBER;

  if (orr_cell_value_count_items (value->parts, value->width) != n_items)
    return FALSE;
  for (guint i = first; i < first + MAX (n_items, 1); i++)
    if (!orr_cell_numbers_equal (value->parts[i], wanted->parts[i]) &&
        !(layer->is_single && fabs (wanted->parts[i]) < G_MAXFLOAT &&
          value->parts[i] == (float) wanted->parts[i]))
      return FALSE;
  return TRUE;
}

static OrrExprValue
count_cells (const OrrCellLayer *layer, OrrExprValue what, const OrrExprContext *context)
{
  OrrCellValue wanted, value;
  gint64 count = 0;

  orr_cell_value_from_expr (what, &wanted);
  if (what.kind != ORR_EXPR_UNDEFINED && wanted.width == 1 && isnan (wanted.parts[ORR_CELL_NUMBER]))
    return orr_expr_fail (context, _("cells() counts a number, an array of numbers or undefined"));
  for (guint32 cell = 0, n_cells = orr_cell_grid_count (&layer->grid); cell < n_cells; cell++)
    {
      layer->read (layer->data, cell, &value);
      count += is_equal (layer, &value, &wanted);
    }
  return orr_expr_integer (count);
}

static OrrExprValue
read_cell (const OrrCellLayer *layer, OrrExprValue at, const OrrExprContext *context)
{
  OrrCoords coords = { 0 };
  OrrCellValue value;

  if (at.length != layer->grid.n_dims)
    return orr_expr_fail (context,
                          _("cell() needs as many coordinates as the space has dimensions, which is %u"),
                             layer->grid.n_dims);
  for (guint d = 0; d < at.length; d++)
    {
      double place = orr_expr_get_real (at.items[d]);

      if (!(place >= 0 && place < layer->grid.dims[d]))
        return ORR_EXPR_NOTHING;
      coords.at[d] = (gint32) place;
    }
  layer->read (layer->data, orr_cell_grid_find (&layer->grid, &coords), &value);
  for (guint i = 0; i < value.width; i++)
    value.parts[i] = orr_cell_plan_unround (&(OrrCellPlan){ .is_single = layer->is_single }, value.parts[i]);
  return orr_cell_value_to_expr (value.parts, value.width, context->arena);
}

OrrExprValue
orr_cell_call (OrrHostFunction function, const OrrCellLayer *layer, const OrrExprValue *args,
               const OrrExprContext *context)
{
  return (function == ORR_HOST_CELLS ? count_cells : read_cell) (layer, args[1], context);
}

OrrExprValue
orr_cell_call_refuse (gboolean is_space, const char *name, const OrrExprContext *context)
{
  return is_space
      ? orr_expr_fail (context, _("the cells have no port or variable “%s”"), name)
                       : orr_expr_fail (context, _("cells() and cell() need a cell space that has rules"));
}
