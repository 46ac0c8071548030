#pragma once

#include "cells/orr-swath-kernels.h"

/* A set of places in a plane, which can be gone through at a cost by its size and not by that of the plane.
 */
typedef struct
{
  OrrLaneSet *lanes; /* for each swath */
  guint32 *swaths;   /* those that have any */
  guint32 count, n_swaths;
} OrrCellMarks;

void orr_cell_marks_init (OrrCellMarks *self, guint32 n_swaths);
void orr_cell_marks_clear (OrrCellMarks *self);

/* Puts its swaths in order. */
void orr_cell_marks_sort (OrrCellMarks *self);
void orr_cell_marks_empty (OrrCellMarks *self);

static inline void
orr_cell_marks_add (OrrCellMarks *self, gsize swath, OrrLaneSet lanes)
{
  self->swaths[self->count] = (guint32) swath;
  self->count += !self->lanes[swath] & (lanes != 0);
  self->lanes[swath] |= lanes;
}

static inline void
orr_cell_marks_add_place (OrrCellMarks *self, gsize place)
{
  orr_cell_marks_add (self, place / ORR_SWATH_LANES, orr_lane_set_of (place % ORR_SWATH_LANES));
}
