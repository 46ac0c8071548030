/* Series over time. Each column of pixels shows all that happens within it, so no spike is lost. */

#include "diagram/orr-plot-private.h"

#include "base/orr-array.h"

#define LINE 2
#define LANE_GAP 12
#define MAX_SMOOTH_KNOTS 3
#define TAG_HEIGHT 17
#define TAG_PADDING 5
#define MAX_TAG 150

/* Where one series is drawn. */
typedef struct
{
  OrrSwing swing;
  double top, bottom;
} Lane;

static guint
weigh (const OrrPlotSeries *series)
{
  return series->labels && series->waveform ? CLAMP (g_strv_length (series->labels), 2, 8) : 0;
}

static guint
weigh_lanes (const OrrPlot *plot, guint count)
{
  guint weight = 0;

  for (guint i = 0; i < count; i++)
    weight += weigh (orr_plot_get_series (plot, i));
  return weight;
}

static Lane
find_lane (const OrrPlotSheet *sheet, guint index)
{
  const OrrPlotSeries *series = orr_plot_get_series (sheet->plot, index);
  double start = sheet->floor + (sheet->floor > sheet->field.top ? LANE_GAP : -ORR_PLOT_GAP), unit, top;

  if (!series->labels)
    return (Lane){ sheet->y, sheet->field.top, sheet->floor };
  unit = (sheet->field.bottom - start) / weigh_lanes (sheet->plot, sheet->plot->series->len);
  top = start + unit * weigh_lanes (sheet->plot, index);

  /* The first label is at the top. */
  return (Lane){ { MAX (g_strv_length (series->labels), 1) - 0.5, -0.5 }, top, top + unit * weigh (series) };
}

static double
locate (const Lane *lane, double value)
{
  double y = orr_swing_locate (lane->swing, value, lane->bottom, lane->top);

  return CLAMP (y, lane->top, lane->bottom);
}

/* Adds a column to a curve. FALSE, with nothing added, if it is still, broken or too crowded for that. */
static gboolean
trace_column (const OrrPlotSheet *sheet, const OrrWaveform *waveform, const Lane *lane, double x, cairo_t *cr)
{
  OrrTime from = orr_plot_find_time (sheet, x),
          until = MIN (orr_plot_find_time (sheet, x + 1), orr_waveform_get_end (waveform));
  guint first = orr_waveform_count_until (waveform, from), end;

  if (first == 0 || from > until || !orr_waveform_get (waveform, first - 1).moves)
    return FALSE;
  end = orr_waveform_count_until (waveform, until);
  if (end - first > MAX_SMOOTH_KNOTS || (first > 1 && orr_waveform_get (waveform, first - 2).time == from))
    return FALSE;
  for (guint i = first; i < end; i++)
    if (!orr_waveform_get (waveform, i).moves)
      return FALSE;
  if (!cairo_has_current_point (cr))
    cairo_move_to (cr, x, locate (lane, orr_waveform_read (waveform, from)));
  for (guint i = first; i < end; i++)
    cairo_line_to (cr, orr_plot_locate_time (sheet, orr_waveform_get (waveform, i).time),
                   locate (lane, orr_waveform_get (waveform, i).value));
  cairo_line_to (cr, x + 1, locate (lane, orr_waveform_read (waveform, until)));
  return TRUE;
}

static void
add_bar (GArray *bars, OrrArea bar)
{
  OrrArea *last = bars->len > 0 ? &g_array_index (bars, OrrArea, bars->len - 1) : NULL;

  if (last && last->top == bar.top && last->bottom == bar.bottom && last->right >= bar.left)
    last->right = bar.right;
  else
    g_array_append_val (bars, bar);
}

