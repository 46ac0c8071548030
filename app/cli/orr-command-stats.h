#pragma once

#include "orr-cli.h"
#include "orr-report.h"
#include "sim/orr-sim.h"

extern const OrrCommand orr_stats_command;

/* The table of a run that has kept one, as the last part of what "run" prints. */
void orr_report_add_components (OrrReport *report, const OrrSim *sim);
