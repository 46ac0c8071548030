#pragma once

#include "expr/orr-expr-functions.h"

/* The bodies of the functions that work on arrays. */

ORR_FUNCTION_BODY (orr_run_len);
ORR_FUNCTION_BODY (orr_run_sum);
ORR_FUNCTION_BODY (orr_run_mean);
ORR_FUNCTION_BODY (orr_run_first);
ORR_FUNCTION_BODY (orr_run_last);
ORR_FUNCTION_BODY (orr_run_rest);
ORR_FUNCTION_BODY (orr_run_append);
ORR_FUNCTION_BODY (orr_run_insert);
ORR_FUNCTION_BODY (orr_run_remove);
ORR_FUNCTION_BODY (orr_run_repeat);
ORR_FUNCTION_BODY (orr_run_find);
ORR_FUNCTION_BODY (orr_run_rank);
ORR_FUNCTION_BODY (orr_run_contains);
ORR_FUNCTION_BODY (orr_run_choice);
