/* Histograms and breakdowns. */

#include "project/orr-drafter-private.h"

#include "diagram/orr-plot-private.h"
#include "trace/orr-waveform-weights.h"

#include <glib/gi18n-lib.h>

#define MAX_BINS 48
#define N_CATEGORIES 8

/* Round bins, which hold what is from their start up to that of the next. */
typedef struct
{
  double start, width;
  guint count;
  double weights[MAX_BINS], total;
} Bins;

typedef struct
{
  OrrSwing swing;
  guint64 count;
  gboolean has_fractions;
} Extent;

static void
weigh (const OrrDrafter *self, const OrrDrafterLine *line, const OrrPlotSeries *series, OrrWeighFunc func,
       gpointer data)
{
  if (line->is_unweighted)
    orr_waveform_weigh_knots (series->waveform, line->n_skipped, self->from, self->until, func, data);
  else
    orr_waveform_weigh_time (series->waveform, self->from, self->until, func, data);
}

static void
extend (double value, double weight, gpointer data)
{
  Extent *self = data;

  self->swing = orr_swing_cover (self->swing, value);
  self->has_fractions |= value != floor (value);
  self->count++;
}

static void
drop (double value, double weight, gpointer data)
{
  Bins *self = data;

  self->weights[(guint) fmin (fmax (floor ((value - self->start) / self->width + 1e-9), 0),
                              self->count - 1)] += weight;
  self->total += weight;
}

static void
integrate (double value, double weight, gpointer sum)
{
  *(double *) sum += value * weight;
}

/* The same for all the series, so that they can be compared. Whole numbers get a bin each if they can. */
static Bins
make_bins (const OrrDrafter *self, const OrrPlot *plot, const GPtrArray *lines, guint most)
{
  Extent extent = { ORR_SWING_EMPTY };
  OrrTicks ticks;

  for (guint i = 0; i < plot->series->len; i++)
    if (!orr_plot_get_series (plot, i)->labels && !((const OrrDrafterLine *) lines->pdata[i])->is_of_cells)
      weigh (self, lines->pdata[i], orr_plot_get_series (plot, i), extend, &extent);
  if (extent.count > 0 && !extent.has_fractions && extent.swing.high - extent.swing.low < most &&
      fabs (extent.swing.low) < 1e12)
    return (Bins){ extent.swing.low - 0.5, 1, (guint) (extent.swing.high - extent.swing.low) + 1 };
  ticks = orr_ticks_find (extent.swing, most);
  if (most > N_CATEGORIES && extent.count >= 1000 && ticks.count < most / 2 && extent.has_fractions)
    return (Bins){ ticks.low, ticks.step / 2, ticks.count * 2 };
  return (Bins){ ticks.low, ticks.step, ticks.count };
}

static char *
describe_weights (const OrrDrafter *self, const GPtrArray *lines)
{
  guint n_unweighted = 0;
  const char *what;

  for (guint i = 0; i < lines->len; i++)
    n_unweighted += (guint) ((const OrrDrafterLine *) lines->pdata[i])->is_unweighted;
  what = n_unweighted == 0 ? _("Share of time")
                           : n_unweighted == lines->len
      ? _("Share of observations")
                           : _("Share");
  return self->has_warm_up ? g_strdup_printf (_("%s after the warm-up"), what) : g_strdup (what);
}

void
orr_drafter_make_histogram (const OrrDrafter *self, OrrPlot *plot, const GPtrArray *lines)
{
  Bins empty = make_bins (self, plot, lines, MAX_BINS);
  g_autofree char *unit = plot->x_title;

  plot->kind = ORR_PLOT_HISTOGRAM;
  plot->y_title = describe_weights (self, lines);
  plot->x_title = unit ? g_strdup_printf (_("Value (%s)"), unit) : g_strdup (_("Value"));
  for (guint i = 0; i < plot->series->len; i++)
    {
      OrrPlotSeries *series = orr_plot_get_series (plot, i);
      Bins bins = empty;

      weigh (self, lines->pdata[i], series, drop, &bins);
      g_clear_pointer (&series->waveform, orr_waveform_unref);
      for (guint bin = 0; bins.total > 0 && bin < bins.count; bin++)
        {
          double low = bins.start + bin * bins.width, high = bins.start + (bin + 1) * bins.width;

          g_array_append_vals (
              series->points,
              &(OrrPlotPoint){ low / 2 + high / 2, bins.weights[bin] / bins.total, low, high }, 1);
        }
    }
}

