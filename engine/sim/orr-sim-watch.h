#pragma once

#include "sim/orr-sim.h"

/* The steps that should take about @wanted microseconds, now that @n_steps have taken @took. */
guint64 orr_sim_adapt_slice (guint64 n_steps, GTimeSpan took, GTimeSpan wanted);

/* As orr_sim_run() all the way, with progress. FALSE if @job is cancelled. */
gboolean orr_sim_run_watched (OrrSim *self, OrrTime until, OrrJob *job, GError **error);
