/* Series that are made of points: bins, shares, and means with error bars. */

#include "diagram/orr-plot-private.h"

#include <glib/gi18n-lib.h>

#define X_PITCH 70
#define MAX_BAR 44
#define DODGE 5 /* between the error bars of two series */
#define REACH 8

#define FOR_EACH_POINT(plot, s, p)                                                                           \
  for (guint s = 0; (s) < (plot)->series->len; (s)++)                                                        \
    for (guint p = 0; (p) < orr_plot_get_series (plot, s)->points->len; (p)++)

static const OrrPlotPoint *
get_point (const OrrPlot *plot, guint series, guint index)
{
  return orr_plot_series_get_point (orr_plot_get_series (plot, series), index);
}

static double
count_x_steps (const OrrPlotSheet *sheet)
{
  return (sheet->field.right - sheet->field.left) / X_PITCH;
}

/* Series share the width of a bin. */
static OrrArea
find_bin (const OrrPlotSheet *sheet, guint series, guint index)
{
  const OrrPlotPoint *point = get_point (sheet->plot, series, index);
  double left = orr_plot_locate_x (sheet, point->low), width = orr_plot_locate_x (sheet, point->high) - left;
  double gap = width > 24 && sheet->plot->series->len > 1 ? 4 : width > 4;
  double share = (width - gap) / sheet->plot->series->len;

  left += gap / 2 + share * series;
  return (OrrArea){ round (left),
                    fmin (round (orr_plot_locate_y (sheet, point->y)), sheet->floor - (point->y > 0)),
                    fmax (round (left + share), round (left) + 1), sheet->floor };
}

static OrrArea
find_share (const OrrPlotSheet *sheet, guint series, guint index)
{
  double pitch = (sheet->field.bottom - sheet->field.top) / sheet->plot->series->len, before = 0;
  double middle = sheet->field.top + pitch * (series + 0.5),
         half = fmax (fmin (pitch * 0.72, MAX_BAR) / 2, 0.5);

  for (guint i = 0; i < index; i++)
    before += get_point (sheet->plot, series, i)->y;
  return (OrrArea){ round (orr_plot_locate_x (sheet, before)), round (middle - half),
                    round (orr_plot_locate_x (sheet, before + get_point (sheet->plot, series, index)->y)),
                    round (middle + half) };
}

static OrrSpot
find_spot (const OrrPlotSheet *sheet, guint series, guint index)
{
  const OrrPlotPoint *point = get_point (sheet->plot, series, index);
  guint count = sheet->plot->series->len;

  return (OrrSpot){ floor (orr_plot_locate_x (sheet, point->x) +
                           (series - (count - 1) / 2.0) * fmin (DODGE, 4.0 * DODGE / count)) +
                        0.5,
                    orr_plot_locate_y (sheet, point->y) };
}

void
orr_plot_paint_histogram (OrrPlotSheet *sheet, OrrPlotter *pen)
{
  OrrSwing heights = { 0, 0 };
  OrrTicks ticks;

  sheet->x = ORR_SWING_EMPTY;
  FOR_EACH_POINT (sheet->plot, s, p)
  {
    sheet->x = orr_swing_join (
        sheet->x, (OrrSwing){ get_point (sheet->plot, s, p)->low, get_point (sheet->plot, s, p)->high });
    heights = orr_swing_cover (heights, get_point (sheet->plot, s, p)->y);
  }
  orr_plot_paint_y_axis (sheet, pen, heights, 0);

  /* Bins that are centred on whole numbers get whole numbers. */
  ticks = orr_ticks_find (sheet->x.low - floor (sheet->x.low) == 0.5 &&
                                  sheet->x.high - floor (sheet->x.high) == 0.5
                              ? (OrrSwing){ floor (sheet->x.low), ceil (sheet->x.high) }
                              : sheet->x,
                          count_x_steps (sheet));
  FOR_EACH_POINT (sheet->plot, s, p)
  if (get_point (sheet->plot, s, p)->y > 0)
    orr_plot_fill (pen, find_bin (sheet, s, p),
                   orr_plot_series_get_color (orr_plot_get_series (sheet->plot, s), pen));
  orr_plot_paint_x_axis (sheet, pen, &ticks, "");
}

static OrrDigits
format_share (double share, int digits)
{
  OrrDigits text = orr_number_format_rounded (share * 100, share < 0.995 ? digits : digits + 1);

  g_strlcat (text.text, "%", sizeof text.text);
  return text;
}

