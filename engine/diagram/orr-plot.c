#include "diagram/orr-plot.h"

#include "base/orr-array.h"

#define YELLOW 6

static void
series_free (gpointer data)
{
  OrrPlotSeries *self = data;

  g_free (self->name);
  g_free (self->unit);
  g_clear_pointer (&self->waveform, orr_waveform_unref);
  g_strfreev (self->labels);
  g_array_unref (self->points);
  g_free (self);
}

OrrPlot *
orr_plot_new (OrrPlotKind kind, const char *title)
{
  OrrPlot *self = g_new (OrrPlot, 1);

  *self = (OrrPlot){ kind, g_strdup (title), .series = g_ptr_array_new_with_free_func (series_free) };
  return self;
}

void
orr_plot_free (OrrPlot *self)
{
  g_free (self->title);
  g_free (self->x_title);
  g_free (self->y_title);
  g_free (self->remark);
  g_strfreev (self->categories);
  g_ptr_array_unref (self->series);
  g_free (self);
}

OrrPlotSeries *
orr_plot_add (OrrPlot *self, const char *name, const char *unit)
{
  OrrPlotSeries *series = g_new (OrrPlotSeries, 1);

  *series = (OrrPlotSeries){ g_strdup (name), g_strdup (unit ? unit : ""), self->series->len,
                             .points = orr_array_new (sizeof (OrrPlotPoint), NULL) };
  g_ptr_array_add (self->series, series);
  return series;
}

guint
orr_plot_intern_category (OrrPlot *self, const char *name)
{
  guint index = 0;

  for (; self->categories && self->categories[index]; index++)
    if (g_str_equal (self->categories[index], name))
      return index;
  self->categories = g_renew (char *, self->categories, index + 2);
  self->categories[index] = g_strdup (name);
  self->categories[index + 1] = NULL;
  return index;
}

gboolean
orr_plot_is_empty (const OrrPlot *self)
{
  for (guint i = 0; i < self->series->len; i++)
    {
      const OrrPlotSeries *series = orr_plot_get_series (self, i);

      if (series->points->len > 0 || (series->waveform && orr_waveform_count (series->waveform) > 0))
        return FALSE;
    }
  return TRUE;
}

char *
orr_plot_series_describe (const OrrPlotSeries *self, OrrTime time)
{
  double value = self->waveform ? orr_waveform_read (self->waveform, time) : NAN;

  if (isnan (value))
    return NULL;
  if (self->labels)
    return g_strdup (self->labels[(guint) value]);
  return g_strconcat (orr_number_format_rounded (value, value == floor (value) ? 12 : 6).text,
                      *self->unit ? " " : "", self->unit, NULL);
}

OrrColor
orr_plot_get_color (const OrrPlotter *pen, guint index)
{
  OrrColor color = orr_color_category (index);

  if (orr_color_split (pen->paper).green > 0.5)
    return color == orr_color_category (YELLOW) ? orr_color_mix (color, ORR_RGB (0x000000), 0.2) : color;
  return orr_color_split (color).green < 0.5 ? orr_color_mix (color, ORR_RGB (0xffffff), 0.22) : color;
}
