#pragma once

#include "cells/orr-cell-grid.h"
#include "cells/orr-cell-value.h"

/* The most doubles that the values of one space may take. */
#define ORR_MAX_CELL_PARTS (G_GUINT64_CONSTANT (1) << 29)

/* A value for each cell of a grid. */
typedef struct
{
  OrrCellGrid grid;
  guint32 n_cells;
  guint width;
  double *parts; /* @width for each cell */
} OrrSheet;

/* @grid has at most ORR_MAX_CELLS. NULL if that many of @fill would pass ORR_MAX_CELL_PARTS. */
OrrSheet *orr_sheet_new (const OrrCellGrid *grid, const OrrCellValue *fill);
void orr_sheet_free (OrrSheet *self);

/* The sheet widens for a longer tuple. FALSE if it then would pass ORR_MAX_CELL_PARTS. */
gboolean orr_sheet_set (OrrSheet *self, guint32 cell, const OrrCellValue *value);

static inline const double *
orr_sheet_get (const OrrSheet *self, guint32 cell)
{
  return self->parts + (gsize) cell * self->width;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrSheet, orr_sheet_free)
