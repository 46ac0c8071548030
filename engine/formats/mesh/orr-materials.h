#pragma once

#include "formats/mesh/orr-assimp.h"
#include "geometry/orr-image.h"

/* The textures of one mesh file may have this many pixels in all, once they are scaled down. */
#define ORR_MAX_TEXTURE_MEGAPIXELS 200

/* What Orrery draws of a material. */
typedef struct
{
  gboolean is_given;  /* rather than made up by Assimp */
  gboolean is_opaque; /* whatever alpha its colours and its texture have */
  OrrColorParts color;
  OrrImage *texture; /* or NULL */
  guint uv_set;
  struct aiUVTransform uv_transform;
} OrrMaterial;

/* An OrrMaterial for each of the materials of @scene, which is from the file @path. A texture that cannot be
 * had is a warning. The picture @overlay, which may be NULL or empty, takes the place of them all if the
 * scene has coordinates for it. */
GArray *orr_materials_read (const struct aiScene *scene, const char *path, const char *overlay,
                            OrrIntake *intake);
