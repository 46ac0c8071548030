#pragma once

#include "expr/orr-expr.h"

typedef struct
{
  char *text;   /* to put in */
  char *label;  /* to list, such as "clamp(x, low, high)" */
  char *detail; /* translated */
  int rank;
} OrrCompletion;

/* What could be meant at the byte @cursor of @source (OrrCompletion), the likeliest first. @replaced is what
 * one of them would take the place of. */
GArray *orr_expr_complete (const char *source, OrrSyntax syntax, OrrExprScope *scope, guint cursor,
                           OrrExprRange *replaced);
