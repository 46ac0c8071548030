#pragma once

#include "sim/orr-sim-private.h"

/* A channel that belongs to a port is joined with those that couplings lead to, so one coupling lets two
 * components take a step together. */

/* Gives such channels of the entities from @first on their rows. Their routes must be connected. */
void orr_sim_link_channels (OrrSim *self, guint32 first);

/* Whether couplings lead from the one to the other. Both arcs are on one row, which is partial. */
gboolean orr_arcs_are_linked (const OrrSim *sim, const OrrEsm *sender, const OrrArc *send,
                              const OrrEsm *receiver, const OrrArc *receive);
