#pragma once

#include "render/orr-renderer.h"

/* Draws an overlay's images, all at once, from one texture that keeps those of recent frames. Every call
 * needs the same GL context to be current. */
typedef struct _OrrAtlas OrrAtlas;

OrrAtlas *orr_atlas_new (GError **error);
void orr_atlas_free (OrrAtlas *self);
void orr_atlas_draw (OrrAtlas *self, const GArray *placements, OrrTile tile, double scale);