/* What steps is made of bars on whole pixels, which are crisp, and far quicker than a stroke that zigzags. */
static void
paint_wave (const OrrPlotSheet *sheet, OrrPlotter *pen, guint index)
{
  const OrrPlotSeries *series = orr_plot_get_series (sheet->plot, index);
  g_autoptr (GArray) bars = orr_array_new (sizeof (OrrArea), NULL);
  OrrColor color = orr_plot_series_get_color (series, pen);
  Lane lane = find_lane (sheet, index);
  gboolean has_curve = FALSE;

  cairo_new_path (pen->cr);
  for (int column = (int) sheet->field.left; column < (int) sheet->field.right; column++)
    {
      OrrSwing swing;

      if (trace_column (sheet, series->waveform, &lane, column, pen->cr))
        {
          has_curve = TRUE;
          continue;
        }
      cairo_new_sub_path (pen->cr);
      swing = orr_waveform_measure (series->waveform, orr_plot_find_time (sheet, column),
                                    orr_plot_find_time (sheet, column + 1));
      if (swing.low <= swing.high)
        {
          double a = round (locate (&lane, swing.low)), b = round (locate (&lane, swing.high));

          add_bar (bars,
                   (OrrArea){ column, fmin (a, b) - LINE / 2.0, column + LINE, fmax (a, b) + LINE / 2.0 });
        }
    }
  if (has_curve)
    orr_plotter_stroke (pen, color, LINE, FALSE);
  cairo_new_path (pen->cr);
  for (guint i = 0; i < bars->len; i++)
    {
      OrrArea bar = g_array_index (bars, OrrArea, i);

      cairo_rectangle (pen->cr, bar.left, bar.top, bar.right - bar.left, bar.bottom - bar.top);
    }
  if (bars->len > 0)
    orr_plotter_fill (pen, color);
}

/* Returns the width of the widest. */
static double
paint_labels (const OrrPlotSheet *sheet, OrrPlotter *pen, guint index, gboolean only_measures)
{
  GStrv labels = orr_plot_get_series (sheet->plot, index)->labels;
  double room = fmin (ORR_PLOT_MAX_NAME, (sheet->area.right - sheet->area.left) / 4), widest = 0,
         last = -INFINITY;
  Lane lane = find_lane (sheet, index);

  for (guint i = 0; labels[i]; i++)
    {
      double y = round (locate (&lane, i));

      if (y - last < 12 || lane.bottom - lane.top < 12)
        continue;
      last = y;
      if (!only_measures)
        orr_plot_rule (pen, (OrrArea){ sheet->field.left, y, sheet->field.right, y + 1 }, FALSE);
      widest = fmax (widest, orr_plot_write (pen, labels[i], only_measures ? 0 : pen->faint,
                                             (OrrSpot){ sheet->field.left - ORR_PLOT_GAP, y }, 1, room));
    }
  return widest;
}

void
orr_plot_paint_waves (OrrPlotSheet *sheet, OrrPlotter *pen)
{
  const OrrPlot *plot = sheet->plot;
  guint weight = weigh_lanes (plot, plot->series->len);
  OrrSwing swing = ORR_SWING_EMPTY;
  gboolean has_numbers = FALSE;
  double margin = sheet->is_bare ? 0 : 20;

  for (guint i = 0; i < plot->series->len; i++)
    if (orr_plot_get_series (plot, i)->waveform && !orr_plot_get_series (plot, i)->labels)
      {
        swing = orr_swing_join (
            swing, orr_waveform_measure (orr_plot_get_series (plot, i)->waveform, sheet->from, sheet->until));
        has_numbers = TRUE;
      }
  sheet->floor =
      round (sheet->field.top +
             (has_numbers ? (sheet->field.bottom - sheet->field.top) * fmax (8.0 / (8 + weight), 0.4) : 0));
  for (guint i = 0; i < plot->series->len; i++)
    if (weigh (orr_plot_get_series (plot, i)) > 0)
      margin = fmax (margin, paint_labels (sheet, pen, i, TRUE));
  if (has_numbers)
    orr_plot_paint_y_axis (
        sheet, pen, swing.low > 0 && swing.low < swing.high / 3 ? orr_swing_cover (swing, 0) : swing, margin);
  else
    sheet->field.left += ceil (margin) + ORR_PLOT_GAP;
  if (!sheet->is_bare)
    orr_plot_paint_time_axis (sheet, pen);
  for (int others = TRUE; others >= FALSE; others--)
    for (guint i = 0; i < plot->series->len; i++)
      if (orr_plot_get_series (plot, i)->waveform && orr_plot_get_series (plot, i)->is_other == others)
        {
          if (orr_plot_get_series (plot, i)->labels)
            paint_labels (sheet, pen, i, FALSE);
          paint_wave (sheet, pen, i);
        }
}