/* It says as much as fits. */
static void
paint_share (const OrrPlotSheet *sheet, OrrPlotter *pen, guint series, guint index)
{
  const OrrPlotPoint *point = get_point (sheet->plot, series, index);
  OrrColor color = orr_color_mix (orr_plot_get_color (pen, (guint) point->x), pen->paper,
                                  orr_plot_get_series (sheet->plot, series)->is_other ? 0.4 : 0);
  OrrArea area = find_share (sheet, series, index);
  OrrDigits share = format_share (point->y, 3);
  g_autofree char *named = g_strjoin (": ", sheet->plot->categories[(guint) point->x], share.text, NULL);
  double room = area.right - area.left - 8;
  const char *text = orr_plotter_measure (pen, named, ORR_LETTERING_REMARK) <= room ? named : share.text;

  if (point->y <= 0)
    return;
  area.right = fmax (area.right - 1, area.left + 1);
  orr_plot_fill (pen, area, color);
  if (area.bottom - area.top >= 14 && orr_plotter_measure (pen, text, ORR_LETTERING_REMARK) <= room)
    orr_plot_write (pen, text, orr_color_get_ink (color) | 0xff, orr_area_middle (area), 0.5, room);
}

void
orr_plot_paint_shares (OrrPlotSheet *sheet, OrrPlotter *pen)
{
  const OrrPlot *plot = sheet->plot;
  double pitch = (sheet->field.bottom - sheet->field.top) / plot->series->len, margin = 0;
  double room = (sheet->field.right - sheet->field.left) / 3;
  gboolean has_names = plot->series->len > 1 && pitch >= 11;

  for (guint i = 0; has_names && i < plot->series->len; i++)
    margin =
        fmax (margin, orr_plot_write (pen, orr_plot_get_series (plot, i)->name, 0, (OrrSpot){ 0 }, 0, room) +
                          ORR_PLOT_GAP);
  sheet->field.left += ceil (margin);
  sheet->x = (OrrSwing){ 0, 1 };
  for (guint i = 0; has_names && i < plot->series->len; i++)
    orr_plot_write (pen, orr_plot_get_series (plot, i)->name, pen->ink,
                    (OrrSpot){ sheet->field.left - ORR_PLOT_GAP, sheet->field.top + pitch * (i + 0.5) }, 1,
                    room);
  FOR_EACH_POINT (plot, s, p)
  paint_share (sheet, pen, s, p);
  orr_plot_paint_x_axis (sheet, pen, &(OrrTicks){ 0, 1, 0.25, 4 }, "%");
}

static void
paint_point (const OrrPlotSheet *sheet, OrrPlotter *pen, guint series, guint index)
{
  const OrrPlotPoint *point = get_point (sheet->plot, series, index);
  OrrColor color = orr_plot_series_get_color (orr_plot_get_series (sheet->plot, series), pen);
  OrrSpot spot = find_spot (sheet, series, index);

  if (isfinite (point->low) && isfinite (point->high))
    {
      double top = round (orr_plot_locate_y (sheet, point->high)),
             bottom = round (orr_plot_locate_y (sheet, point->low));

      cairo_new_path (pen->cr);
      cairo_rectangle (pen->cr, spot.x - 0.5, top, 1, bottom - top);
      cairo_rectangle (pen->cr, spot.x - 4.5, top, 9, 1);
      cairo_rectangle (pen->cr, spot.x - 4.5, bottom, 9, 1);
      orr_plotter_fill (pen, color);
    }
  orr_plotter_circle (pen, spot, 3.5);
  orr_plotter_fill (pen, color);
}

static void
join_points (const OrrPlotSheet *sheet, OrrPlotter *pen, guint index)
{
  const OrrPlotSeries *series = orr_plot_get_series (sheet->plot, index);

  cairo_new_path (pen->cr);
  for (guint i = 0; i < series->points->len; i++)
    if (isfinite (orr_plot_series_get_point (series, i)->y))
      cairo_line_to (pen->cr, find_spot (sheet, index, i).x, find_spot (sheet, index, i).y);
    else
      cairo_new_sub_path (pen->cr);
  orr_plotter_stroke (pen, orr_plot_series_get_color (series, pen), 1.5, FALSE);
}

