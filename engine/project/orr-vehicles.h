#pragma once

#include "model/orr-document.h"

/* Adds the models "car" and "helicopter" of the city example, with their keys and the cameras "behind-car"
 * and "behind-helicopter", as one step. The car circles on the free ground that is nearest to the middle of
 * what collides, and the helicopter above it. On a slope without terrain, it adds ground too. FALSE if
 * @document has a model of either name at its top. */
gboolean orr_edit_add_vehicles (OrrDocument *document, GError **error);
