#pragma once

#include "expr/orr-expr.h"

/* Hears of each variable that a run really reads or sets. Both get the context's data. */
typedef struct
{
  void (*loaded) (guint32 slot, gpointer data);
  void (*stored) (guint32 slot, gpointer data);
} OrrExprSpy;

/* As orr_expr_run(), but not for a template. */
OrrExprValue orr_expr_run_spied (const OrrExpr *self, const OrrExprContext *context, const OrrExprSpy *spy);
