#pragma once

#include "expr/orr-expr.h"

typedef struct
{
  char *text;   /* to put in */
  char *label;  /* to list, such as "clamp(x, low, high)" */
  char *detail; /* translated */
  int rank;
} OrrCompletion;

/* A name that no scope has, such as a field of the record that an event carries. */
typedef struct
{
  const char *owner; /* what stands before its dot, or NULL */
  const char *name;
  const char *help; /* untranslated */
  OrrExprKind kind;
} OrrExprHint;

/* What could be meant at the byte @cursor of @source (OrrCompletion), the likeliest first. @hints
 * (OrrExprHint) may be NULL. @replaced is what one of them would take the place of. */
GArray *orr_expr_complete (const char *source, OrrSyntax syntax, OrrExprScope *scope, const GArray *hints,
                           guint cursor, OrrExprRange *replaced);
