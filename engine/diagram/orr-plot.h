#pragma once

#include "diagram/orr-plotter.h"
#include "trace/orr-waveform.h"

/* A chart of numbers, as it is drawn in the window and on paper. Make one, add its series and fill them in.
 */

typedef enum
{
  ORR_PLOT_TIME,      /* of waveforms */
  ORR_PLOT_HISTOGRAM, /* each point is a bin from low to high, with the share y */
  ORR_PLOT_SHARES,    /* a bar for each series, in which the category x has the share y */
  ORR_PLOT_POINTS,    /* y against x, joined, with an error bar from low to high unless those are NAN */
} OrrPlotKind;

typedef struct
{
  double x, y, low, high;
} OrrPlotPoint;

/* It owns all of this. */
typedef struct
{
  char *name, *unit; /* never NULL */
  guint color;       /* which of the palette; at first its place */
  gboolean is_other; /* it is of the run that is compared with, and is drawn paler */
  OrrWaveform *waveform;
  GStrv labels;   /* what the waveform's 0, 1, … stand for, which gives it a lane of its own; or NULL */
  GArray *points; /* OrrPlotPoint */
} OrrPlotSeries;

/* It owns all of this, and any text may be NULL. */
typedef struct
{
  OrrPlotKind kind;
  char *title;
  char *x_title, *y_title; /* with their units. Time needs none. */
  char *remark;            /* shown in place of the series if they are all empty */
  GStrv categories;        /* what an x of 0, 1, … stands for; NULL where x is a number */
  GPtrArray *series;       /* OrrPlotSeries */
} OrrPlot;

OrrPlot *orr_plot_new (OrrPlotKind kind, const char *title);
void orr_plot_free (OrrPlot *self);

/* @unit may be NULL. */
OrrPlotSeries *orr_plot_add (OrrPlot *self, const char *name, const char *unit);
/* The x of the category @name, which it gains if need be. */
guint orr_plot_intern_category (OrrPlot *self, const char *name);
gboolean orr_plot_is_empty (const OrrPlot *self);

/* What a series has at @time, with its unit. NULL if it has nothing. */
char *orr_plot_series_describe (const OrrPlotSeries *self, OrrTime time);

/* Where a plot is drawn, and how much of it. */
typedef struct
{
  const OrrPlot *plot;
  OrrArea area;
  OrrTime from, until; /* of ORR_PLOT_TIME */
  double title_room;   /* is kept free at the right of the title */
  gboolean is_bare;    /* it has no title, legend or axis of time */

  /* Painting fills in the rest. */
  OrrArea field; /* within the axes */
  OrrSwing x, y; /* at the edges of that; y is of the series that have no labels */
  double floor;  /* of those series, above any lanes */
} OrrPlotSheet;

/* @pen has begun. */
void orr_plot_paint (OrrPlotSheet *sheet, OrrPlotter *pen);

/* The rest is for a sheet that has been painted. */

/* A line at @time, with the values there, which reach this far to either side. */
#define ORR_PLOT_CURSOR_REACH 172
void orr_plot_paint_cursor (const OrrPlotSheet *sheet, OrrPlotter *pen, OrrTime time);

double orr_plot_locate_time (const OrrPlotSheet *sheet, OrrTime time);
OrrTime orr_plot_find_time (const OrrPlotSheet *sheet, double x);

/* The point, bin or share at @spot, as indices. FALSE if there is none. */
gboolean orr_plot_pick (const OrrPlotSheet *sheet, OrrSpot spot, guint *series, guint *point);
/* What is at @spot, for a tooltip; or NULL. */
char *orr_plot_describe (const OrrPlotSheet *sheet, OrrSpot spot);

/* Colours that stay distinct to the colour-blind, and stand out from the paper of @pen. */
OrrColor orr_plot_get_color (const OrrPlotter *pen, guint index);

static inline OrrPlotSeries *
orr_plot_get_series (const OrrPlot *self, guint index)
{
  return self->series->pdata[index];
}

static inline const OrrPlotPoint *
orr_plot_series_get_point (const OrrPlotSeries *self, guint index)
{
  return &g_array_index (self->points, OrrPlotPoint, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrPlot, orr_plot_free)
