#include "diagram/orr-plot-private.h"

#include <glib/gi18n-lib.h>

#define ROW_PITCH 44
#define TIME_PITCH 72
#define TICK 4
#define LARGEST 1e307

OrrTicks
orr_ticks_find (OrrSwing swing, double n_steps)
{
  double low = swing.low <= swing.high ? CLAMP (swing.low, -LARGEST, LARGEST) : 0;
  double high = swing.low <= swing.high ? CLAMP (swing.high, -LARGEST, LARGEST) : 1;
  gboolean is_whole = low == floor (low) && high == floor (high);
  double size = fmax (fabs (low), fabs (high)), rough, power, step, first, last;

  if (high - low <= fmax (size * 1e-11, 1e-300))
    {
      low = size < 1e-300 ? 0 : low - size / 2;
      high = size < 1e-300 ? 1 : high + size / 2;
    }
  rough = fmax ((high - low) / CLAMP (n_steps, 1, 20), is_whole);
  power = pow (10, floor (log10 (rough)));
  step = power * (rough <= power * 1.0001   ? 1
                  : rough <= power * 2.0001 ? 2
                  : rough <= power * 5.0001 ? 5
                                            : 10);
  first = floor (low / step + 1e-9);
  last = fmax (ceil (high / step - 1e-9), first + 1);
  return (OrrTicks){ first * step, last * step, step, (guint) (last - first) };
}

OrrDigits
orr_ticks_format (const OrrTicks *self, guint index, const char *suffix)
{
  double value = (round (self->low / self->step) + index) * self->step;
  OrrDigits digits = orr_number_format_rounded (
      *suffix == '%' ? value * 100 : value, fabs (value) < 1e9 || self->step < fabs (value) / 1e3 ? 13 : 4);

  g_strlcat (digits.text, suffix, sizeof digits.text);
  return digits;
}

void
orr_plot_paint_y_axis (OrrPlotSheet *sheet, OrrPlotter *pen, OrrSwing swing, double least_margin)
{
  OrrTicks ticks =
      orr_ticks_find (swing, fmax ((sheet->floor - sheet->field.top) / ROW_PITCH, sheet->is_bare ? 1 : 2));
  const char *suffix = sheet->plot->kind == ORR_PLOT_HISTOGRAM ? "%" : "";
  guint stride = (sheet->floor - sheet->field.top) / ticks.count < 13 ? ticks.count : 1;
  double margin = least_margin;

  for (guint i = 0; i <= ticks.count; i++)
    margin = fmax (margin,
                   orr_plotter_measure (pen, orr_ticks_format (&ticks, i, suffix).text, ORR_LETTERING_SMALL));
  sheet->field.left += ceil (margin) + ORR_PLOT_GAP;
  sheet->y = (OrrSwing){ ticks.low, ticks.high };
  for (guint i = 0; i <= ticks.count; i += stride)
    {
      double y = round (orr_plot_locate_y (sheet, ticks.low + i * ticks.step));

      orr_plot_rule (pen, (OrrArea){ sheet->field.left, y, sheet->field.right, y + 1 }, FALSE);
      orr_plot_write (pen, orr_ticks_format (&ticks, i, suffix).text, pen->faint,
                      (OrrSpot){ sheet->field.left - ORR_PLOT_GAP, y }, 1, INFINITY);
    }
}

/* A figure at an end is moved in rather than cut off. */
static void
paint_tick (const OrrPlotSheet *sheet, OrrPlotter *pen, double x, const char *text, double room)
{
  double y = sheet->field.bottom, half = orr_plot_write (pen, text, 0, (OrrSpot){ 0 }, 0, room) / 2;

  x = fmin (round (x), sheet->field.right - 1);
  orr_plot_rule (pen, (OrrArea){ x, y, x + 1, y + TICK }, TRUE);
  x = fmax (fmin (x + 0.5, sheet->area.right - half - 2), sheet->area.left + half + 2);
  orr_plot_write (pen, text, pen->faint, (OrrSpot){ x, y + TICK + 9 }, 0.5, room);
}

