#pragma once

#include "formats/figure/orr-plate.h"
#include "project/orr-charts.h"

/* The model at @path, which may lead into instances and replicas. @entity is its number in a run, if the path
 * needed that to be told; else ORR_NONE. */
const OrrNode *orr_charts_find_model (const OrrDocument *document, const char *path, guint32 *entity,
                                      GError **error);

/* What is asked of a diagram. */
typedef struct
{
  OrrChartKind kind;
  const char *of;          /* or NULL */
  OrrPlateExcerpt excerpt; /* its focus is left to be filled in */
  OrrLosses *losses;
} OrrChartRequest;

/* Works out what is left open. @title may be NULL. */
OrrPlate *orr_charts_print (OrrProject *project, OrrChartRequest request, char **title, GError **error);
