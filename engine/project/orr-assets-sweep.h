#pragma once

#include "project/orr-assets.h"

/* Forgets the meshes and pictures that @document no longer has. No stage may be using them. */
void orr_assets_sweep (OrrAssets *self, const OrrDocument *document);
