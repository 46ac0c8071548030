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

typedef enum
{
  ORR_BORDER_OPEN,
  ORR_BORDER_WRAPPED
} OrrCellBorder;

typedef enum
{
  ORR_DELAY_TRANSPORT,
  ORR_DELAY_INERTIAL
} OrrCellDelay;

typedef enum
{
  ORR_PRECISION_DOUBLE,
  ORR_PRECISION_SINGLE
} OrrCellPrecision;

extern const OrrType orr_cell_space_type;
extern const OrrType orr_value_look_type;
extern const OrrType orr_cell_type; /* one that has been moved */

/* The parts that make a space run. */
extern const OrrType orr_cell_rules_type;
extern const OrrType orr_cell_macro_type;
extern const OrrType orr_cell_zone_type;
extern const OrrType orr_cell_variable_type;
extern const OrrType orr_cell_values_type;
extern const OrrType orr_cell_link_type;

/* The colours of a space's own palette. */
extern const OrrType orr_cell_color_type;

#define ORR_CELL_TYPES                                                                                       \
  &orr_cell_space_type, &orr_value_look_type, &orr_cell_type, &orr_cell_color_type, &orr_cell_rules_type,    \
      &orr_cell_macro_type, &orr_cell_zone_type, &orr_cell_variable_type, &orr_cell_values_type,             \
      &orr_cell_link_type
#define ORR_CELL_DEVS_PARTS                                                                                  \
  "cell-rules", "cell-macro", "cell-zone", "cell-variable", "cell-link", "cell-values"
