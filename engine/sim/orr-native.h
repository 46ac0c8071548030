#pragma once

#include "sim/orr-sim-private.h"

/* Atomic models that the host program has written in C. Such a model is an OrrEsm that takes no transitions
 * of its own, and its state lies just before its variables. */

#define ORR_NATIVE_ALIGNMENT _Alignof(max_align_t)

extern const OrrDynamics orr_native_dynamics;

/* Finds the plugin that the body names, if it names one. */
void orr_native_prepare (OrrProgram *program, OrrSim *sim, GPtrArray *problems);
void orr_native_start (OrrSim *sim, OrrEsm *self);
/* For any entity that goes. */
void orr_native_finish (OrrEsm *self);

/* How many bytes its state needs. */
static inline gsize
orr_native_get_room (const OrrProgram *program)
{
  gsize size = program->plugin ? program->plugin->functions.state_size : 0;

  return size ? (size / ORR_NATIVE_ALIGNMENT + 2) * ORR_NATIVE_ALIGNMENT : 0;
}
