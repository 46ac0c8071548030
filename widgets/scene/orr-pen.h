#pragma once

#include "render/orr-sprite.h"
#include "scene/orr-theme.h"

/* A handle has a rim in the colour of the ground, which keeps it clear of a model of its own colour. */
typedef struct
{
  cairo_t *cr;
  const OrrTheme *theme;
  OrrColor color;
  double swell; /* pixels that it grows by under the pointer */
} OrrPen;

/* These two keep the path. */
static inline void
orr_pen_stroke_rim (const OrrPen *pen, double width, double opacity)
{
  cairo_set_line_width (pen->cr, width + pen->swell + 2);
  orr_cairo_set_color (pen->cr, orr_color_with_alpha (pen->theme->ground, 0.6 * opacity));
  cairo_stroke_preserve (pen->cr);
}

static inline void
orr_pen_fill (const OrrPen *pen, OrrColor color)
{
  orr_cairo_set_color (pen->cr, color);
  cairo_fill_preserve (pen->cr);
}

static inline void
orr_pen_stroke (const OrrPen *pen, double width, double opacity)
{
  orr_pen_stroke_rim (pen, width, opacity);
  cairo_set_line_width (pen->cr, width + pen->swell);
  orr_cairo_set_color (pen->cr, orr_color_with_alpha (pen->color, opacity));
  cairo_stroke (pen->cr);
}
