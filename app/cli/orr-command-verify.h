#pragma once

#include "orr-cli.h"
#include "orr-report.h"

extern const OrrCommand orr_verify_command;

/* For "run": what its monitor has seen. @sightings may be NULL. */
void orr_report_add_sightings (OrrReport *report, const GArray *sightings);
/* Tells of each violation as an error, and returns whether there was any. */
gboolean orr_tell_violations (OrrProject *project, const GArray *sightings);
