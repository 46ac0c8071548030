#pragma once

#include "base/orr-color.h"

/* The colour ranges (OrrColorRange) of a CD++ palette, in either of its two forms. */
GArray *orr_pal_read (const char *path, GError **error);
