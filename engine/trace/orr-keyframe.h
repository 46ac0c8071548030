#pragma once

#include "trace/orr-values.h"

/* As orr_values_new_latest(), for a run that has cells. @cells has, by channel, an array of the latest
 * OrrCode of each cell, or NULL; it may be shorter than @latest. */
OrrValues *orr_values_new_with_cells (const GArray *latest, const GPtrArray *cells, OrrRow row);
