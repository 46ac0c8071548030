#pragma once

#include "collide/orr-dop-private.h"

/* The most aligned nodes that wait for one tumbled node. When there are more, it is visited again. */
#define ORR_DOP_MAX_LIST 128

/* What is asked of a kernel, and what it has found. */
typedef struct
{
  const OrrDopTree *aligned, *tumbled;
  OrrDopFrame frame;
  OrrTrianglePairFunc func; /* or NULL */
  gpointer data;
  gboolean wants_first; /* so it pays to test triangles as they come, and the likeliest first */
  guint list_limit;     /* 1 makes it the classic traversal, which re-aligns for each pair of nodes */
  guint64 n_pairs;
  OrrDopCounters counters;
} OrrDopQuery;

/* Sets one up to count all pairs. */
void orr_dop_query_init (OrrDopQuery *self, const OrrBody *a, const OrrBody *b);

/* With the best kernel for this processor. @counters may be NULL. */
void orr_dop_query_run (OrrDopQuery *self, OrrDopCounters *counters);

void orr_dop_query_run_portably (OrrDopQuery *self);
void orr_dop_query_run_avx2 (OrrDopQuery *self);
void orr_dop_query_run_avx512 (OrrDopQuery *self);
