#pragma once

#include "formats/mesh/orr-intake.h"
#include "geometry/orr-mesh.h"
#include "model/orr-recipe.h"

#define ORR_MAX_MEGATRIANGLES 5

/* All the triangles of an OBJ, STL, PLY, glTF or COLLADA file, upright and fitted to the unit cube. */
OrrMesh *orr_mesh_file_read (const OrrRecipe *recipe, OrrIntake *intake, GError **error);

/* Nine floats for each triangle, where the file puts it, and with those that have no area. It fails if there
 * is none, or one that is not finite. */
GArray *orr_mesh_file_read_corners (const char *path, OrrIntake *intake, GError **error);

/* By its name alone. */
gboolean orr_mesh_file_is_known (const char *path);

/* Whether the format says how long its unit is. The mesh's source is then in metres. */
gboolean orr_mesh_file_has_unit (const char *path);

/* Where a point of a file is once its axis @up is turned to Z. */
OrrVec orr_mesh_file_stand_up (OrrVec point, OrrUpAxis up);

/* The inverse. */
OrrVec orr_mesh_file_lay_down (OrrVec point, OrrUpAxis up);
