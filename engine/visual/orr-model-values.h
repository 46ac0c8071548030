#pragma once

#include "trace/orr-moment.h"

/* What labels and the inspector make of a value that is a model, such as the part that a conveyor holds. */

/* Its "name", its "state" or one of its variables. Only the name outlives it. */
OrrExprValue orr_model_value_read (OrrMoment moment, OrrExprValue model, const char *field, OrrArena *arena);

/* @value with each model in it as its name. */
OrrExprValue orr_model_values_name (const OrrTrace *trace, OrrExprValue value, OrrArena *arena);
