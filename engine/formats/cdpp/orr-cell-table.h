#pragma once

#include "trace/orr-trace.h"

/* A line "name(i,j)<TAB>port<TAB>value" for each cell and port that has a value after @row rows, sorted by
 * bytes. */
GString *orr_cell_table_write (const OrrTrace *trace, OrrRow row);
