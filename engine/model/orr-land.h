#pragma once

#include "model/orr-document.h"

/* Whether it is wide, flat polygons that nothing collides with, as the terrain and roads of a city are. Other
 * models stand on it rather than beside it. */
gboolean orr_node_is_land (const OrrNode *node);
