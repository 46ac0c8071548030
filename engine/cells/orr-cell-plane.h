#pragma once

#include "cells/orr-sheet.h"

/* One layer of a grid, seen as rows and columns, and the shapes that can be drawn on it. */
typedef struct
{
  guint row_dim, column_dim; /* a grid of one coordinate has one row, and ORR_NONE for that */
  guint32 first;             /* the cell at the top left */
  guint32 n_rows, n_columns;
  guint32 row_stride, column_stride;
} OrrCellPlane;

/* It may lie beyond the border. */
typedef struct
{
  gint32 row, column;
} OrrCellSpot;

/* The layer that holds @through, which is inside @grid. */
OrrCellPlane orr_cell_plane_make (const OrrCellGrid *grid, guint row_dim, guint column_dim,
                                  OrrCoords through);

/* ORR_NONE beyond the border. */
static inline guint32
orr_cell_plane_find (const OrrCellPlane *self, OrrCellSpot spot)
{
  return (guint32) spot.row < self->n_rows && (guint32) spot.column < self->n_columns
             ? self->first + (guint32) spot.row * self->row_stride +
                   (guint32) spot.column * self->column_stride
             : ORR_NONE;
}

/* Where @cell is, or would be if it were in this layer. */
static inline OrrCellSpot
orr_cell_plane_locate (const OrrCellPlane *self, guint32 cell)
{
  return (OrrCellSpot){ (gint32) (cell / self->row_stride % self->n_rows),
                        (gint32) (cell / self->column_stride % self->n_columns) };
}

/* These append cells (guint32) to @cells, each once. */

/* What a round brush that is @size cells wide covers on its way. */
void orr_cell_plane_list_line (const OrrCellPlane *self, OrrCellSpot from, OrrCellSpot to, guint size,
                               GArray *cells);
void orr_cell_plane_list_rectangle (const OrrCellPlane *self, OrrCellSpot corner, OrrCellSpot opposite,
                                    GArray *cells);

/* The cells that have the value of @start and are joined to it side by side. */
void orr_cell_plane_list_region (const OrrCellPlane *self, const OrrSheet *sheet, OrrCellSpot start,
                                 GArray *cells);

/* Keeps each of @cells with the chance @share. Its fate depends on the seed and the cell alone. */
void orr_cells_scatter (GArray *cells, double share, guint64 seed);

/* A new array of few boxes (OrrCellBox) that hold just the cells whose number is @value, each once. */
GArray *orr_sheet_list_boxes (const OrrSheet *sheet, double value);
