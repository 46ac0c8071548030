#pragma once

#include "geometry/orr-segment.h"

/* Polynomials of at most ORR_SEGMENT_TERMS terms, from the constant up. */

static inline double
orr_polynomial_get (const double *terms, guint n_terms, double x)
{
  double value = 0;

  for (guint i = n_terms; i-- > 0;)
    value = value * x + terms[i];
  return value;
}

/* @slope gets one term fewer, and a zero. */
void orr_polynomial_derive (const double *terms, guint n_terms, double *slope);

/* Makes it p(x + @by). */
void orr_polynomial_shift (double *terms, guint n_terms, double by);

/* The one that takes @ys at @xs, all of which differ. */
void orr_polynomial_fit (const double *xs, const double *ys, guint n_terms, double *terms);

/* Where it crosses @level between 0 and a finite @end, in order. Returns how many such places there are. */
guint orr_polynomial_find_crossings (const double *terms, guint n_terms, double level, double end,
                                     double *found);

/* Likewise, where it turns. */
guint orr_polynomial_find_turns (const double *terms, guint n_terms, double end, double *found);

/* The first place from 0 to @end where it is past @level, on the @side of 1 or -1; or infinity. */
double orr_polynomial_find_passing (const double *terms, guint n_terms, double level, double side,
                                    double end);
