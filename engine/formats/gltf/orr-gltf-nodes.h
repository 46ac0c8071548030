#pragma once

#include "formats/gltf/orr-gltf-writer.h"

/* Writes the nodes of the bake, which keep their indices, and all that they refer to. */
gboolean orr_gltf_add_nodes (OrrGltfWriter *self, OrrJob *job, GError **error);
