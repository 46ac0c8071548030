#pragma once

#include "base/orr-number.h"

/* 0xRRGGBBAA, in sRGB. */
typedef guint32 OrrColor;

#define ORR_RGB(hex) ((OrrColor) (hex) << 8 | 0xff)

typedef struct
{
  double red, green, blue, alpha;
} OrrColorParts;

/* A palette's colour for values from @low up to @high. */
typedef struct
{
  double low, high;
  OrrColor color;
} OrrColorRange;

OrrColorParts orr_color_split (OrrColor color);
OrrColor orr_color_join (OrrColorParts parts);
OrrColor orr_color_mix (OrrColor from, OrrColor to, double amount);
OrrColor orr_color_with_alpha (OrrColor color, double alpha);

/* Black or white, whichever reads better on @background. */
OrrColor orr_color_get_ink (OrrColor background);

/* "#rrggbb" or "#rgb". */
gboolean orr_color_parse (const char *text, OrrColor *out);
OrrDigits orr_color_format (OrrColor color);

/* Colours that stay distinct under the common kinds of colour blindness. They repeat after ten. */
OrrColor orr_color_category (guint index);

/* A scale from 0 to 1 whose lightness falls steadily, so it also reads in grey. */
OrrColor orr_color_scale (double position);
