#pragma once

#include "base/orr-output.h"
#include "formats/bake/orr-bake.h"

/* Writes a binary glTF 2.0 file, with Y up, and does not commit it. @bake must be without labels. Errors that
 * are not those of @output name no file. */
gboolean orr_gltf_write (const OrrBake *bake, const char *title, OrrOutput *output, OrrLosses *losses,
                         OrrJob *job, GError **error);
