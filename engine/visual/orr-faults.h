#pragma once

#include "visual/orr-machine.h"

/* Why an expression has no finite value, such as "Division by zero in 1 / 0". NULL if it has one, and if it
 * only lacks what it reads, as before a port's first message. */
char *orr_script_dup_fault (const OrrScript *self, const OrrExpr *expr, const OrrOccasion *occasion);
char *orr_machine_dup_binding_fault (const OrrMachine *self, const OrrBinding *binding, OrrPlayhead playhead);
