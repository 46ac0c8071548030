#pragma once

#include <glib.h>

/* The mean, spread and percentiles of weighted numbers, in bounded memory. Zero it to start.
 *
 * Percentiles are exact for up to ORR_SUMMARY_BINS different numbers. Past that, numbers that agree in their
 * leading bits share a bin, so a bin's width is a fixed share of its value, whatever order they came in. */

#define ORR_SUMMARY_BINS 2048u

typedef struct
{
  double low, high, weight;
} OrrSummaryBin;

typedef struct
{
  double weight;
  double low, high; /* once it has weight */

  /* The rest is private. Sums are taken about the first number, which keeps the deviation precise. */
  double origin, sum, squares;
  OrrSummaryBin *bins; /* a hash table */
  guint32 n_slots, n_bins, shift;
} OrrSummary;

void orr_summary_clear (OrrSummary *self);

/* @weight is above 0. A @number that is not finite is ignored. */
void orr_summary_add (OrrSummary *self, double number, double weight);
/* Lets the extremes reach @number, after something has been added. */
void orr_summary_stretch (OrrSummary *self, double number);
void orr_summary_merge (OrrSummary *self, const OrrSummary *other);

/* Each of these is NaN without any weight. */
double orr_summary_get_mean (const OrrSummary *self);
/* The mean of the squared distances from the mean. */
double orr_summary_get_variance (const OrrSummary *self);
/* For each of @percents, the least number that has that much of the weight at or below it. */
void orr_summary_get_percentiles (const OrrSummary *self, const double *percents, guint count, double *out);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrSummary, orr_summary_clear)
