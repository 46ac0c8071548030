#pragma once

#include "render/orr-gl.h"
#include "scene/orr-cell-picture.h"

/* Rays skip so many places at once along each axis, where they pass over all that those hold. */
#define ORR_BRICK_SIDE 8

/* In the order of their texture units. */
typedef enum
{
  ORR_TILE_COLORS, /* with smaller levels, for a sheet */
  ORR_TILE_FORMS,
  ORR_TILE_TOPS, /* of what each brick holds, in layers from the tile's first; -1 for an empty one */
  ORR_N_TILE_TEXTURES
} OrrTileTexture;

/* As much of a picture as fits one array texture. */
typedef struct
{
  guint start[3], size[3];
  GLuint textures[ORR_N_TILE_TEXTURES]; /* 0 for those that it does without, and until it is first bound */
  OrrPlaces stale;                      /* of the picture */

} OrrCellTile;

/* A picture, as GL has it. */
typedef struct
{
  const OrrCellPicture *picture;
  guint64 revision;
  GArray *tiles; /* OrrCellTile */
  guint brick[3];
} OrrCellTiles;

OrrCellTiles *orr_cell_tiles_new (const OrrCellPicture *picture);
void orr_cell_tiles_free (OrrCellTiles *self);

/* Takes note of what changed in the picture. */
void orr_cell_tiles_follow (OrrCellTiles *self);

/* Binds the textures of @tile, up to date. Returns the bytes that it sent. */
gsize orr_cell_tiles_bind (OrrCellTiles *self, OrrCellTile *tile);