static void
paint_base (const OrrPlotSheet *sheet, OrrPlotter *pen, const char *title)
{
  OrrArea field = sheet->field;

  orr_plot_rule (pen, (OrrArea){ field.left, field.bottom, field.right, field.bottom + 1 }, TRUE);
  if (title)
    orr_plot_write (pen, title, pen->faint,
                    (OrrSpot){ (field.left + field.right) / 2, field.bottom + TICK + 9 + ORR_LINE_HEIGHT },
                    0.5, field.right - field.left);
}

void
orr_plot_paint_x_axis (OrrPlotSheet *sheet, OrrPlotter *pen, const OrrTicks *ticks, const char *suffix)
{
  double widest = 0;
  guint stride;

  for (guint i = 0; i <= ticks->count; i++)
    widest = fmax (widest,
                   orr_plotter_measure (pen, orr_ticks_format (ticks, i, suffix).text, ORR_LETTERING_SMALL));
  stride = (guint) ceil ((widest + 12) * ticks->count / fmax (sheet->field.right - sheet->field.left, 1));
  for (guint i = 0; i <= ticks->count; i += stride)
    {
      double x = orr_plot_locate_x (sheet, ticks->low + i * ticks->step);

      if (x > sheet->field.left - 0.5 && x < sheet->field.right + 0.5)
        paint_tick (sheet, pen, x, orr_ticks_format (ticks, i, suffix).text, INFINITY);
    }
  paint_base (sheet, pen, sheet->plot->x_title);
}

void
orr_plot_paint_categories (OrrPlotSheet *sheet, OrrPlotter *pen)
{
  guint count = g_strv_length (sheet->plot->categories);
  double pitch = (sheet->field.right - sheet->field.left) / count;
  guint stride = (guint) ceil (28 / fmax (pitch, 0.01));

  sheet->x = (OrrSwing){ -0.5, count - 0.5 };
  for (guint i = 0; i < count; i += stride)
    paint_tick (sheet, pen, orr_plot_locate_x (sheet, i), sheet->plot->categories[i], pitch * stride - 4);
  paint_base (sheet, pen, sheet->plot->x_title);
}

void
orr_plot_paint_time_axis (const OrrPlotSheet *sheet, OrrPlotter *pen)
{
  static const struct
  {
    const char *name;
    OrrTime length;
  } units[] = { { "d", 24 * ORR_HOUR },
                { "h", ORR_HOUR },
                { "min", ORR_MINUTE },
                { "s", ORR_SECOND },
                { "ms", ORR_MILLISECOND },
                { "µs", 1000 },
                { "ns", 1 } };
  double span = (double) (sheet->until - sheet->from), width = sheet->field.right - sheet->field.left;
  double pitch = TIME_PITCH + 7 * fmax (log10 ((double) sheet->until / span) - 2, 0);
  OrrTime step = orr_time_round_up ((OrrTime) CLAMP (span * pitch / fmax (width, pitch), 1, 1e18));
  g_autofree char *title = NULL;
  guint unit = 0;

  /* Only decimal units are cut into fractions. */
  while (units[unit].length > (units[unit].length > ORR_SECOND ? step : MAX (sheet->until, 1)))
    unit++;
  for (OrrTime i = sheet->from / step + (sheet->from % step > 0); i <= sheet->until / step; i++)
    paint_tick (sheet, pen, orr_plot_locate_time (sheet, i * step),
                orr_number_format_rounded ((double) (i * step) / (double) units[unit].length, 15).text,
                INFINITY);
  paint_base (sheet, pen, title = g_strdup_printf (_("Time (%s)"), units[unit].name));
}

double
orr_plot_locate_time (const OrrPlotSheet *sheet, OrrTime time)
{
  return sheet->field.left + (sheet->field.right - sheet->field.left) * (double) (time - sheet->from) /
                                 (double) (sheet->until - sheet->from);
}

OrrTime
orr_plot_find_time (const OrrPlotSheet *sheet, double x)
{
  double part = (x - sheet->field.left) / (sheet->field.right - sheet->field.left);

  return !(part > 0) ? sheet->from
         : part >= 1 ? sheet->until
                     : sheet->from + (OrrTime) ((double) (sheet->until - sheet->from) * part);
}
