#pragma once

#include "geometry/orr-mesh.h"

/* All the triangles of an OBJ, STL, PLY, glTF or COLLADA file, upright and fitted to the unit cube. */
OrrMesh *orr_mesh_file_read (const char *path, GError **error);
