#pragma once

#include "model/orr-type.h"

/* Cell spaces. Each enumeration lists the choices of a property, in order. */

typedef enum
{
  ORR_LAYERS_SIDE_BY_SIDE,
  ORR_LAYERS_STACKED
} OrrLayers;

typedef enum
{
  ORR_CELLS_FREE,
  ORR_CELLS_ON_LINE,
  ORR_CELLS_ON_PLANE,
  ORR_CELLS_IN_BOX
} OrrCellAlignment;

typedef enum
{
  ORR_SCALE_AUTOMATIC,
  ORR_SCALE_SUNSET,
  ORR_SCALE_SEA,
  ORR_SCALE_COLD_HOT,
  ORR_SCALE_GREY
} OrrColorScale;

typedef enum
{
  ORR_RELIEF_AUTOMATIC,
  ORR_RELIEF_NONE,
  ORR_RELIEF_HEIGHT,
  ORR_RELIEF_SIZE
} OrrRelief;

typedef enum
{
  ORR_VALUES_LISTED,
  ORR_VALUES_IN_RANGE,
  ORR_VALUES_FOREGROUND
} OrrValueChoice;

extern const OrrType orr_cell_space_type;
extern const OrrType orr_value_look_type;
extern const OrrType orr_cell_type; /* one that has been moved */

#define ORR_CELL_TYPES &orr_cell_space_type, &orr_value_look_type, &orr_cell_type