static void
add_share (OrrPlot *plot, OrrPlotSeries *bar, const char *category, double weight)
{
  if (weight > 0)
    g_array_append_vals (bar->points,
                         &(OrrPlotPoint){ orr_plot_intern_category (plot, category), weight, NAN, NAN }, 1);
}

static char *
name_bin (const Bins *bins, guint bin)
{
  double low = bins->start + bin * bins->width;

  if (bins->width == 1 && low != floor (low))
    return g_strdup (orr_number_format (low + 0.5).text);
  return g_strdup_printf (_("%s to %s"), orr_number_format_rounded (low, 10).text,
                             orr_number_format_rounded (low + bins->width, 10).text);
}

static void
add_shares (const OrrDrafter *self, OrrPlot *plot, OrrPlotSeries *bar, const OrrDrafterLine *line,
            const OrrPlotSeries *series, Bins bins)
{
  if (series->labels)
    bins = (Bins){ -0.5, 1, g_strv_length (series->labels) };
  weigh (self, line, series, drop, &bins);
  for (guint bin = 0; bin < bins.count; bin++)
    {
      g_autofree char *name = series->labels ? g_strdup (series->labels[bin]) : name_bin (&bins, bin);

      /* A state keeps its colour while others are still to come. */
      if (series->labels && bins.total > 0)
        orr_plot_intern_category (plot, name);
      add_share (plot, bar, name, bins.weights[bin]);
    }
}

/* The cells of a space make one bar, whose parts are the strands that count them. */
static void
add_cell_share (const OrrDrafter *self, OrrPlot *plot, OrrPlotSeries *bar, const OrrPlotSeries *series)
{
  double sum = 0;

  orr_waveform_weigh_time (series->waveform, self->from, self->until, integrate, &sum);
  add_share (plot, bar, series->name, sum);
}

static void
normalize (OrrPlotSeries *bar)
{
  double total = 0;

  for (guint i = 0; i < bar->points->len; i++)
    total += orr_plot_series_get_point (bar, i)->y;
  for (guint i = 0; i < bar->points->len; i++)
    g_array_index (bar->points, OrrPlotPoint, i).y /= total;
}

void
orr_drafter_make_breakdown (const OrrDrafter *self, OrrPlot *plot, const GPtrArray *lines)
{
  Bins bins = make_bins (self, plot, lines, N_CATEGORIES);
  g_autoptr (OrrPlot) waves = orr_plot_new (ORR_PLOT_TIME, NULL);
  GPtrArray *none = waves->series;
  OrrPlotSeries *bar = NULL;

  waves->series = plot->series;
  plot->series = none;
  plot->kind = ORR_PLOT_SHARES;
  plot->x_title = describe_weights (self, lines);
  for (guint i = 0; i < waves->series->len; i++)
    {
      const OrrDrafterLine *line = lines->pdata[i];
      const OrrPlotSeries *series = orr_plot_get_series (waves, i);

      if (!line->is_of_cells || !bar || line != lines->pdata[i - 1])
        {
          g_autofree char *name =
              line->is_of_cells ? orr_drafter_name_series (self, line, line->name) : g_strdup (series->name);

          bar = orr_plot_add (plot, name, NULL);
          bar->is_other = line->is_other;
        }
      if (line->is_of_cells)
        add_cell_share (self, plot, bar, series);
      else
        add_shares (self, plot, bar, line, series, bins);
    }
  for (guint i = 0; i < plot->series->len; i++)
    normalize (orr_plot_get_series (plot, i));
}
