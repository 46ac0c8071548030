#pragma once

#include "expr/orr-expr-context.h"

/* A small typed language: see docs/expressions.md. It has no loops, so every run ends, and it can reach
 * nothing but what its caller hands it. */

#define ORR_EXPR_MAX_SOURCE 4096 /* bytes */
#define ORR_EXPR_MAX_DEPTH 64    /* of brackets and the like */

typedef enum
{
  ORR_SYNTAX_EXPRESSION,
  ORR_SYNTAX_STATEMENTS,
  ORR_SYNTAX_TEMPLATE, /* text with expressions in braces */
} OrrSyntax;

/* Bytes of the source. */
typedef struct
{
  guint start, end;
} OrrExprRange;

/* A name that was resolved. The range leaves out its group. */
typedef struct
{
  OrrExprRange range;
  const OrrSymbol *symbol;
  gboolean is_read;
  gboolean is_set; /* all of it, or a part */
} OrrExprUse;

/* What code may do, besides reading and setting its uses. */
typedef enum
{
  ORR_EXPR_DRAWS = 1 << 0,  /* random numbers */
  ORR_EXPR_VISITS = 1 << 1, /* it may read a field of a model, or asks where one is or whether it exists */
  ORR_EXPR_AWAITS = 1 << 2, /* it asks whether a controller has arrived */
  ORR_EXPR_ACTS = 1 << 3, /* it may set a field of a model, or calls a host function that changes something */
  ORR_EXPR_FEELS = 1 << 4,    /* it asks what touches, or how often something has */
  ORR_EXPR_MEASURES = 1 << 5, /* it asks for the gap between two models */
} OrrExprTraits;

/* Compiled source. It never changes, so any thread may run it. */
typedef struct
{
  OrrSyntax syntax;
  OrrExprType type;
  char *fault; /* the first thing that is wrong with it, translated; or NULL */
  OrrExprRange fault_range;
  GArray *uses;     /* OrrExprUse, in order; also when it is faulty */
  GArray *mentions; /* likewise, the fields and states of other models; the symbol is NULL if the model is not
                       known */
  OrrExprTraits traits;
  guint32 roles; /* a bit for the role of each input or variable that it reads */

  /* The rest is private. */
  OrrExprScope *scope;
  GArray *code;      /* guint32 */
  GArray *constants; /* OrrExprValue */
  OrrArena memory;
} OrrExpr;

/* Never NULL. Faulty source compiles to something harmless: an expression is undefined, statements do
 * nothing, and a template shows its faulty parts as they were typed. An expression has to fit @wanted. */
OrrExpr *orr_expr_compile (const char *source, OrrSyntax syntax, OrrExprScope *scope, OrrExprType wanted);
void orr_expr_free (OrrExpr *self);

/* The value of an expression, or the text of a template. Statements give undefined. */
OrrExprValue orr_expr_run (const OrrExpr *self, const OrrExprContext *context);

/* It has the same value whenever and wherever it is run. */
gboolean orr_expr_is_constant (const OrrExpr *self);
gboolean orr_expr_reads (const OrrExpr *self, const OrrSymbol *symbol);
gboolean orr_expr_reads_statistics (const OrrExpr *self);

/* What it names, if it is no more than something that can be set, as in "speed" or "position.z"; otherwise
 * NULL. @axis is from 0 to 2, or -1 for all of it. */
const OrrSymbol *orr_expr_get_place (const OrrExpr *self, int *axis);

/* Makes it faulty, unless it is already. */
void orr_expr_refuse (OrrExpr *self, OrrExprRange range, const char *fault);

/* @source with @name in each of @ranges (OrrExprRange), which it sorts. NULL if there are none. */
char *orr_expr_respell (const char *source, GArray *ranges, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrExpr, orr_expr_free)
