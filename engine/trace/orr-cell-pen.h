#pragma once

#include "cells/orr-cell-plan.h"
#include "trace/orr-recorder.h"

/* Records the values of cells, as orr-run-cells.h describes, for all the spaces of one plan. */
typedef struct _OrrCellPen OrrCellPen;

/* Both are borrowed, and @plan has its sheets. */
OrrCellPen *orr_cell_pen_new (OrrRecorder *recorder, const OrrCellPlan *plan);
void orr_cell_pen_free (OrrCellPen *self);

/* Makes @entity a space of the plan, whose cells' names start with @prefix. */
void orr_cell_pen_add_space (OrrCellPen *self, guint32 entity, const char *prefix);

/* A row for each of @cells. @values has @width numbers for each. */
void orr_cell_pen_write (OrrCellPen *self, guint32 channel, const guint32 *cells, const double *values,
                         guint width, guint count);
/* A row for every cell, with how @slot starts. */
void orr_cell_pen_write_sheet (OrrCellPen *self, guint32 channel, guint slot);

/* The coordinates (guint32) of all the cells of @grid, for an OrrSpace. */
GArray *orr_cell_grid_list_coords (const OrrCellGrid *grid);
