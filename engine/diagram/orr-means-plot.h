#pragma once

#include "diagram/orr-plot.h"
#include "study/orr-means.h"

/* One response against the first factor, with error bars, and a series for each combination of the others.
 * Without a factor, it shows how the mean settles as replications are added. */
OrrPlot *orr_means_plot (const OrrMeans *means, guint response);

/* The point of the design that such a plot's mark stands for. */
guint orr_means_plot_find_point (const OrrMeans *means, const OrrPlot *plot, guint series, guint mark);
