#pragma once

#include "expr/orr-expr.h"

/* Running code on values that are not known, as a proof does. Such a value, a doubt, is undefined and carries
 * a cause: a number above 0 that is the caller's. What is made from doubts is one too, with the lowest of
 * their causes. An array or a record may hold doubts, and still have a known length. */

typedef struct
{
  /* Which way to go on a doubt. */
  gboolean (*guess) (guint32 cause, gpointer data);
  /* Which of @count outcomes of a random function to take. */
  guint (*choose) (guint count, gpointer data);
  /* The field @name has been set in what may be a model, but which is not known. */
  void (*lose) (const char *name, guint32 cause, gpointer data);
  /* In place of the host's own. The arguments are not checked. */
  OrrExprValue (*call) (OrrHostFunction function, const OrrExprValue *args, guint n_args, gpointer data);
  guint32 chance; /* the cause for a random number with too many outcomes to choose from */
} OrrExprDoubts;

/* As orr_expr_run(), but not for templates. The functions get the context's data. */
OrrExprValue orr_expr_run_in_doubt (const OrrExpr *self, const OrrExprContext *context,
                                    const OrrExprDoubts *doubts);

/* The lowest cause in @value or in anything that it holds, or 0. */
guint32 orr_expr_find_doubt (OrrExprValue value);

/* As orr_expr_admit(). */
OrrExprValue orr_expr_admit_in_doubt (const OrrExprContext *context, const OrrSymbol *place,
                                      OrrExprValue value);

/* For the machine. TRUE if it has carried out the instruction before @next; otherwise that is done as usual.
 */
gboolean orr_expr_step_in_doubt (const OrrExpr *self, guint *next, OrrExprValue **top,
                                 const OrrExprContext *context, const OrrExprDoubts *doubts);

static inline OrrExprValue
orr_expr_doubt (guint32 cause)
{
  return (OrrExprValue){ ORR_EXPR_UNDEFINED, cause };
}

/* 0 unless @value itself is a doubt. */
static inline guint32
orr_expr_get_doubt (OrrExprValue value)
{
  return value.kind == ORR_EXPR_UNDEFINED ? value.length : 0;
}
