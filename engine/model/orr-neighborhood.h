#pragma once

#include "cells/orr-cell-grid.h"
#include "model/orr-document.h"

/* The "neighbours" of a cell space, as an array of OrrCoords. */

/* By how the distance to a neighbour is measured. */
typedef enum
{
  ORR_NEIGHBORS_MOORE,
  ORR_NEIGHBORS_VON_NEUMANN,
  ORR_NEIGHBORS_ROUND,
} OrrNeighborShape;

/* A space that lists none has the cell itself. */
GArray *orr_neighborhood_read (const OrrNode *space, guint n_dims);

/* Every offset within @reach, along each coordinate that has more than one cell. NULL if they are too many.
 */
GArray *orr_neighborhood_make (const OrrCellGrid *grid, OrrNeighborShape shape, guint reach, GError **error);

/* Its index, or ORR_NONE. */
guint32 orr_neighborhood_find (const GArray *offsets, const OrrCoords *offset);

/* Adds @offset in its sorted place, or takes it out unless it is the last. */
void orr_neighborhood_toggle (GArray *offsets, const OrrCoords *offset);

/* One step. */
void orr_edit_set_neighbors (OrrDocument *document, const OrrNode *space, const GArray *offsets,
                             guint n_dims);
