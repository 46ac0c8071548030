#pragma once

#include "sim/orr-sim.h"

/* CD++'s external events, lines of "time port value", as inputs (OrrInput) in order of time. A port belongs
 * to the outermost model that has it, or is written "model.port". */
GArray *orr_ev_read (const char *path, const OrrPopulation *population, GError **error);
