#pragma once

#include "model/orr-population.h"
#include "trace/orr-run.h"

/* A run of @population in which nothing happens. Its links are those that a real one would have, as far as
 * the couplings are sound, so wires lie the same before a run and in it. */
OrrTrace *orr_rehearse (const OrrPopulation *population);
