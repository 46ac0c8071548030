#pragma once

#include "cells/orr-swath-kernels.h"

/* Where the cells of a space lie in a plane. A margin runs round the grid, as wide as the neighbourhood
 * reaches, so that each neighbour is the same distance in memory from every cell. The margin of an open space
 * stays undefined, and that of a wrapped one holds images of the far edges. */
typedef struct
{
  const OrrCellPlan *plan;
  guint32 before[ORR_MAX_DIMS], after[ORR_MAX_DIMS]; /* the margin */
  gsize strides[ORR_MAX_DIMS];
  guint32 n_swaths;
  gssize *offsets;      /* of each neighbour */
  OrrLaneSet *cells;    /* for each swath, the lanes that are not margin */
  OrrLaneSet *edges;    /* those of them that have images */
  guint32 *first_cells; /* how many cells come before it */
} OrrHalo;

/* The most images that a cell can have, and itself. */
#define ORR_HALO_MAX_PLACES (1u << ORR_MAX_DIMS)

/* FALSE, leaving nothing to clear, if a plane would have more than @most places. */
gboolean orr_halo_init (OrrHalo *self, const OrrCellPlan *plan, guint64 most);
void orr_halo_clear (OrrHalo *self);

gsize orr_halo_find (const OrrHalo *self, guint32 cell);
/* Fills in the place of @cell and then those of its images, and returns how many those are together. */
guint orr_halo_list_places (const OrrHalo *self, guint32 cell, gsize *places);

static inline guint32
orr_halo_get_cell (const OrrHalo *self, gsize swath, guint64 lane)
{
  OrrLaneSet margin = ~self->cells[swath] & (orr_lane_set_of (lane) - 1);

  return self->first_cells[swath] + (guint32) lane - (margin ? orr_lane_set_count (margin) : 0);
}
