#include "project/orr-drafter-private.h"

#include "base/orr-array.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMED 3 /* in a title */

GArray *
orr_chart_list_topics (const OrrDocument *document, const OrrNode *chart)
{
  GArray *topics = orr_array_new (sizeof (OrrTopic), NULL);

  for (guint i = 0; i < orr_node_count_children (chart); i++)
    if (orr_node_get_child (chart, i)->type == &orr_chart_series_type)
      {
        OrrTopic topic = orr_topic_from_series (document, orr_node_get_child (chart, i));

        g_array_append_val (topics, topic);
      }
  return topics;
}

OrrChartBrief
orr_chart_make_brief (const OrrNode *chart, const GArray *topics)
{
  return (OrrChartBrief){ (OrrCharted) orr_node_get (chart, "kind")->integer,
                          orr_node_get (chart, "title")->text, topics, 0, ORR_TIME_END };
}

char *
orr_chart_brief_dup_title (const OrrChartBrief *self, const OrrStage *stage)
{
  g_autoptr (GString) names = g_string_new (NULL);
  gboolean has_only_states = TRUE, has_only_cells = TRUE;

  if (*self->title || self->topics->len == 0)
    return g_strdup (*self->title ? self->title : _("Chart"));
  for (guint i = 0; i < self->topics->len; i++)
    {
      const OrrTopic *topic = &g_array_index (self->topics, OrrTopic, i);
      g_autofree char *name = i < MAX_NAMED ? orr_topic_dup_name (topic, stage) : g_strdup ("…");

      has_only_states &= topic->shows == ORR_SHOWS_STATE;
      has_only_cells &= topic->shows == ORR_SHOWS_CELLS && !*topic->cell;
      if (i <= MAX_NAMED)
        g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", name);
    }
  if (has_only_states && self->kind != ORR_CHARTED_OVER_TIME)
    {
      g_string_replace (names, ".state", "", 0);
      return g_strdup_printf (_("Time in each state of %s"), names->str);
    }
  return has_only_cells ? g_strdup_printf (_("Cells of %s by value"), names->str) : g_strdup (names->str);
}

char *
orr_drafter_name_series (const OrrDrafter *self, const OrrDrafterLine *line, const char *name)
{
  return line->is_other ? g_strdup_printf ("%s (%s)", name, self->other_name ? self->other_name : _("other"))
                                           : g_strdup (name);
}

static char *
name_strand (const OrrDrafter *self, const OrrDrafterLine *line, const OrrStrand *strand)
{
  gboolean is_alone = ((const OrrDrafterLine *) self->lines->pdata[self->lines->len - 1])->topic == 0;
  g_autofree char *name = !line->is_of_cells ? g_strconcat (line->name, strand->name, NULL)
                          : is_alone || self->kind != ORR_CHARTED_OVER_TIME
                              ? g_strdup (strand->name)
                              : g_strconcat (line->name, " = ", strand->name, NULL);

  return line->is_of_cells && self->kind != ORR_CHARTED_OVER_TIME
             ? g_steal_pointer (&name)
             : orr_drafter_name_series (self, line, name);
}

/* What is compared has the colour of its counterpart. */
static guint
choose_color (GPtrArray *colored, const OrrDrafterLine *line, const OrrStrand *strand)
{
  g_autofree char *key = g_strdup_printf ("%u %s", line->topic, strand->name ? strand->name : "");
  guint index = colored->len;

  if (!g_ptr_array_find_with_equal_func (colored, key, g_str_equal, &index))
    g_ptr_array_add (colored, g_steal_pointer (&key));
  return index;
}

static void
add_series (const OrrDrafter *self, OrrPlot *plot, OrrDrafterLine *line, GPtrArray *lines, GPtrArray *colored)
{
  g_autoptr (GArray) strands = orr_stylus_list_strands (line->stylus, line->end);

  for (guint i = 0; i < strands->len; i++)
    {
      OrrStrand *strand = &g_array_index (strands, OrrStrand, i);
      g_autofree char *name = name_strand (self, line, strand);
      OrrPlotSeries *series = orr_plot_add (
          plot, name, line->is_of_cells ? _("cells") : strand->is_count ? _("messages") : line->unit);

      series->color = choose_color (colored, line, strand);
      series->is_other = line->is_other;
      series->waveform = g_steal_pointer (&strand->waveform);
      series->labels = g_steal_pointer (&strand->labels);
      g_ptr_array_add (lines, line);
    }
}

/* Where units differ, each is told in the legend. */
static char *
share_unit (OrrPlot *plot)
{
  const char *unit = NULL;
  gboolean differs = FALSE;

  for (guint i = 0; i < plot->series->len; i++)
    if (!orr_plot_get_series (plot, i)->labels)
      {
        differs |= unit && !g_str_equal (unit, orr_plot_get_series (plot, i)->unit);
        unit = orr_plot_get_series (plot, i)->unit;
      }
  for (guint i = 0; differs && i < plot->series->len; i++)
    if (*orr_plot_get_series (plot, i)->unit)
      {
        g_autofree char *name = orr_plot_get_series (plot, i)->name;

        orr_plot_get_series (plot, i)->name =
            g_strdup_printf ("%s (%s)", name, orr_plot_get_series (plot, i)->unit);
      }
  return unit && *unit && !differs ? g_strdup (unit) : NULL;
}

static gboolean
has_labels (const OrrPlot *plot)
{
  for (guint i = 0; i < plot->series->len; i++)
    if (orr_plot_get_series (plot, i)->labels)
      return TRUE;
  return FALSE;
}

OrrPlot *
orr_drafter_draw (OrrDrafter *self, const OrrJob *job)
{
  g_autoptr (OrrPlot) plot = orr_plot_new (ORR_PLOT_TIME, self->title);
  g_autoptr (GPtrArray) lines = g_ptr_array_new ();
  g_autoptr (GPtrArray) colored = g_ptr_array_new_with_free_func (g_free);
  gboolean has_cells = FALSE, has_knots;

  for (guint i = 0; i < self->lines->len; i++)
    {
      OrrDrafterLine *line = self->lines->pdata[i];

      if (line->channels && !orr_stylus_read (line->stylus, line->trace, line->channels, job))
        return NULL;
      if (line->trace->n_rows > 0 || line->is_of_cells)
        add_series (self, plot, line, lines, colored);
      has_cells |= line->is_of_cells;
    }
  has_knots = !orr_plot_is_empty (plot);
  if (self->kind == ORR_CHARTED_OVER_TIME)
    plot->y_title = share_unit (plot);
  else if (self->kind == ORR_CHARTED_AS_BREAKDOWN || has_labels (plot) || has_cells)
    orr_drafter_make_breakdown (self, plot, lines);
  else
    {
      plot->x_title = share_unit (plot);
      orr_drafter_make_histogram (self, plot, lines);
    }
  plot->remark = g_strdup (!has_knots ? self->remark
                                      : self->has_warm_up
                               ? _("Nothing has been observed after the warm-up.")
                               : _("Nothing has been observed in this time."));
  return g_steal_pointer (&plot);
}

OrrPlot *
orr_chart_brief_draw (const OrrChartBrief *self, OrrProject *project, const OrrJob *job)
{
  g_autoptr (OrrDrafter) drafter = orr_drafter_new ();

  if (!orr_project_get_trace (project)->run)
    orr_visual_advance (orr_project_get_visual (project), orr_project_get_trace (project)->n_rows);
  while (!orr_drafter_plan (drafter, project, self))
    if (!orr_job_check (job, NULL))
      return NULL;
  return orr_drafter_draw (drafter, job);
}
