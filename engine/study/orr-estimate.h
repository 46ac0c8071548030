#pragma once

#include <glib.h>

/* The mean of independent observations. Zero it to start. */
typedef struct
{
  guint count;
  double mean;
  double squares; /* the sum of the squared distances from the mean */
} OrrEstimate;

void orr_estimate_add (OrrEstimate *self, double value);

/* Half the width of Student's 95% interval. It takes two observations; with fewer it is NaN. */
double orr_estimate_get_margin (const OrrEstimate *self);

/* "2.31 ± 0.05 s", with as many digits as the interval bears out. NULL without an observation. */
char *orr_estimate_describe (const OrrEstimate *self, const char *unit);

/* The t that 95% of Student's distribution lies within. @freedom is at least 1. */
double orr_student_95 (guint freedom);
