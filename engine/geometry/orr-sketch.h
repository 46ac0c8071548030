#pragma once

#include "geometry/orr-mesh.h"

/* A small picture of @mesh, from the front and a little above, made without a graphics card. @axes are where
 * its own three go, which scales and turns it. A mesh that is not painted is drawn in @color. */
OrrImage *orr_sketch_mesh (const OrrMesh *mesh, const OrrVec axes[3], OrrColor color, guint side);
