#pragma once

#include "project/orr-project-run.h"

/* Plays the trace of a finding from its start, in place of the run. Resetting the run leaves it, and so does
 * an edit that bears on behaviour. */
void orr_project_play_witness (OrrProject *self, OrrTrace *trace);
