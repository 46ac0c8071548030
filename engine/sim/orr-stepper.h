#pragma once

#include "geometry/orr-polynomial.h"

/* Steps of the Dormand–Prince 5(4) pair, with its continuous extension of order 4. */

#define ORR_STEPPER_STAGES 7

/* The @rates of @values, @seconds into the step. FALSE if there are none. */
typedef gboolean (*OrrRatesFunc) (double seconds, const double *values, double *rates, gpointer data);

typedef struct
{
  guint n;
  double *start; /* the caller fills this in, and the first of the rates */
  double *rates[ORR_STEPPER_STAGES];
  double *end;

  /* Of the latest step. */
  double seconds;
  double error; /* over what is allowed, so a good step has at most 1; infinite if a value was not finite */
  guint worst;  /* the value that has it */
  double stiffness; /* its length over the quickest time constant, roughly; it is unstable beyond 3.3 */

  double *before_end; /* private */
} OrrStepper;

/* Zeroed, it has no values. */
void orr_stepper_resize (OrrStepper *self, guint n);
void orr_stepper_clear (OrrStepper *self);

/* FALSE if @func was. */
gboolean orr_stepper_try (OrrStepper *self, double seconds, double tolerance, OrrRatesFunc func,
                          gpointer data);

/* Makes the latest step a straight line at the first rates. */
void orr_stepper_go_straight (OrrStepper *self, double seconds);

/* What to multiply its length by for the next try. */
double orr_stepper_get_growth (const OrrStepper *self);

/* One value over the latest step, as a polynomial in seconds. */
void orr_stepper_get_terms (const OrrStepper *self, guint index, double terms[ORR_SEGMENT_TERMS]);
