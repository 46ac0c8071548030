#pragma once

#include "sim/orr-sim.h"
#include "study/orr-outcomes.h"
#include "study/orr-shard.h"

/* A design applied to a document, and the runs that have been made of it. */
typedef struct _OrrExperiment OrrExperiment;

/* Called after each run, by one thread at a time. FALSE, with an error, stops the experiment. */
typedef gboolean (*OrrRanFunc) (guint run, const OrrReplication *replication, gpointer data, GError **error);

typedef struct
{
  OrrShard shard;  /* all zero for the whole */
  guint n_threads; /* 0 for every core */
  OrrRanFunc ran;  /* or NULL */
  gpointer data;
} OrrExperimentOrder;

/* All three are copied; the last may be NULL. Its meshes are asked for by one thread at a time, and must be
 * on offer for as long as it runs. NULL if the design does not fit the document. */
OrrExperiment *orr_experiment_new (const OrrDocument *document, const OrrDesign *design,
                                   const OrrSimOptions *options, GError **error);
void orr_experiment_free (OrrExperiment *self);

/* Makes the runs that are still to be made, so after a cancel it resumes. A run that fails is an outcome like
 * any other, and no error. */
gboolean orr_experiment_run (OrrExperiment *self, const OrrExperimentOrder *order, OrrJob *job,
                             GError **error);

/* Their design has its seed and its units filled in. */
OrrOutcomes *orr_experiment_get_outcomes (const OrrExperiment *self);

/* The document's orr_digest_model(). */
guint64 orr_experiment_get_digest (const OrrExperiment *self);

/* Gives @document the design's warm-up, and lets it run for the design's length. FALSE if no time is left to
 * measure. */
gboolean orr_design_apply_times (const OrrDesign *design, OrrDocument *document, GError **error);

/* A document of which @run is the run, with its values, seed and warm-up. Any thread may ask. */
OrrDocument *orr_experiment_dup_document (const OrrExperiment *self, guint run, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrExperiment, orr_experiment_free)
