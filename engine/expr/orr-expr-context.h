#pragma once

#include "base/orr-random.h"
#include "expr/orr-expr-scope.h"

/* For the index of a field: all of it, rather than one model of a row. */
#define ORR_EXPR_WHOLE G_MAXUINT

/* The functions that are the caller's to carry out. Their arguments have been checked and converted; one that
 * is passed by name comes apart from the others. */
typedef enum
{
  ORR_HOST_NONE,
  ORR_HOST_MOVE,    /* a controller; a goal of any defined type, and perhaps real seconds */
  ORR_HOST_GLIDE,   /* a model, a vector and real seconds */
  ORR_HOST_CREATE,  /* a definition; perhaps a model as its parent. It gives a model. */
  ORR_HOST_DESTROY, /* a model */
  ORR_HOST_ATTACH,  /* a model, and its new parent */
  ORR_HOST_PLACE,   /* a model and a vector */
  /* The rest change nothing. */
  ORR_HOST_ARRIVED,  /* a controller. It gives a boolean. */
  ORR_HOST_WHERE,    /* a model, and perhaps a vector in its frame. It gives that place in the world. */
  ORR_HOST_LOCAL,    /* a model, and a vector in the world. It gives that place in the model's frame. */
  ORR_HOST_EXISTS,   /* a model. It gives a boolean. */
  ORR_HOST_CELLS,    /* a cell space, any value, and perhaps the name of a port. It gives an integer. */
  ORR_HOST_CELL,     /* a cell space, an array of coordinates, and perhaps that name. It gives any value. */
  ORR_HOST_TOUCHING, /* a model, and perhaps another. It gives a boolean. */
  ORR_HOST_CONTACTS, /* perhaps a model. It gives an integer. */
  ORR_HOST_GAP,      /* two models. It gives a real. */
  /* The rest are statistics of the run so far, and give a real. Their first argument names a variable: it is
   * that text for the model's own, or else [model or models, text]. */
  ORR_HOST_AVERAGE,
  ORR_HOST_DEVIATION,
  ORR_HOST_LOWEST,
  ORR_HOST_HIGHEST,
  ORR_HOST_PERCENTILE, /* and a real from 0 to 100 */
  ORR_HOST_TOTAL,
  ORR_HOST_RATE,
  ORR_HOST_OBSERVATIONS,
  ORR_HOST_SHARE, /* and states */
} OrrHostFunction;

static inline gboolean
orr_host_function_is_statistic (OrrHostFunction function)
{
  return function >= ORR_HOST_AVERAGE;
}

/* The world beyond a model's own variables. Any of these may be NULL. One that cannot do as it is asked calls
 * orr_expr_fail(). */
typedef struct
{
  /* Sets an input that is settable, or sends on an output. @value has its type, and may point into the arena.
   */
  void (*write) (const OrrSymbol *input, OrrExprValue value, gpointer data);

  /* @index is ORR_EXPR_WHOLE, unless the field is a row of models; past its end, give undefined. */
  OrrExprValue (*read_field) (OrrExprValue model, const char *name, guint index, gpointer data);

  /* @value has yet to be given the field's type: see orr_expr_admit(). */
  void (*write_field) (OrrExprValue model, const char *name, OrrExprValue value, gpointer data);

  OrrExprValue (*call) (OrrHostFunction function, const OrrSymbol *named, const OrrExprValue *args,
                        guint n_args, gpointer data);

  /* Hears that a variable that is measured has been set, even to the value that it had. */
  void (*measure) (const OrrSymbol *variable, gpointer data);
} OrrExprHost;

/* What a run may touch. */
typedef struct
{
  OrrArena *arena;         /* results, and what is assigned, may point into it */
  OrrExprValue *variables; /* by slot */
  OrrExprValue (*read) (const OrrSymbol *input, gpointer data);
  gpointer data;

  /* Each of the rest may be NULL. */

  /* Gives input[index], where that is quicker than reading all of it; past the end, undefined. In a scope
   * with a world, it is asked only about rows of models. */
  OrrExprValue (*read_item) (const OrrSymbol *input, guint index, gpointer data);
  const OrrExprHost *host;
  OrrRandom *random;

  /* Without this, what goes wrong is undefined. With it, the first such thing ends the run, and its
   * translated cause is put here for the caller to free. It has to be NULL at the start. */
  char **fault;

  /* For finding when a condition changes. Each comparison of two numbers that is reached passes left - right,
   * and compares what comes back with 0. */
  double (*compare) (double difference, gboolean is_equality, gpointer compare_data);
  gpointer compare_data;
} OrrExprContext;

/* Notes a fault, unless there is one already or @self takes none. Returns undefined. */
OrrExprValue orr_expr_fail (const OrrExprContext *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* @value as the type of @place, which is about to be set to it. It fails if that cannot be. */
OrrExprValue orr_expr_admit (const OrrExprContext *self, const OrrSymbol *place, OrrExprValue value);

/* @value with each model in it as its name, for showing. */
OrrExprValue orr_expr_name_models (const OrrExprContext *self, OrrExprValue value);
