#include "project/orr-charts-private.h"
#include "project/orr-export-private.h"

/* Past these, a sequence is a table and no figure. */
#define MAX_SVG_LINES 2000
#define MAX_PAGES 500

static OrrPlate *
print (OrrExport *self, guint n_lines, guint n_pages, char **title, GError **error)
{
  const OrrExportOptions *options = self->options;
  OrrChartRequest request = {
    ORR_CHART_SEQUENCE,
    options->of,
    { options->limited ? options->from : 0, options->limited ? options->until : ORR_TIME_END, ORR_NONE,
      n_lines, n_pages },
    options->losses,
  };
  OrrPlate *plate = NULL;

  /* Only a sequence has a use for times, so they ask for one if there is one. */
  if (options->diagram == ORR_CHART_ANY && options->limited)
    plate = orr_charts_print (self->project, request, title, NULL);
  request.kind = options->diagram;
  return plate ? plate : orr_charts_print (self->project, request, title, error);
}

gboolean
orr_export_write_svg (OrrExport *self, GError **error)
{
  g_autofree char *title = NULL;
  g_autoptr (OrrPlate) plate =
      print (self, self->options->limited ? MAX_SVG_LINES : ORR_PLATE_PAGE_LINES, 1, &title, error);

  return plate && orr_plate_write_svg (plate, title, self->path, self->job, error);
}

gboolean
orr_export_write_pdf (OrrExport *self, GError **error)
{
  g_autofree char *title = NULL;
  g_autoptr (OrrPlate) plate = print (self, ORR_PLATE_PAGE_LINES, MAX_PAGES, &title, error);

  return plate && orr_plate_write_pdf (plate, title, self->path, self->job, error);
}
