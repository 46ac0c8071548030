#pragma once

#include "geometry/orr-vec.h"
#include "model/orr-node.h"
#include "trace/orr-trace.h"

#define ORR_PLATE_HEIGHT 0.12

/* The cells that are shown: those whose coordinate @axis is one of @count values from @first. */
typedef struct
{
  guint axis;
  guint32 first;
  guint32 count; /* 0 when the space is whole */
} OrrSlice;

/* Where the cells of a space lie, in its own frame: columns along X, and row 0 farthest along Y, which the
 * default camera shows at the top. Each combination of the further coordinates is a layer. */
typedef struct
{
  const OrrSpace *space;
  OrrCellAlignment alignment;
  OrrSlice slice;
  gboolean stacked;

  /* Which cell goes where. A place is a column, a row and a layer. */
  guint order[ORR_MAX_DIMS];    /* the coordinates of the columns, of the rows, and then of the layers */
  guint32 counts[ORR_MAX_DIMS]; /* of the values of each coordinate that have room */
  OrrVec origin;                /* the place of coordinates that are all 0 */
  OrrVec strides[ORR_MAX_DIMS]; /* what each coordinate adds to that */
  double n_rows, n_columns, n_layers;
  double across;    /* layers from left to right */
  double per_stack; /* layers from the ground up; 1 when they lie side by side */

  /* Lengths. */
  OrrVec cell;       /* its size */
  OrrVec pitch;      /* from one cell to the next */
  OrrVec rim;        /* of a plate, around and below its cells */
  OrrVec layer_step; /* along each axis */
  OrrBox extent;     /* of the cells in their places */
  OrrBox bounds;     /* the same, and of any that were moved */
  /* In one layer or one stack, a cell is at first + the sum of its coordinates times these steps. */
  gboolean is_linear;
  OrrVec first, steps[ORR_MAX_DIMS];
} OrrGrid;

/* @node is a cell space. */
OrrGrid orr_grid_make (const OrrNode *node, const OrrSpace *space);

/* The floor of a layer, on which its cells stand. */
OrrBox orr_grid_get_plate (const OrrGrid *self, double layer);

/* The column, row and layer of @cell. */
OrrVec orr_grid_find_place (const OrrGrid *self, guint32 cell);

/* orr_grid_locate(), the long way. */
OrrVec orr_grid_locate_anywhere (const OrrGrid *self, guint32 cell);

/* Such as "layer 2", or "layer 2,0" in four dimensions. */
char *orr_grid_name_layer (const OrrGrid *self, guint layer);

/* The middle of the base of a cell's place. */
static inline OrrVec
orr_grid_locate (const OrrGrid *self, guint32 cell)
{
  OrrVec base = self->first;

  if (!self->is_linear)
    return orr_grid_locate_anywhere (self, cell);
  for (guint axis = 0; axis < self->space->n_dims; axis++)
    base = orr_vec_madd (base, self->steps[axis], orr_space_get_coords (self->space, cell)[axis]);
  return base;
}

/* Whether @cell is within the slice. */
static inline gboolean
orr_grid_shows (const OrrGrid *self, guint32 cell)
{
  return self->slice.count == 0 ||
         orr_space_get_coords (self->space, cell)[self->slice.axis] - self->slice.first < self->slice.count;
}
