#pragma once

#include "project/orr-project.h"

#include <cairo.h>

/* The diagrams that a project has to export. */

typedef enum
{
  ORR_CHART_ANY, /* the most telling that there is */
  ORR_CHART_MACHINE,
  ORR_CHART_COUPLINGS,
  ORR_CHART_SEQUENCE,
} OrrChartKind;

typedef struct
{
  OrrChartKind kind;
  OrrId node; /* the model that it is of, or the root */
  char *of;   /* the same as a path, for OrrExportOptions; "/" for the root */
  char *title;
} OrrChart;

/* Of OrrChart, which it owns: machines, then couplings, then sequences. A sequence is listed for the whole
 * scene, and for @selected unless that is NULL. */
GPtrArray *orr_charts_list (OrrProject *project, const OrrNode *selected);

/* The index in @charts of the one that is nearest to @kind and to @selected, which may be NULL. ORR_NONE if
 * there are none. */
guint orr_charts_choose (const GPtrArray *charts, OrrChartKind kind, const OrrNode *selected);

/* Draws its first page on white, as large as fits @width and @height. A sequence shows the times from @from
 * to
 * @until. */
gboolean orr_chart_preview (const OrrChart *self, OrrProject *project, OrrTime from, OrrTime until,
                            cairo_t *cr, double width, double height, GError **error);
