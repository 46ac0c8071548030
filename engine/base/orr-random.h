#pragma once

#include <glib.h>

/* A stream of random numbers from Philox. Each is a function of these three fields alone, so streams never
 * affect one another, and a copy can be drawn from without disturbing the original. */
typedef struct
{
  guint64 seed;
  guint64 stream;
  guint64 drawn; /* how many so far */
} OrrRandom;

guint64 orr_random_next (OrrRandom *self);

/* Between 0 and 1, and never either. */
double orr_random_unit (OrrRandom *self);

/* From 0 to @limit - 1, each as likely. @limit is not 0. */
guint64 orr_random_below (OrrRandom *self, guint64 limit);

/* A sample, or NaN if the parameters make no sense. They are listed after each. */
typedef double (*OrrDistribution) (OrrRandom *self, const double *parameters);

double orr_random_uniform (OrrRandom *self, const double *parameters);     /* low, high */
double orr_random_integer (OrrRandom *self, const double *parameters);     /* low, high; both can come */
double orr_random_chance (OrrRandom *self, const double *parameters);      /* of 1 rather than 0 */
double orr_random_exponential (OrrRandom *self, const double *parameters); /* mean */
double orr_random_normal (OrrRandom *self, const double *parameters);      /* mean, deviation */
double orr_random_lognormal (OrrRandom *self, const double *parameters);   /* the same, of the samples */
double orr_random_triangular (OrrRandom *self, const double *parameters);  /* low, mode, high */
double orr_random_gamma (OrrRandom *self, const double *parameters);       /* shape, scale */
double orr_random_erlang (OrrRandom *self, const double *parameters);      /* stages, mean of their sum */
double orr_random_weibull (OrrRandom *self, const double *parameters);     /* shape, scale */
double orr_random_poisson (OrrRandom *self, const double *parameters);     /* mean */
