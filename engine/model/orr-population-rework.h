#pragma once

#include "model/orr-population.h"

/* A parameter that has this value, whatever its formula says. */
typedef struct
{
  guint32 place; /* among the population's values */
  OrrExprValue value;
} OrrParameterPin;

/* The values (OrrExprValue) that the parameters would have with @pins, of which the last for a place counts.
 * NULL, with @problems, if one would have none or a requirement would fail. Counts are not looked at. */
GArray *orr_population_rework (OrrPopulation *self, const GArray *pins, GPtrArray *problems);
