#pragma once

#include "trace/orr-values.h"

#include <math.h>

/* With more distinct values than this, a series is a range rather than a set of categories. */
#define ORR_MAX_CATEGORIES 10
#define ORR_SERIES_SAMPLE 512

/* One element of one port of a cell space, over the whole run. */
typedef struct
{
  gboolean changes;                      /* some cell's value changes over time */
  double low, high;                      /* of its numbers; low is above high when it has none */
  guint n_distinct;                      /* defined values, counted up to ORR_MAX_CATEGORIES + 1 */
  OrrValue distinct[ORR_MAX_CATEGORIES]; /* numbers first, in order */
  OrrValue usual; /* what most cells start with; of type NONE if there is no majority */
  /* An even sample of its numbers: every 2^thinning'th of those seen. */
  double sample[ORR_SERIES_SAMPLE];
  guint n_sampled, thinning;
  guint64 n_seen;
} OrrSeries;

#define ORR_SERIES_EMPTY ((OrrSeries){ .low = INFINITY, .high = -INFINITY })

/* Makes @self cover the values of @other too. */
void orr_series_merge (OrrSeries *self, const OrrSeries *other);

/* A port on which the cells of a space show values. */
typedef struct
{
  guint32 model;
  const char *name;
  guint32 channel; /* ORR_NONE if the log never uses it */
  gboolean has_initial;
  gboolean starts_incomplete; /* some cell has no value after the first instant */
  GArray *series;             /* an OrrSeries for each element */
} OrrCellPort;

/* An OrrCellPort for each port of each space, with no series. It borrows from @trace. */
GArray *orr_survey_list_ports (const OrrTrace *trace);

/* The same, with the series. A long log is sampled evenly, so a rare extreme may fall outside their range. */
GArray *orr_survey_cells (const OrrTrace *trace);

/* The port of @model named @name. For an empty or unknown name, the first that changes. NULL if it has none.
 */
const OrrCellPort *orr_survey_find_port (const GArray *survey, guint32 model, const char *name);

/* The first element of @port that changes, or else that differs between cells. */
guint orr_cell_port_choose_element (const OrrCellPort *port);

/* What @cell shows on @port: its latest output, or else its initial value. */
static inline OrrValue
orr_cell_port_read (const OrrCellPort *port, const OrrTrace *trace, const OrrValues *values, guint32 cell)
{
  OrrCode code = port->channel != ORR_NONE ? orr_values_get (values, port->channel, cell) : ORR_CODE_NONE;

  if (code == ORR_CODE_NONE && port->has_initial)
    return g_array_index (orr_trace_get_model (trace, port->model)->space->initial, OrrValue, cell);
  return orr_trace_decode (trace, code);
}
