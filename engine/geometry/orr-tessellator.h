#pragma once

#include "geometry/orr-polygons.h"

/* Appends to @corners (OrrVec) three for each triangle of @polygon, wound as its outline is. It may be
 * concave, have holes and cross itself. FALSE if that takes GLU, and it is not installed. */
gboolean orr_tessellate (const OrrPolygons *polygons, guint polygon, GArray *corners, GError **error);
