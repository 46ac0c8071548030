#pragma once

#include "sim/orr-sim-private.h"

/* A cell space that has rules, as one model of the kernel. */

extern const OrrDynamics orr_space_dynamics;

/* Compiles the rules of a @program whose body is such a space, and whose ports are numbered. */
void orr_spaces_prepare (OrrProgram *program, OrrSim *sim, GPtrArray *problems);
void orr_spaces_unprepare (OrrProgram *program);
/* Once the document's models have started: lets go of the initial values that no later one can need. */
void orr_spaces_trim (OrrSim *sim);

/* cells() or cell() of @esm, which may be any model. */
OrrExprValue orr_spaces_call (OrrTurn *turn, const OrrEsm *esm, OrrHostFunction function,
                              const OrrExprValue *args, guint n_args);

void orr_spaces_start (OrrSim *sim, OrrEsm *self);
/* Does nothing for what is no running space. */
void orr_spaces_finish (OrrSim *sim, const OrrEsm *self);
