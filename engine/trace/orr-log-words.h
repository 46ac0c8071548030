#pragma once

#include "expr/orr-expr-value.h"
#include "trace/orr-trace.h"

/* How a CD++ log spells the names and values of a run. */

/* Nothing in a log is quoted, so each run of other characters becomes one underscore. */
void orr_log_append_word (GString *out, OrrSpan text, gboolean in_lower_case);

/* Such as "belt(04)" for each model. CD++ has one set of names for all levels, so those that clash take on
 * their parent's, and then a number. */
GStrv orr_log_make_names (const OrrTrace *trace);

/* With @is_whole, a number that five decimals would cut short keeps its digits. */
void orr_log_append_value (GString *out, OrrExprValue value, int width, gboolean is_whole);
