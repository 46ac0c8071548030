#pragma once

#include "base/orr-color.h"
#include "model/orr-cell-types.h"
#include "trace/orr-survey.h"

#define ORR_COLOR_UNDEFINED ORR_RGB (0x4a4d57)
#define ORR_COLOR_OUT_OF_RANGE ORR_RGB (0xbfae94)
#define ORR_COLOR_NO_VALUE ORR_RGB (0xd5d9e2)

/* A scale is given by the values at this many even steps along it, from the lowest up. */
#define ORR_SCALE_MARKS 5

typedef struct
{
  char *label;
  OrrColor color;
} OrrLegendEntry;

typedef struct
{
  char *title;
  gboolean has_scale; /* above the entries */
  OrrColorScale scale;
  double marks[ORR_SCALE_MARKS];
  GArray *entries;
} OrrLegend;

OrrLegend *orr_legend_new (const char *title);
void orr_legend_free (OrrLegend *self);
void orr_legend_add (OrrLegend *self, OrrColor color, const char *label);

/* The colour at a @position from 0 to 1 along @scale. */
OrrColor orr_scale_get_color (OrrColorScale scale, double position);

/* What the user asked of a colour map. */
typedef struct
{
  OrrColorScale scale;
  gboolean has_range;
  double low, high; /* in either order */
} OrrColorChoice;

/* How values become colours: by a palette, by a colour for each of a few values, or by a scale. */
typedef struct
{
  const GArray *palette; /* OrrColorRange, borrowed; or NULL */
  OrrSeries series;      /* of every space that shares the map */
  OrrColorChoice choice;
  gboolean lacks_values; /* some cell starts without one */

  /* Set by orr_colormap_finish(). */
  gboolean categorical;
  OrrColor colors[ORR_MAX_CATEGORIES];
  double marks[ORR_SCALE_MARKS];
} OrrColormap;

OrrColormap *orr_colormap_new (const GArray *palette);
void orr_colormap_include (OrrColormap *self, const OrrSeries *series);
void orr_colormap_finish (OrrColormap *self);

/* @rank gets the value's place in the map, from 0 to 1. */
OrrColor orr_colormap_lookup (const OrrColormap *self, OrrValue value, double *rank);
OrrLegend *orr_colormap_make_legend (const OrrColormap *self, const char *title);

/* The first range that holds @number. Its high end belongs to it only if it starts no other. -1 for none. */
int orr_palette_find (const GArray *palette, double number);
