#pragma once

#include "base/orr-output.h"

#include <cairo.h>

/* Writes a PNG file row by row, so that no picture need fit in memory. */
typedef struct _OrrPng OrrPng;

/* @output is borrowed, and is left to be committed. @comment, which may be NULL, goes near the start. */
OrrPng *orr_png_new (OrrOutput *output, int width, int height, const char *comment, GError **error);
void orr_png_free (OrrPng *self);

/* Each pixel is 0xRRGGBB. The last row ends the file. */
gboolean orr_png_add_rows (OrrPng *self, const guint32 *pixels, int n_rows, GError **error);

/* All of that, for an opaque image. */
gboolean orr_png_write_image (OrrOutput *output, cairo_surface_t *image, const char *comment, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrPng, orr_png_free)
