/* What every plot has: a title, a legend, and room for its axes. */

#include "diagram/orr-plot-private.h"

#include "base/orr-text.h"

#include <glib/gi18n-lib.h>

#define TITLE_HEIGHT 32
#define LEGEND_HEIGHT 18
#define SWATCH 10
#define LEGEND_GAP 14
#define MAX_ENTRY 220
#define REST_WIDTH 70

OrrColor
orr_plot_series_get_color (const OrrPlotSeries *self, const OrrPlotter *pen)
{
  return orr_color_mix (orr_plot_get_color (pen, self->color), pen->paper, self->is_other ? 0.55 : 0);
}

void
orr_plot_fill (OrrPlotter *pen, OrrArea area, OrrColor color)
{
  orr_plotter_round (pen, area, 0);
  orr_plotter_fill (pen, color);
}

void
orr_plot_rule (OrrPlotter *pen, OrrArea area, gboolean is_axis)
{
  orr_plot_fill (pen, area, orr_color_mix (pen->paper, pen->ink, is_axis ? 0.45 : 0.11));
}

/* The plotter cuts nothing short on paper, where a diagram grows to fit; a plot has a size. */
static PangoLayout *
shape (OrrPlotter *pen, const char *text, OrrLettering style, double room)
{
  PangoLayout *layout = orr_plotter_shape (pen, text, style, INFINITY);
  double length = (double) g_utf8_strlen (pango_layout_get_text (layout), -1);

  while (orr_layout_get_text_width (layout) > room && length > 2)
    {
      g_autofree char *excerpt = NULL;

      length = fmax (floor (length * room / orr_layout_get_text_width (layout)) - 1, 2);
      excerpt = orr_text_dup_excerpt (orr_span (text), (guint) length);
      layout = orr_plotter_shape (pen, excerpt, style, INFINITY);
    }
  return layout;
}

double
orr_plot_write (OrrPlotter *pen, const char *text, OrrColor color, OrrSpot at, double align, double room)
{
  PangoLayout *layout = shape (pen, text, ORR_LETTERING_SMALL, room);

  if (color && *text)
    orr_plotter_show (pen, layout, color, at, align);
  return orr_layout_get_text_width (layout);
}

static guint
count_entries (const OrrPlot *plot)
{
  if (plot->kind == ORR_PLOT_SHARES)
    return plot->categories ? g_strv_length (plot->categories) : 0;
  return plot->series->len > 1 ? plot->series->len : 0;
}

/* It follows the title of the y axis, and takes at most a quarter of the height. Returns where it ends. */
static double
paint_legend (const OrrPlotSheet *sheet, OrrPlotter *pen)
{
  const OrrPlot *plot = sheet->plot;
  OrrArea field = sheet->field;
  OrrSpot at = { field.left, field.top + LEGEND_HEIGHT / 2.0 };
  double last_row = at.y + (field.bottom - field.top) / 4 - LEGEND_HEIGHT;
  double room = fmin (MAX_ENTRY, field.right - field.left - 2 * SWATCH);
  guint count = count_entries (plot);

  if (plot->y_title)
    at.x += orr_plot_write (pen, plot->y_title, pen->faint, at, 0, field.right - field.left) + LEGEND_GAP;
  for (guint i = 0; i < count; i++)
    {
      const OrrPlotSeries *series = plot->kind == ORR_PLOT_SHARES ? NULL : orr_plot_get_series (plot, i);
      const char *name = series ? series->name : plot->categories[i];
      double width = SWATCH + 5 + orr_plot_write (pen, name, 0, at, 0, room);
      gboolean is_last_row = at.y + LEGEND_HEIGHT > last_row && at.y > field.top + LEGEND_HEIGHT;

      if (is_last_row && at.x + width + (i + 1 < count ? REST_WIDTH : 0) > field.right)
        {
          g_autofree char *rest = g_strdup_printf (_("%u more"), count - i);

          orr_plot_write (pen, rest, pen->faint, at, 0, REST_WIDTH);
          break;
        }
      if (at.x + width > field.right && at.x > field.left)
        at = (OrrSpot){ field.left, at.y + LEGEND_HEIGHT };
      orr_plotter_round (pen, orr_area_about ((OrrSpot){ round (at.x) + SWATCH / 2.0, at.y }, SWATCH, SWATCH),
                         2.5);
      orr_plotter_fill (pen, series ? orr_plot_series_get_color (series, pen) : orr_plot_get_color (pen, i));
      orr_plot_write (pen, name, pen->ink, (OrrSpot){ at.x + SWATCH + 5, at.y }, 0, room);
      at.x += width + LEGEND_GAP;
    }
  return count > 0 || plot->y_title ? at.y + LEGEND_HEIGHT / 2.0 : field.top;
}

static void
paint_title (OrrPlotSheet *sheet, OrrPlotter *pen)
{
  OrrArea *field = &sheet->field;

  if (!sheet->plot->title)
    {
      field->top += ORR_PLOT_GAP;
      return;
    }
  orr_plotter_show (
      pen,
      shape (pen, sheet->plot->title, ORR_LETTERING_TITLE, field->right - field->left - sheet->title_room),
      pen->ink, (OrrSpot){ field->left, field->top + TITLE_HEIGHT / 2.0 + 2 }, 0);
  field->top += TITLE_HEIGHT;
}

void
orr_plot_paint (OrrPlotSheet *sheet, OrrPlotter *pen)
{
  static void (*const painters[]) (OrrPlotSheet *,
                                   OrrPlotter *) = { orr_plot_paint_waves, orr_plot_paint_histogram,
                                                     orr_plot_paint_shares, orr_plot_paint_points };
  const OrrPlot *plot = sheet->plot;
  OrrArea *field = &sheet->field;
  double padding = sheet->is_bare ? 0 : ORR_PLOT_PADDING;

  *field = (OrrArea){ round (sheet->area.left + padding), round (sheet->area.top),
                      round (sheet->area.right - padding * 1.5), round (sheet->area.bottom) };
  sheet->until = MAX (sheet->until, sheet->from + 1);
  if (!sheet->is_bare)
    paint_title (sheet, pen);
  if (orr_plot_is_empty (plot))
    {
      if (plot->remark)
        orr_plot_write (pen, plot->remark, pen->faint, orr_area_middle (*field), 0.5,
                        field->right - field->left);
      *field = ORR_AREA_EMPTY;
      return;
    }
  field->top = (sheet->is_bare ? field->top : round (paint_legend (sheet, pen))) + 10;
  field->bottom -= sheet->is_bare ? 8 : plot->kind == ORR_PLOT_TIME || plot->x_title ? 44 : 28;
  sheet->floor = field->bottom;
  if (field->bottom - field->top >= 8 && field->right - field->left >= 60)
    painters[plot->kind](sheet, pen);
  else
    *field = ORR_AREA_EMPTY;
  cairo_new_path (pen->cr);
}
