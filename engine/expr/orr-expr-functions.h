#pragma once

#include "expr/orr-expr-scope.h"

/* The names that are built in. A scope's own names hide the constants. */

typedef OrrExprValue (*OrrFunctionBody) (const OrrExprValue *args, guint n_args, OrrArena *arena);

/* A signature is a letter for the result, a colon, and a letter for each parameter: b boolean, i integer,
 * r real, s string, v vector, a array, c colour, n number of either kind, q string or array, m number, vector
 * or colour, and x anything, even undefined. A result of n or m has the type of those arguments. Parameters
 * after a bar may be left out, and a star repeats the last. */
typedef struct
{
  const char *name;
  const char *signature;
  const char *parameters; /* as people read them */
  const char *help;       /* untranslated */
  OrrFunctionBody body;
  double (*maths) (double); /* instead of a body */
} OrrFunction;

/* These end with a NULL name. */
extern const OrrFunction orr_functions[];
extern const OrrSymbol orr_constants[];

/* NULL if there is none. */
const OrrFunction *orr_function_find (const char *name);
const OrrSymbol *orr_constant_find (const char *name);

/* The letter of that parameter, or 0 if it takes fewer. */
char orr_function_get_parameter (const OrrFunction *self, guint index);
guint orr_function_count_required (const OrrFunction *self);

/* The type of a letter, or ORR_EXPR_ANY for one that stands for several. */
OrrExprType orr_letter_get_type (char letter);
gboolean orr_letter_accepts (char letter, OrrExprType type);

/* Undefined if an argument is, or does not fit. It converts @args in place. */
OrrExprValue orr_function_call (const OrrFunction *self, OrrExprValue *args, guint n_args, OrrArena *arena);
