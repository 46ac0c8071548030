#include "cells/orr-sheet.h"

OrrSheet *
orr_sheet_new (const OrrCellGrid *grid, const OrrCellValue *fill)
{
  OrrSheet self = { *grid, orr_cell_grid_count (grid), fill->width };
  gsize n_parts = (gsize) self.n_cells * self.width;

  if (n_parts > ORR_MAX_CELL_PARTS)
    return NULL;
  self.parts = g_new (double, n_parts);
  for (gsize i = 0; i < n_parts; i++)
    self.parts[i] = fill->parts[self.width > 1 ? i % self.width : 0];
  return g_memdup2 (&self, sizeof self);
}

void
orr_sheet_free (OrrSheet *self)
{
  if (self)
    g_free (self->parts);
  g_free (self);
}

static void
widen (OrrSheet *self, guint width)
{
  double *parts = g_new (double, (gsize) self->n_cells *width);

  for (guint32 cell = 0; cell < self->n_cells; cell++)
    orr_cell_value_convert (orr_sheet_get (self, cell), self->width, parts + (gsize) cell * width, width);
  g_free (self->parts);
  self->parts = parts;
  self->width = width;
}

gboolean
orr_sheet_set (OrrSheet *self, guint32 cell, const OrrCellValue *value)
{
  if ((gsize) self->n_cells * value->width > ORR_MAX_CELL_PARTS)
    return FALSE;
  if (value->width > self->width)
    widen (self, value->width);
  orr_cell_value_convert (value->parts, value->width, self->parts + (gsize) cell * self->width, self->width);
  return TRUE;
}
