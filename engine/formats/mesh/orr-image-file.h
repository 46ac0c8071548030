#pragma once

#include "base/orr-job.h"
#include "geometry/orr-image.h"

#define ORR_MAX_MEGAPIXELS 100

/* A larger picture is scaled down, since every graphics card takes this size. */
#define ORR_MAX_TEXTURE_SIDE 4096

/* Grey levels from the top left. */
typedef struct
{
  guint width, height;
  guint16 levels[];
} OrrLevels;

/* These decode PNG and JPEG. Errors name @path, and @job, which may be NULL, can cancel them. */
OrrImage *orr_image_decode (GBytes *bytes, const char *path, OrrJob *job, GError **error);

/* All 16 bits of a PNG that has them. Free it with g_free(). */
OrrLevels *orr_image_decode_levels (GBytes *bytes, const char *path, OrrJob *job, GError **error);

/* The file of @image, whose @type is "png", or "jpeg" for a large and opaque one unless it @is_exact. */
GBytes *orr_image_encode (const OrrImage *image, gboolean is_exact, const char **type);

/* A "data:" URI that holds @image. Some viewers tell such pictures apart only by their @name. */
char *orr_image_encode_uri (const OrrImage *image, const char *name);
