#pragma once

#include "trace/orr-trace.h"

/* How many events each model has in each column of a timeline. Bookkeeping is left out.
 *
 * Column c holds rows @edges[c] up to @edges[c + 1]. @lanes gives each model of the trace its lane, or
 * ORR_NONE. The result has @n_columns counts for each of @n_lanes lanes, and then the same for all models.
 * A chunk that lies within a few columns is spread over them from its tallies, without reading its rows. */
guint32 *orr_density_measure (const OrrTrace *trace, const OrrRow *edges, guint n_columns,
                              const guint32 *lanes, guint n_lanes);
