#pragma once

#include "scene/orr-colormap.h"
#include "scene/orr-theme.h"

#include <pango/pangocairo.h>

/* Pictures of labels and legends, as Cairo images with @scale device pixels to each logical one. */

typedef enum
{
  ORR_TEXT_NAME,
  ORR_TEXT_DETAIL,
  ORR_TEXT_PLATFORM,
  ORR_TEXT_MESSAGE,
  ORR_TEXT_CAPTION,
  ORR_TEXT_ANIMATION,
  ORR_TEXT_TAG, /* as a message, with a rim that keeps it clear of a shape of its own colour */
} OrrTextStyle;

typedef struct
{
  OrrTextStyle style;
  OrrColor color; /* 0 for the theme's */
  int width;      /* to wrap at */
  int n_lines;
  int size; /* of the font, in pixels; 0 for the style's own */
} OrrTextLook;

cairo_surface_t *orr_sprite_paint_text (PangoContext *context, const OrrTheme *theme, double scale,
                                        const char *text, OrrTextLook look);

/* It takes further columns to stay within @max_height. */
cairo_surface_t *orr_sprite_paint_legend (PangoContext *context, const OrrTheme *theme, double scale,
                                          const OrrLegend *legend, double max_height);

/* @size is in pixels. */
PangoLayout *orr_sprite_make_layout (PangoContext *context, const char *text, int size, PangoWeight weight);

void orr_cairo_set_color (cairo_t *cr, OrrColor color);
void orr_cairo_add_rounded_box (cairo_t *cr, double x, double y, double width, double height, double radius);
