#pragma once

#include "base/orr-color.h"

#include <cairo.h>

static inline OrrColor
orr_test_get_pixel (cairo_surface_t *image, gsize x, gsize y)
{
  guint32 pixel;

  memcpy (&pixel,
          cairo_image_surface_get_data (image) + y * (gsize) cairo_image_surface_get_stride (image) + 4 * x,
          4);
  return ORR_RGB (pixel);
}
