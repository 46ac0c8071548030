#include "model/orr-rows.h"

/* clang-format off */

const OrrChoice orr_shapes[] = {
  { "automatic", N_("Automatic") }, { "box", N_("Box") }, { "sphere", N_("Sphere") },
  { "cylinder", N_("Cylinder") }, { "cone", N_("Cone") }, { "plane", N_("Plane") },
  { "capsule", N_("Capsule") }, { "torus", N_("Torus") }, { "tube", N_("Tube") }, { "dome", N_("Dome") },
  { "wedge", N_("Wedge") }, { "pyramid", N_("Pyramid") }, { "arrow", N_("Arrow") }, { "mesh", N_("Mesh") },
  { "floor-plan", N_("Floor plan") }, { "backdrop", N_("Backdrop") }, { "terrain", N_("Terrain") },
  { "none", N_("None") }, { 0 },
};

const OrrChoice orr_up_axes[] = {
  { "automatic", N_("Automatic") }, { "x", N_("X") }, { "y", N_("Y") }, { "z", N_("Z") }, { 0 },
};

/* clang-format on */

OrrVec
orr_shape_get_size (OrrShape shape)
{
  switch (shape)
    {
    case ORR_SHAPE_PLANE:
      return (OrrVec){ 4, 4, 1 };
    case ORR_SHAPE_CAPSULE:
      return (OrrVec){ 0.6, 0.6, 1.6 };
    case ORR_SHAPE_TORUS:
      return (OrrVec){ 1.2, 1.2, 0.3 };
    case ORR_SHAPE_DOME:
      return (OrrVec){ 1, 1, 0.5 };
    case ORR_SHAPE_ARROW:
      return (OrrVec){ 1.6, 0.8, 0.2 };
    default:
      return (OrrVec){ 1, 1, 1 };
    }
}
