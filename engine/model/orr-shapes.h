#pragma once

#include "model/orr-type.h"

typedef enum
{
  ORR_SHAPE_AUTOMATIC,
  ORR_SHAPE_BOX,
  ORR_SHAPE_SPHERE,
  ORR_SHAPE_CYLINDER,
  ORR_SHAPE_CONE,
  ORR_SHAPE_MESH,
  ORR_SHAPE_NONE /* a group */
} OrrShape;

extern const OrrChoice orr_shapes[];

/* clang-format off */

/* The rows of all that has a look: models and visual states. */
#define LOOK_ROWS \
  { "shape", N_("Shape"), N_("The solid that is drawn"), ORR_KIND_CHOICE, \
    .choices = orr_shapes, .flags = ORR_PROPERTY_LOOK }, \
  { "mesh", N_("Mesh"), N_("An OBJ, STL, PLY, glTF or COLLADA file, scaled to fit the size"), ORR_KIND_PATH, \
    .hint = ORR_HINT_MESH, .when = "shape", .when_is = BIT (ORR_SHAPE_MESH), .flags = ORR_PROPERTY_LOOK }, \
  { "color", N_("Colour"), N_("The colour of the shape"), ORR_KIND_COLOR, \
    .unset = N_("Automatic"), .flags = ORR_PROPERTY_LOOK }

/* clang-format on */
