#include "project/orr-export-chart.h"

#include "base/orr-error.h"
#include "base/orr-path.h"
#include "formats/csv/orr-csv-plot.h"
#include "formats/figure/orr-plate-plot.h"
#include "project/orr-drafter.h"
#include "project/orr-export-private.h"

#include <glib/gi18n-lib.h>

#define LEAST_SIDE 200
#define LONGEST_SIDE 8000

/* By its number from 1, as in "2" or "#2", or else by its title. */
static const OrrNode *
find_chart (OrrProject *project, const char *name)
{
  const OrrDocument *document = orr_project_get_document (project);
  const OrrNode *root = orr_document_get_root (document);
  guint32 wanted = 0, number = 0;

  orr_count_parse (orr_span (name + (*name == '#')), &wanted);
  for (guint i = 0; i < orr_node_count_children (root); i++)
    {
      const OrrNode *chart = orr_node_get_child (root, i);

      if (chart->type == &orr_chart_type &&
          (wanted > 0 ? ++number == wanted
                      : *name && g_str_equal (orr_node_get (chart, "title")->text, name)))
        return chart;
    }
  return NULL;
}

static OrrPlot *
make_plot (OrrExport *self, GError **error)
{
  const OrrExportOptions *options = self->options;
  const OrrDocument *document = orr_project_get_document (self->project);
  const OrrNode *chart = find_chart (self->project, options->chart);
  g_autoptr (GArray) topics =
      chart ? orr_chart_list_topics (document, chart)
            : orr_topics_parse (self->project, options->chart, options->chart_kind - 1, error);
  g_autoptr (OrrPlot) plot = NULL;
  OrrChartBrief brief;

  if (!topics)
    return NULL;
  brief = chart ? orr_chart_make_brief (chart, topics)
                : (OrrChartBrief){ orr_topic_choose_kind (&g_array_index (topics, OrrTopic, 0), document), "",
                                   topics };
  brief.kind = options->chart_kind > 0 ? (OrrCharted) (options->chart_kind - 1) : brief.kind;
  brief.from = options->from;
  brief.until = options->until;
  brief.other = options->compared;
  brief.other_name = options->compared_name;
  plot = orr_chart_brief_draw (&brief, self->project, self->job);
  if (!orr_job_check (self->job, error))
    return NULL;
  if (!orr_plot_is_empty (plot) && options->from <= orr_project_get_trace (self->project)->end)
    return g_steal_pointer (&plot);
  orr_fail (error, ORR_ERROR_INVALID, orr_project_get_origin (self->project), 0,
            _("the chart “%s” is empty. %s"), plot->title, plot->remark);
  return NULL;
}

static OrrPlotSheet
make_sheet (const OrrExport *self, const OrrPlot *plot)
{
  const OrrExportOptions *options = self->options;
  gboolean has_size = options->width > 0 && options->height > 0;

  return (OrrPlotSheet){
    plot,
    { 0, 0, has_size ? CLAMP (options->width, LEAST_SIDE, LONGEST_SIDE) : ORR_PLATE_PLOT_WIDTH,
      has_size ? CLAMP (options->height, LEAST_SIDE, LONGEST_SIDE) : ORR_PLATE_PLOT_HEIGHT },
    MAX (options->from, orr_project_get_trace (self->project)->start),
    options->until
  };
}

static gboolean
write_figure (OrrExport *self,
              gboolean (*write) (OrrPlate *, const char *, const char *, OrrJob *, GError **), GError **error)
{
  g_autoptr (OrrPlot) plot = make_plot (self, error);
  OrrPlotSheet sheet = make_sheet (self, plot);
  g_autoptr (OrrPlate) plate = plot ? orr_plate_new_sheet (&sheet) : NULL;

  return plate && write (plate, plot->title, self->path, self->job, error);
}

static gboolean
write_svg (OrrExport *self, GError **error)
{
  return write_figure (self, orr_plate_write_svg, error);
}

static gboolean
write_pdf (OrrExport *self, GError **error)
{
  return write_figure (self, orr_plate_write_pdf, error);
}

static gboolean
write_png (OrrExport *self, GError **error)
{
  return write_figure (self, orr_plate_write_png, error);
}

static gboolean
write_csv (OrrExport *self, GError **error)
{
  const OrrNode *simulation = orr_node_find_child (
      orr_document_get_root (orr_project_get_document (self->project)), &orr_simulation_type);
  gint64 usual = orr_simulation_type.properties[orr_type_find (&orr_simulation_type, "seed")].initial.integer;
  g_autofree char *seed =
      g_strdup_printf ("%" G_GINT64_FORMAT, simulation ? orr_node_get (simulation, "seed")->integer : usual);
  g_autoptr (OrrPlot) plot = make_plot (self, error);
  OrrPlotSheet sheet = make_sheet (self, plot);

  return plot && orr_csv_write_plot (&sheet, orr_project_get_trace (self->project)->run ? seed : "",
                                     self->path, self->job, error);
}

const OrrExportFormat *
orr_export_find_chart_format (const char *path, GError **error)
{
  static const OrrExportFormat formats[] = {
    { ".svg", .group = ORR_EXPORT_DIAGRAMS, ORR_EXPORT_RANGE | ORR_EXPORT_SIZE, write_svg },
    { ".pdf", .group = ORR_EXPORT_DIAGRAMS, ORR_EXPORT_RANGE | ORR_EXPORT_SIZE, write_pdf },
    { ".png", .group = ORR_EXPORT_DIAGRAMS, ORR_EXPORT_RANGE | ORR_EXPORT_SIZE, write_png },
    { ".csv", .group = ORR_EXPORT_DIAGRAMS, ORR_EXPORT_RANGE, write_csv },
  };

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (orr_path_has_extension (path, formats[i].extension))
      return &formats[i];
  orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s",
            _("the name of a chart’s file must end in .svg, .pdf, .png or .csv"));
  return NULL;
}
