#pragma once

#include "model/orr-type.h"

/* Cell spaces. Each enumeration lists the choices of a property, in order. */

typedef enum
{
  ORR_LAYERS_SIDE_BY_SIDE,
  ORR_LAYERS_STACKED
} OrrLayers;

extern const OrrType orr_cell_space_type;

#define ORR_CELL_TYPES &orr_cell_space_type
