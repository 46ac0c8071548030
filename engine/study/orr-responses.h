#pragma once

#include "sim/orr-sim.h"

/* What an experiment takes from one run. */

/* Appends the named results, the fate of each property, and the statistics that @sim has kept of its
 * components, as OrrResponses and as doubles. */
void orr_responses_measure (OrrSim *sim, GArray *responses, GArray *values);

/* What the command line calls it. */
const char *orr_ending_get_name (OrrEndingKind kind);
