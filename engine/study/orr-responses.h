#pragma once

#include "sim/orr-sim.h"

/* What an experiment takes from one run. */

/* Before it has taken a step. */
void orr_responses_prepare (OrrSim *sim);

/* Appends the named results and then the statistics of the components, as OrrResponses and as doubles. */
void orr_responses_measure (OrrSim *sim, GArray *responses, GArray *values);

/* What the command line calls it. */
const char *orr_ending_get_name (OrrEndingKind kind);
