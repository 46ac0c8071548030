#pragma once

#include "diagram/orr-plot.h"

#define ORR_PLOT_PADDING 12
#define ORR_PLOT_GAP 6 /* between an axis and its figures */
#define ORR_PLOT_MAX_NAME 130

/* Round numbers: @count steps from @low reach @high. */
typedef struct
{
  double low, high, step;
  guint count;
} OrrTicks;

/* The fewest that cover @swing in about @n_steps. */
OrrTicks orr_ticks_find (OrrSwing swing, double n_steps);
OrrDigits orr_ticks_format (const OrrTicks *self, guint index, const char *suffix);

/* These take the room for their figures from the field. The first leaves @least_margin at its left, and rules
 * lines down to @floor. */
void orr_plot_paint_y_axis (OrrPlotSheet *sheet, OrrPlotter *pen, OrrSwing swing, double least_margin);
void orr_plot_paint_x_axis (OrrPlotSheet *sheet, OrrPlotter *pen, const OrrTicks *ticks, const char *suffix);
void orr_plot_paint_time_axis (const OrrPlotSheet *sheet, OrrPlotter *pen);
void orr_plot_paint_categories (OrrPlotSheet *sheet, OrrPlotter *pen);

/* Each is given a field whose top and bottom are settled. */
void orr_plot_paint_waves (OrrPlotSheet *sheet, OrrPlotter *pen);
void orr_plot_paint_histogram (OrrPlotSheet *sheet, OrrPlotter *pen);
void orr_plot_paint_shares (OrrPlotSheet *sheet, OrrPlotter *pen);
void orr_plot_paint_points (OrrPlotSheet *sheet, OrrPlotter *pen);

OrrColor orr_plot_series_get_color (const OrrPlotSeries *self, const OrrPlotter *pen);
void orr_plot_fill (OrrPlotter *pen, OrrArea area, OrrColor color);
void orr_plot_rule (OrrPlotter *pen, OrrArea area, gboolean is_axis);
/* Small text, cut short to @room on paper too. Returns its width, and with a @color of 0 draws nothing. */
double orr_plot_write (OrrPlotter *pen, const char *text, OrrColor color, OrrSpot at, double align,
                       double room);

/* Halves keep the largest numbers from overflowing. */
static inline double
orr_swing_locate (OrrSwing self, double value, double from, double to)
{
  return from + (to - from) * ((value / 2 - self.low / 2) / (self.high / 2 - self.low / 2));
}

static inline double
orr_plot_locate_x (const OrrPlotSheet *sheet, double x)
{
  return orr_swing_locate (sheet->x, x, sheet->field.left, sheet->field.right);
}

static inline double
orr_plot_locate_y (const OrrPlotSheet *sheet, double y)
{
  return orr_swing_locate (sheet->y, y, sheet->floor, sheet->field.top);
}
