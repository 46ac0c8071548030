#include "diagram/orr-means-plot.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_SERIES 10
#define MAX_MARKS 60

static char *
dup_title (const char *name, const char *unit)
{
  return *unit ? g_strdup_printf ("%s (%s)", name, unit) : g_strdup (name);
}

static void
add_mark (OrrPlotSeries *series, double x, const OrrEstimate *estimate)
{
  double margin = orr_estimate_get_margin (estimate);

  if (estimate->count > 0)
    g_array_append_vals (
        series->points,
        &(OrrPlotPoint){ x, estimate->mean, estimate->mean - margin, estimate->mean + margin }, 1);
}

static void
plot_settling (OrrPlot *plot, const OrrMeans *means, const OrrResponse *response)
{
  OrrPlotSeries *series = orr_plot_add (plot, response->name, response->unit);
  guint count = means->design->n_replications, stride = (count + MAX_MARKS - 1) / MAX_MARKS;
  OrrEstimate estimate = { 0 };

  plot->x_title = g_strdup (_("Replications so far"));
  for (guint i = 0; i < count; i++)
    {
      const OrrReplication *run = orr_outcomes_get (means->outcomes, i);
      double value = run ? orr_replication_get_value (run, response) : NAN;

      if (isnan (value))
        continue;
      orr_estimate_add (&estimate, value);
      /* The interval of two would dwarf the rest. */
      if ((count - 1 - i) % stride == 0 && (i >= 2 || count < 5))
        add_mark (series, i + 1, &estimate);
    }
}

/* Numbers in order; anything else is a category. */
static gboolean
is_numeric (const OrrFactor *factor)
{
  double last = 0, value;
  guint n_rises = 0, n_falls = 0;

  for (guint i = 0; i < factor->n_values; i++)
    {
      if (!orr_number_parse (orr_span (factor->values[i]), &value))
        return FALSE;
      n_rises += i > 0 && value > last;
      n_falls += i > 0 && value < last;
      last = value;
    }
  return MAX (n_rises, n_falls) == factor->n_values - 1;
}

static char *
name_series (const OrrDesign *design, guint point)
{
  GString *name = g_string_new (NULL);

  for (guint i = 1; i < design->factors->len; i++)
    g_string_append_printf (name, "%s%s=%s", i > 1 ? ", " : "", orr_design_get_factor (design, i)->name,
                            orr_design_get_value (design, point, i));
  return g_string_free (name, FALSE);
}

static void
plot_sweep (OrrPlot *plot, const OrrMeans *means, guint index)
{
  const OrrResponse *response = means->responses->pdata[index];
  const OrrFactor *factor = orr_design_get_factor (means->design, 0);
  guint n_series = means->n_points / factor->n_values;

  plot->x_title = dup_title (factor->name, factor->unit);
  plot->categories = is_numeric (factor) ? NULL : g_strdupv (factor->values);
  if (n_series > MAX_SERIES)
    plot->title = g_strdup_printf (_("The first %u of %u series"), MAX_SERIES, n_series);
  for (guint s = 0; s < MIN (n_series, MAX_SERIES); s++)
    {
      g_autofree char *name = name_series (means->design, s);
      OrrPlotSeries *series = orr_plot_add (plot, *name ? name : response->name, response->unit);

      for (guint i = 0; i < factor->n_values; i++)
        {
          double x = i;

          if (!plot->categories)
            orr_number_parse (orr_span (factor->values[i]), &x);
          add_mark (series, x, orr_means_get (means, i * n_series + s, index));
        }
    }
}

OrrPlot *
orr_means_plot (const OrrMeans *means, guint response)
{
  const OrrResponse *shown = means->responses->pdata[response];
  OrrPlot *plot = orr_plot_new (ORR_PLOT_POINTS, NULL);

  plot->y_title = dup_title (shown->name, shown->unit);
  plot->remark = g_strdup (_("No run has given it a value yet"));
  if (means->design->factors->len == 0)
    plot_settling (plot, means, shown);
  else
    plot_sweep (plot, means, response);
  return plot;
}

guint
orr_means_plot_find_point (const OrrMeans *means, const OrrPlot *plot, guint series, guint mark)
{
  const OrrFactor *factor = means->design->factors->len > 0 ? orr_design_get_factor (means->design, 0) : NULL;
  double x = orr_plot_series_get_point (orr_plot_get_series (plot, series), mark)->x, value;

  for (guint i = 0; factor && i < factor->n_values; i++)
    if (plot->categories ? x == i : orr_number_parse (orr_span (factor->values[i]), &value) && value == x)
      return i * (means->n_points / factor->n_values) + series;
  return 0;
}
