#pragma once

#include "sim/orr-sim.h"
#include "trace/orr-stats.h"

/* The table of a run for each component, without a recording. A run keeps it by itself if its document
 * measures anything; otherwise call this before its first step. */
void orr_sim_keep_stats (OrrSim *self);

/* From the document's warm-up until now. */
OrrStats *orr_sim_get_stats (const OrrSim *self);
