#pragma once

#include "expr/orr-expr-scope.h"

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
} OrrExprUse;

/* Compiled source. It never changes, so any thread may run it. */
typedef struct
{
  OrrSyntax syntax;
  OrrExprType type;
  char *fault; /* the first thing that is wrong with it, translated; or NULL */
  OrrExprRange fault_range;
  GArray *uses; /* OrrExprUse, in order; also when it is faulty */

  /* The rest is private. */
  OrrExprScope *scope;
  GArray *code;      /* guint32 */
  GArray *constants; /* OrrExprValue */
  OrrArena memory;
} OrrExpr;

/* What a run may touch. */
typedef struct
{
  OrrArena *arena;         /* results, and what is assigned, may point into it */
  OrrExprValue *variables; /* by slot */
  OrrExprValue (*read) (const OrrSymbol *input, gpointer data);
  gpointer data;

  /* May be NULL. Gives input[index], where that is quicker than reading all of it. */
  OrrExprValue (*read_item) (const OrrSymbol *input, guint index, gpointer data);
} OrrExprContext;

/* Never NULL. Faulty source compiles to something harmless: an expression is undefined, statements do
 * nothing, and a template shows its faulty parts as they were typed. An expression has to fit @wanted. */
OrrExpr *orr_expr_compile (const char *source, OrrSyntax syntax, OrrExprScope *scope, OrrExprType wanted);
void orr_expr_free (OrrExpr *self);

/* The value of an expression, or the text of a template. Statements give undefined. */
OrrExprValue orr_expr_run (const OrrExpr *self, const OrrExprContext *context);

/* @source, which @self was compiled from, with @name for each use of @symbol. NULL if there is none. */
char *orr_expr_rename (const OrrExpr *self, const char *source, const OrrSymbol *symbol, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrExpr, orr_expr_free)
