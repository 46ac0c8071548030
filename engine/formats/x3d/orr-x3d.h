#pragma once

#include "formats/bake/orr-bake.h"

/* Labels and legends are laid out for a window of this size. A viewer's may be no narrower than 4:3. */
#define ORR_X3D_WIDTH 960
#define ORR_X3D_HEIGHT 720

typedef struct
{
  const char *title;
  const GPtrArray *legends; /* OrrLegend */
  OrrLosses *losses;
} OrrX3dOptions;

/* Writes @bake, which must have a camera, as X3D 3.3. X3D has Y up, so the whole is turned. */
gboolean orr_x3d_save (const OrrBake *bake, const char *path, const OrrX3dOptions *options, OrrJob *job,
                       GError **error);
