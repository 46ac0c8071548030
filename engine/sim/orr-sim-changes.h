#pragma once

#include "sim/orr-sim-private.h"
#include "trace/orr-run-changes.h"

/* An input whose port is ORR_CHANGE_MARK and the name of a parameter of its model changes that parameter. It
 * takes no step. */

/* For each that is planned. */
void orr_sim_expect_change (OrrSim *self);
/* Whether @input could be made now, after those that are planned by now. */
gboolean orr_sim_check_change (OrrSim *self, const OrrInput *input, GError **error);
/* Makes the change that was last taken from the inputs, unless it no longer applies. */
void orr_sim_apply_change (OrrSim *self);
