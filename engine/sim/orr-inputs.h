#pragma once

#include "sim/orr-sim.h"

/* An array that owns the text of its OrrInputs. It starts with copies of @others, which may be NULL. */
GArray *orr_inputs_new (const GArray *others);

/* Adds a copy of @input, after every one that is not later. */
void orr_inputs_add (GArray *inputs, const OrrInput *input);

gboolean orr_inputs_equal (const GArray *a, const GArray *b);
