#pragma once

#include "model/orr-type.h"

/* What surveyed data brings besides shapes. */

/* How a reference system's coordinates become metres east, north and up. */
typedef enum
{
  ORR_GEO_METRES,
  ORR_GEO_FEET,
  ORR_GEO_DEGREES,
  ORR_GEO_MERCATOR
} OrrGeoUnits;

extern const OrrType orr_attribute_type;
extern const OrrType orr_georeference_type;

/* clang-format off */
#define POLYGON_ROWS \
  { "geometry", N_("Polygons"), N_("In place of a mesh file: WKT, such as MULTIPOLYGON Z (…), which fills the size"), \
    ORR_KIND_TEXT, .unset = N_("None"), WHEN_SHAPE (BIT (ORR_SHAPE_MESH)) }, \
  { "surface-colors", N_("Face colours"), N_("A colour for each of the polygons in turn, as in #d9d4c7*4 #b5604a*2"), \
    ORR_KIND_TEXT, .unset = N_("None"), WHEN_SHAPE (BIT (ORR_SHAPE_MESH)) },
/* clang-format on */
