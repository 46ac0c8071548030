#include "model/orr-rows.h"

/* clang-format off */

const OrrChoice orr_shapes[] = {
  { "automatic", N_("Automatic") }, { "box", N_("Box") }, { "sphere", N_("Sphere") },
  { "cylinder", N_("Cylinder") }, { "cone", N_("Cone") }, { "mesh", N_("Mesh") },
  { "none", N_("None") }, { 0 },
};

/* clang-format on */
