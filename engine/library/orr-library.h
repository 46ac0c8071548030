#pragma once

#include "expr/orr-expr-value.h"

/* A boolean is 0 or 1. NaN for the rest that is no number. */
static inline double
orr_library_get_number (OrrExprValue value)
{
  return value.kind == ORR_EXPR_BOOLEAN ? (double) value.integer : orr_expr_get_real (value);
}
