#pragma once

#include "model/orr-population.h"

/* The figures that a run reports. */

typedef struct
{
  const char *name, *unit; /* borrowed from the document */
  OrrId node;              /* the first of that name */
  double value;            /* NaN if any part of it is no number */
} OrrResult;

/* The value of @source for @entity. */
typedef OrrExprValue (*OrrEvaluateFunc) (guint32 entity, const char *source, gpointer data);

/* Those of the document's own entities (OrrResult), in order. Results that share a name are added up, and a
 * boolean counts as 0 or 1. */
GArray *orr_results_collect (const OrrPopulation *population, OrrEvaluateFunc evaluate, gpointer data);
