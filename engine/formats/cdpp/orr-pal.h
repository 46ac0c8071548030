#pragma once

#include "base/orr-color.h"

/* The colour ranges (OrrColorRange) of a CD++ palette, in either of its two forms. */
GArray *orr_pal_read (const char *path, GError **error);

/* In the form with a line for each range. */
void orr_pal_append (const GArray *ranges, GString *text);
gboolean orr_pal_write (const GArray *ranges, const char *path, GError **error);
