#pragma once

#include "geometry/orr-vec.h"
#include "model/orr-type.h"

typedef enum
{
  ORR_SHAPE_AUTOMATIC,
  ORR_SHAPE_BOX,
  ORR_SHAPE_SPHERE,
  ORR_SHAPE_CYLINDER,
  ORR_SHAPE_CONE,
  ORR_SHAPE_PLANE,
  ORR_SHAPE_CAPSULE,
  ORR_SHAPE_TORUS,
  ORR_SHAPE_TUBE,
  ORR_SHAPE_DOME,
  ORR_SHAPE_WEDGE,
  ORR_SHAPE_PYRAMID,
  ORR_SHAPE_ARROW,
  ORR_SHAPE_MESH,
  ORR_SHAPE_FLOOR_PLAN,
  ORR_SHAPE_BACKDROP,
  ORR_SHAPE_TERRAIN,
  ORR_SHAPE_NONE /* a group */
} OrrShape;

/* Which of a mesh file's axes points up. */
typedef enum
{
  ORR_UP_AUTOMATIC,
  ORR_UP_X,
  ORR_UP_Y,
  ORR_UP_Z
} OrrUpAxis;

extern const OrrChoice orr_shapes[];
extern const OrrChoice orr_up_axes[];

/* One that needs no file. */
static inline gboolean
orr_shape_is_primitive (OrrShape shape)
{
  return shape >= ORR_SHAPE_BOX && shape < ORR_SHAPE_MESH;
}

static inline gboolean
orr_shape_needs_file (OrrShape shape)
{
  return shape >= ORR_SHAPE_MESH && shape <= ORR_SHAPE_TERRAIN;
}

/* One that sets the scene, rather than acting in it. */
static inline gboolean
orr_shape_is_scenery (OrrShape shape)
{
  return shape == ORR_SHAPE_PLANE || (shape >= ORR_SHAPE_FLOOR_PLAN && shape <= ORR_SHAPE_TERRAIN);
}

/* The size for a new model of that shape. */
OrrVec orr_shape_get_size (OrrShape shape);

/* clang-format off */

#define WHEN_SHAPE(bits) .when = "shape", .when_is = (bits), .flags = ORR_PROPERTY_LOOK
#define PICTURE_SHAPES (BIT (ORR_SHAPE_FLOOR_PLAN) | BIT (ORR_SHAPE_BACKDROP))

/* The rows of all that has a look: models and visual states. */
#define LOOK_ROWS \
  { "shape", N_("Shape"), N_("The solid that is drawn"), ORR_KIND_CHOICE, \
    .choices = orr_shapes, .flags = ORR_PROPERTY_LOOK }, \
  { "mesh", N_("Mesh"), N_("An OBJ, STL, PLY, glTF or COLLADA file, scaled to fit the size"), ORR_KIND_PATH, \
    .hint = ORR_HINT_MESH, WHEN_SHAPE (BIT (ORR_SHAPE_MESH)) }, \
  { "up", N_("Up axis"), N_("Which of the file’s axes points up"), ORR_KIND_CHOICE, \
    .choices = orr_up_axes, WHEN_SHAPE (BIT (ORR_SHAPE_MESH)) }, \
  { "materials", N_("Materials"), N_("Shows the file’s own colours and textures, which a colour then tints"), \
    ORR_KIND_BOOLEAN, WHEN_SHAPE (BIT (ORR_SHAPE_MESH)) }, \
  { "picture", N_("Picture"), N_("A PNG or JPEG file; for terrain, its lightest part is the highest"), \
    ORR_KIND_PATH, .hint = ORR_HINT_IMAGE, WHEN_SHAPE (PICTURE_SHAPES | BIT (ORR_SHAPE_TERRAIN)) }, \
  { "texture", N_("Texture"), N_("A picture to drape over terrain, or to replace a mesh’s materials"), ORR_KIND_PATH, \
    .unset = N_("Automatic"), .hint = ORR_HINT_IMAGE, WHEN_SHAPE (BIT (ORR_SHAPE_TERRAIN) | BIT (ORR_SHAPE_MESH)) }, \
  { "stretch", N_("Fill size"), N_("Fills the size along every axis, whatever the file’s own proportions"), \
    ORR_KIND_BOOLEAN, WHEN_SHAPE (PICTURE_SHAPES | BIT (ORR_SHAPE_MESH)) }, \
  { "color", N_("Colour"), N_("The colour of the shape"), ORR_KIND_COLOR, \
    .unset = N_("Automatic"), .flags = ORR_PROPERTY_LOOK }, \
  { "opacity", N_("Opacity"), N_("From 0, unseen, to 1, solid; that of a state multiplies its model’s"), \
    ORR_KIND_REAL, { .real = 1 }, .max = 1, .step = 0.05, .flags = ORR_PROPERTY_LOOK }

/* clang-format on */
