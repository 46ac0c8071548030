#pragma once

#include "expr/orr-expr.h"

/* The names that are built in. A scope's own names hide the constants. */

#define ORR_FUNCTION_BODY(name)                                                                              \
  OrrExprValue name (const OrrExprValue *args, guint n_args, const OrrExprContext *context)

typedef ORR_FUNCTION_BODY ((*OrrFunctionBody));

/* A signature is a letter for the result, a colon, and a letter for each parameter: b boolean, i integer,
 * r real, s string, v vector, a array, c colour, n number of either kind, q string or array, m number, vector
 * or colour, g number, vector or array, e model, and x anything, even undefined. The first may also be a
 * handle: d for a definition, k for a controller. A result of n or m has the type of those arguments, and t
 * that of an item of the first. Parameters after a bar may be left out, and a star repeats the last. */
typedef struct
{
  const char *name;
  const char *signature;
  const char *parameters; /* as people read them */
  const char *help;       /* untranslated */
  OrrFunctionBody body;
  double (*maths) (double); /* one of these three can stand instead of a body */
  OrrDistribution draw;
  OrrHostFunction host;
  gboolean is_random; /* its body draws */
  const char *needs;  /* of its arguments, untranslated; or NULL */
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

OrrExprTraits orr_function_get_traits (const OrrFunction *self);
gboolean orr_function_is_allowed (const OrrFunction *self, const OrrExprScope *scope, OrrSyntax syntax);

static inline gboolean
orr_function_acts (const OrrFunction *self)
{
  return (orr_function_get_traits (self) & ORR_EXPR_ACTS) != 0;
}

static inline gboolean
orr_function_takes_handle (const OrrFunction *self)
{
  return self->signature[2] == 'd' || self->signature[2] == 'k';
}

/* The type of a letter, or ORR_EXPR_ANY for one that stands for several. */
OrrExprType orr_letter_get_type (char letter);
gboolean orr_letter_accepts (char letter, OrrExprType type);

/* Undefined if an argument is, or does not fit. It converts @args in place. If it takes a handle, that is
 * @named, and the first of @args is ignored. */
OrrExprValue orr_function_call (const OrrFunction *self, const OrrSymbol *named, OrrExprValue *args,
                                guint n_args, const OrrExprContext *context);
