#pragma once

#include "model/orr-type.h"

/* Charts, as a document keeps them. Each enumeration lists the choices of a property. */

typedef enum
{
  ORR_CHARTED_OVER_TIME,
  ORR_CHARTED_AS_HISTOGRAM,
  ORR_CHARTED_AS_BREAKDOWN,
} OrrCharted;

typedef enum
{
  ORR_SHOWS_VARIABLE, /* also a joint, "position" or "rotation" */
  ORR_SHOWS_INPUT,
  ORR_SHOWS_OUTPUT,
  ORR_SHOWS_STATE,
  ORR_SHOWS_FIELD,
  ORR_SHOWS_CELLS,
} OrrShows;

/* What is made of a port. */
typedef enum
{
  ORR_PORT_CHART_AUTOMATIC,
  ORR_PORT_CHART_VALUES,
  ORR_PORT_CHART_COUNT,
} OrrPortChart;

extern const OrrType orr_chart_type;
extern const OrrType orr_chart_series_type;

extern const OrrChoice orr_charted_choices[];
extern const OrrChoice orr_shows_choices[];
