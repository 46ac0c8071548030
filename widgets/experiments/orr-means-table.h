#pragma once

#include "study/orr-means.h"

#include <adwaita.h>

/* A row of means for each point of an experiment, which opens into its replications. Its signal "activated"
 * carries the number of a run. */
#define ORR_TYPE_MEANS_TABLE (orr_means_table_get_type ())
G_DECLARE_FINAL_TYPE (OrrMeansTable, orr_means_table, ORR, MEANS_TABLE, AdwBin)

/* @means is borrowed until the next call, and may be NULL. @response has the first column, and the named
 * results follow as far as they fit. */
void orr_means_table_show (OrrMeansTable *self, const OrrMeans *means, guint response);

/* Opens that point's row, and selects it. */
void orr_means_table_open (OrrMeansTable *self, guint point);

/* The run of the selected row. Of a point, that is the first that failed, or else the first. */
guint orr_means_table_get_run (OrrMeansTable *self);
