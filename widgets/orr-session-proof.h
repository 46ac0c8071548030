#pragma once

#include "orr-session.h"

/* Plays the trace of a finding from its start, in place of the run. */
void orr_session_play_witness (OrrSession *self, OrrTrace *trace);
