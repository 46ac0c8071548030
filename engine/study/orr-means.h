#pragma once

#include "base/orr-problems.h"
#include "study/orr-estimate.h"
#include "study/orr-outcomes.h"

/* The table of an experiment: an estimate for each point and response. Runs are taken in the order of their
 * numbers, so it does not depend on who ran which, or when. It borrows the outcomes. */
typedef struct
{
  const OrrOutcomes *outcomes;
  const OrrDesign *design;
  guint n_points;
  GPtrArray *responses;      /* OrrResponse; by kind */
  guint *n_sound, *n_failed; /* of each point's runs; only sound ones are estimated from */

  /* Private. */
  OrrEstimate *estimates;
  GHashTable *columns; /* for each shared array of responses, where its members are in @responses */
} OrrMeans;

OrrMeans *orr_means_new (const OrrOutcomes *outcomes);
void orr_means_free (OrrMeans *self);

const OrrEstimate *orr_means_get (const OrrMeans *self, guint point, guint response);

/* The place of the first response called @name, or -1. */
int orr_means_find (const OrrMeans *self, const char *name);

/* The response to show first: the first named result, else the first time in the system, else the first. */
int orr_means_find_telling (const OrrMeans *self);

/* Adds an error for each point that has failed runs, and warnings about what has no mean or no interval. */
void orr_means_list_problems (const OrrMeans *self, const char *file, GPtrArray *problems);

/* CSV, with a row for each point, or for each run. */
GString *orr_means_write (const OrrMeans *self);
GString *orr_means_write_runs (const OrrMeans *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrMeans, orr_means_free)
