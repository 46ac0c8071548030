#pragma once

#include "scene/orr-grid.h"

/* Finding a cell without a pointer. Each gives ORR_NONE if there is no such cell. */

/* By its coordinates in any spelling, or by its name if it has none. */
guint32 orr_cell_find_named (const OrrSpace *space, const char *text);

/* The one within the slice that has the lowest coordinates. */
guint32 orr_cell_find_first (const OrrGrid *grid);

/* The nearest one in the same layer that lies @right (1 or -1) along X, or else @back along Y. */
guint32 orr_cell_find_beside (const OrrGrid *grid, guint32 cell, int right, int back);

/* The nearest one within the slice that is in line with @cell, which may be @cell. */
guint32 orr_cell_find_in_slice (const OrrGrid *grid, guint32 cell);
