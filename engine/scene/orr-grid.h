#pragma once

#include "geometry/orr-vec.h"
#include "model/orr-node.h"
#include "trace/orr-trace.h"

#define ORR_PLATE_HEIGHT 0.12

/* Where the cells of a space lie, in its own frame: columns along X, and row 0 farthest along Y, which the
 * default camera shows at the top. Each combination of the further coordinates is a layer. */
typedef struct
{
  const OrrSpace *space;
  OrrVec cell; /* its size */
  double n_rows, n_columns;
  double n_layers;
  double across;     /* layers from left to right */
  double per_stack;  /* layers from the ground up; 1 when they lie side by side */
  OrrVec layer_step; /* along each axis */
  OrrBox bounds;
} OrrGrid;

/* @node is a cell space. */
OrrGrid orr_grid_make (const OrrNode *node, const OrrSpace *space);

/* The floor of a layer, on which its cells stand. */
OrrBox orr_grid_get_plate (const OrrGrid *self, double layer);

/* The middle of a cell's base. */
OrrVec orr_grid_locate (const OrrGrid *self, guint32 cell);

/* Such as "layer 2", or "layer 2,0" in four dimensions. */
char *orr_grid_name_layer (const OrrGrid *self, guint layer);
