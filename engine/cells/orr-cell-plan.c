#include "cells/orr-cell-plan.h"

#include "base/orr-array.h"

static void
clear_text (gpointer data)
{
  OrrCellText *text = data;

  g_free (text->name);
  g_free (text->text);
}

static void
clear_link (gpointer data)
{
  OrrCellLink *link = data;

  g_free (link->port);
  g_free (link->cell_port);
}

OrrCellPlan *
orr_cell_plan_new (const OrrCellGrid *grid)
{
  OrrCellPlan self = {
    .grid = *grid,
    .neighbors = orr_array_new (sizeof (OrrCoords), NULL),
    .slots = g_ptr_array_new_with_free_func (g_free),
    .n_ports = 1,
    .rules = orr_array_new (sizeof (OrrCellText), clear_text),
    .macros = orr_array_new (sizeof (OrrCellText), clear_text),
    .local = ORR_NONE,
    .zones = orr_array_new (sizeof (OrrCellZone), NULL),
    .links = orr_array_new (sizeof (OrrCellLink), clear_link),
    .width = 1,
    .sheets = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_sheet_free),
  };

  g_ptr_array_add (self.slots, g_strdup ("out"));
  return g_memdup2 (&self, sizeof self);
}

void
orr_cell_plan_free (OrrCellPlan *self)
{
  if (!self)
    return;
  g_array_unref (self->neighbors);
  g_ptr_array_unref (self->slots);
  g_array_unref (self->rules);
  g_array_unref (self->macros);
  g_array_unref (self->zones);
  g_array_unref (self->links);
  g_ptr_array_unref (self->sheets);
  g_free (self);
}

guint32
orr_cell_plan_find_rules (const OrrCellPlan *self, guint32 cell)
{
  OrrCoords coords = orr_cell_grid_locate (&self->grid, cell);

  for (guint i = self->zones->len; i-- > 0;)
    if (orr_cell_box_has (&g_array_index (self->zones, OrrCellZone, i).box, &coords))
      return g_array_index (self->zones, OrrCellZone, i).rules;
  return self->local;
}

guint32
orr_cell_plan_find_slot (const OrrCellPlan *self, OrrSpan name, gboolean is_variable)
{
  for (guint slot = is_variable ? self->n_ports : 0; slot < (is_variable ? self->slots->len : self->n_ports);
       slot++)
    if (orr_span_is_caseless (name, self->slots->pdata[slot]))
      return slot;
  return ORR_NONE;
}

double
orr_cell_plan_unround (const OrrCellPlan *self, double number)
{
  double typed;

  return self->is_single &&
                 orr_number_parse (orr_span (orr_number_format_rounded (number, 7).text), &typed) &&
                 orr_cell_plan_round (self, typed) == number
             ? typed
             : number;
}

char *
orr_cell_plan_dup_logged_name (const OrrCellPlan *self, guint slot)
{
  return g_strconcat (slot > 0 && slot < self->n_ports ? "out_" : "", self->slots->pdata[slot], NULL);
}
