#pragma once

#include "expr/orr-expr.h"
#include "model/orr-document.h"

/* A parameter of the type "formula" is worked out anew whenever a run reads it, so it can draw, as in
 * exponential(3), and read the value that has just arrived. */

/* In a population, one that can vary stands as its source, which is all that a label can show. */
typedef struct _OrrFormula
{
  const OrrExpr *expr;
  guint32 holder;  /* the entity whose parameters it reads */
  guint32 replica; /* the one whose index it reads */
  char source[];
} OrrFormula;

gboolean orr_parameter_is_formula (const OrrNode *parameter);

/* The parameters that @holder sees, "value", and the functions that draw. */
OrrExprScope *orr_formula_make_scope (const OrrNode *holder);

/* Borrows @expr. */
OrrExprValue orr_formula_make_value (const OrrExpr *expr, const char *source, guint32 holder, guint32 replica,
                                     OrrArena *arena);

/* What the @value of @parameter stands for, or NULL if it is fixed. */
static inline const OrrFormula *
orr_formula_find (const OrrSymbol *parameter, OrrExprValue value)
{
  return parameter->type.kind == ORR_EXPR_ANY && value.kind == ORR_EXPR_STRING
             ? (gconstpointer) (value.text - offsetof (OrrFormula, source))
             : NULL;
}
