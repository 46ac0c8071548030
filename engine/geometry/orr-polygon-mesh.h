#pragma once

#include "geometry/orr-mesh.h"
#include "geometry/orr-polygons.h"

/* A finished mesh that fills the unit cube, from well-known text. @colors, unless it is empty, paints the
 * polygons in turn, as in "#d9d4c7*4 #88aacc80"; the last goes on to the end. */
OrrMesh *orr_polygon_mesh_new (const char *wkt, const char *colors, GError **error);

/* That text for @colors (OrrColor). */
char *orr_polygon_mesh_format_colors (const GArray *colors);

/* The size at which the mesh of polygons within @box is true to them. Even a flat one has some thickness. */
OrrVec orr_polygon_mesh_get_size (OrrBox box);