typedef struct
{
  double y;
  guint series;
} Tag;

static int
compare_tags (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const Tag *) a)->y, ((const Tag *) b)->y);
}

static void
paint_tag (const OrrPlotSheet *sheet, OrrPlotter *pen, const OrrPlotSeries *series, OrrTime time, OrrSpot at)
{
  g_autofree char *text = orr_plot_series_describe (series, time);
  OrrColor color = orr_plot_series_get_color (series, pen);
  double width = ceil (orr_plot_write (pen, text, 0, at, 0, MAX_TAG)) + 2 * TAG_PADDING;

  at.x += (at.x + 8 + width > sheet->area.right ? -1 : 1) * (8 + width / 2);
  orr_plotter_round (pen, orr_area_about (at, width, TAG_HEIGHT - 1), 4);
  orr_plotter_fill (pen, orr_color_mix (pen->paper, color, 0.14));
  orr_plotter_stroke (pen, color, 1, FALSE);
  orr_plot_write (pen, text, pen->ink, at, 0.5, MAX_TAG);
}

/* Each is as near its value as the others allow. */
static void
paint_tags (const OrrPlotSheet *sheet, OrrPlotter *pen, GArray *tags, OrrTime time, double x)
{
  double next = sheet->field.top;

  g_array_sort (tags, compare_tags);
  g_array_set_size (tags,
                    MIN (tags->len, 1 + (guint) ((sheet->field.bottom - sheet->field.top) / TAG_HEIGHT)));
  for (guint i = 0; i < tags->len; i++)
    {
      const Tag *tag = &g_array_index (tags, Tag, i);
      double y = fmin (fmax (tag->y, next), sheet->field.bottom - (tags->len - 1 - i) * TAG_HEIGHT);

      paint_tag (sheet, pen, orr_plot_get_series (sheet->plot, tag->series), time, (OrrSpot){ x, y + 0.5 });
      next = y + TAG_HEIGHT;
    }
}

void
orr_plot_paint_cursor (const OrrPlotSheet *sheet, OrrPlotter *pen, OrrTime time)
{
  g_autoptr (GArray) tags = orr_array_new (sizeof (Tag), NULL);
  double x;

  if (sheet->plot->kind != ORR_PLOT_TIME || orr_area_is_empty (sheet->field) || time < sheet->from ||
      time > sheet->until)
    return;
  x = fmin (floor (orr_plot_locate_time (sheet, time)), sheet->field.right - 1) + 0.5;
  orr_plot_fill (pen, (OrrArea){ x - 0.5, sheet->field.top - 4, x + 0.5, sheet->field.bottom + 1 }, pen->ink);
  for (guint i = 0; i < sheet->plot->series->len; i++)
    {
      const OrrPlotSeries *series = orr_plot_get_series (sheet->plot, i);
      double value = series->waveform ? orr_waveform_read (series->waveform, time) : NAN;
      Lane lane;

      if (isnan (value))
        continue;
      lane = find_lane (sheet, i);
      g_array_append_vals (tags, &(Tag){ round (locate (&lane, value)), i }, 1);
      orr_plotter_circle (pen, (OrrSpot){ x, round (locate (&lane, value)) }, 4);
      orr_plotter_fill (pen, orr_plot_series_get_color (series, pen));
      orr_plotter_stroke (pen, pen->paper, 1.5, FALSE);
    }
  if (!sheet->is_bare)
    paint_tags (sheet, pen, tags, time, x);
  cairo_new_path (pen->cr);
}
