#pragma once

#include "cells/orr-cell-grid.h"
#include "cells/orr-cell-value.h"
#include "expr/orr-expr.h"

/* cells() and cell() of expressions, for a run and for its trace alike. */

/* One port, or one variable, of a space. */
typedef struct
{
  OrrCellGrid grid;
  gboolean is_single; /* its numbers may have been rounded to single precision */
  void (*read) (gconstpointer data, guint32 cell, OrrCellValue *value);
  gconstpointer data;
} OrrCellLayer;

static inline gboolean
orr_host_function_reads_cells (OrrHostFunction function)
{
  return function == ORR_HOST_CELLS || function == ORR_HOST_CELL;
}

/* The name that the arguments give, as in the rules: "out", a neighbour port, or "$variable". Free it. */
char *orr_cell_call_dup_name (const OrrExprValue *args, guint n_args);

OrrExprValue orr_cell_call (OrrHostFunction function, const OrrCellLayer *layer, const OrrExprValue *args,
                            const OrrExprContext *context);
/* For a model that has no layer of that @name. */
OrrExprValue orr_cell_call_refuse (gboolean is_space, const char *name, const OrrExprContext *context);