void
orr_plot_paint_points (OrrPlotSheet *sheet, OrrPlotter *pen)
{
  const OrrPlot *plot = sheet->plot;
  OrrSwing xs = ORR_SWING_EMPTY, ys = ORR_SWING_EMPTY;
  OrrTicks ticks;

  FOR_EACH_POINT (plot, s, p)
  {
    const OrrPlotPoint *point = get_point (plot, s, p);

    xs = orr_swing_cover (xs, point->x);
    ys = orr_swing_cover (orr_swing_cover (orr_swing_cover (ys, point->y), point->low), point->high);
  }
  orr_plot_paint_y_axis (sheet, pen, ys, 0);
  ticks = orr_ticks_find (xs, count_x_steps (sheet));
  xs = xs.low < xs.high ? xs : (OrrSwing){ ticks.low, ticks.high };
  sheet->x = (OrrSwing){ xs.low - (xs.high - xs.low) / 16, xs.high + (xs.high - xs.low) / 16 };
  if (plot->categories)
    orr_plot_paint_categories (sheet, pen);
  else
    orr_plot_paint_x_axis (sheet, pen, &ticks, "");
  for (guint s = 0; !plot->categories && s < plot->series->len; s++)
    join_points (sheet, pen, s);
  FOR_EACH_POINT (plot, s, p)
  if (isfinite (get_point (plot, s, p)->y))
    paint_point (sheet, pen, s, p);
}

static OrrArea
find_target (const OrrPlotSheet *sheet, guint series, guint index)
{
  if (sheet->plot->kind == ORR_PLOT_POINTS)
    return orr_area_about (find_spot (sheet, series, index), 2 * REACH, 2 * REACH);
  if (sheet->plot->kind == ORR_PLOT_SHARES)
    return find_share (sheet, series, index);
  return (OrrArea){ find_bin (sheet, series, index).left, sheet->field.top,
                    find_bin (sheet, series, index).right, sheet->floor };
}

gboolean
orr_plot_pick (const OrrPlotSheet *sheet, OrrSpot spot, guint *series, guint *point)
{
  double nearest = INFINITY;

  if (orr_area_is_empty (sheet->field))
    return FALSE;
  FOR_EACH_POINT (sheet->plot, s, p)
  {
    OrrArea target = find_target (sheet, s, p);

    if (!orr_area_holds (target, spot) || orr_spot_distance (spot, orr_area_middle (target)) >= nearest)
      continue;
    nearest = orr_spot_distance (spot, orr_area_middle (target));
    *series = s;
    *point = p;
  }
  return isfinite (nearest);
}

static char *
describe_moment (const OrrPlot *plot, OrrTime time)
{
  GString *out = g_string_new (orr_time_format (time).text);

  for (guint i = 0; i < plot->series->len; i++)
    {
      g_autofree char *value = orr_plot_series_describe (orr_plot_get_series (plot, i), time);

      if (value)
        g_string_append_printf (out, "\n%s: %s", orr_plot_get_series (plot, i)->name, value);
    }
  return g_string_free (out, FALSE);
}

static char *
describe_point (const OrrPlot *plot, const OrrPlotSeries *series, const OrrPlotPoint *point)
{
  OrrDigits x = orr_number_format_rounded (point->x, 6), y = orr_number_format_rounded (point->y, 6);
  OrrDigits low = orr_number_format_rounded (point->low, 6),
            high = orr_number_format_rounded (point->high, 6);
  const char *place = plot->categories ? plot->categories[(guint) point->x] : x.text;

  if (plot->kind == ORR_PLOT_SHARES)
    return g_strdup_printf ("%s\n%s: %s", series->name, place, format_share (point->y, 4).text);
  if (plot->kind == ORR_PLOT_HISTOGRAM)
    return g_strdup_printf (_("%s\nFrom %s to %s: %s"), series->name, low.text, high.text,
                               format_share (point->y, 4).text);
  return isnan (point->low) ? g_strdup_printf (_("%s\nAt %s: %s"), series->name, place, y.text)
                            : g_strdup_printf (_("%s\nAt %s: %s, from %s to %s"), series->name, place,
                                                  y.text, low.text, high.text);
}

char *
orr_plot_describe (const OrrPlotSheet *sheet, OrrSpot spot)
{
  guint series = 0, point = 0;

  if (sheet->plot->kind == ORR_PLOT_TIME)
    return orr_area_holds (sheet->field, spot)
               ? describe_moment (sheet->plot, orr_plot_find_time (sheet, spot.x))
               : NULL;
  if (!orr_plot_pick (sheet, spot, &series, &point))
    return NULL;
  return describe_point (sheet->plot, orr_plot_get_series (sheet->plot, series),
                         get_point (sheet->plot, series, point));
}
