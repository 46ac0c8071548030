#pragma once

#include "base/orr-job.h"
#include "diagram/orr-plot.h"

/* The numbers of a time series, a histogram or a breakdown, a row for each, with @seed in its last column.
 * Motion is given at every turn, and a thousand times over the sheet. */
gboolean orr_csv_write_plot (const OrrPlotSheet *sheet, const char *seed, const char *path, OrrJob *job,
                             GError **error);
