#pragma once

#include "orr-means-table.h"

/* The plot of an experiment above its table, and the choice of what they show. */
#define ORR_TYPE_MEANS_VIEW (orr_means_view_get_type ())
G_DECLARE_FINAL_TYPE (OrrMeansView, orr_means_view, ORR, MEANS_VIEW, AdwBin)

/* Takes @means, which may be NULL. */
void orr_means_view_set (OrrMeansView *self, OrrMeans *means);
const OrrMeans *orr_means_view_get (OrrMeansView *self);

OrrMeansTable *orr_means_view_get_table (OrrMeansView *self);
