#pragma once

#include "expr/orr-expr.h"

/* The host's functions that give statistics of the run so far, such as average(queue.wait). Their first
 * argument is passed by name: it comes as that text for the model's own, or as [model or models, text]. */

typedef enum
{
  ORR_STATISTIC_AVERAGE,
  ORR_STATISTIC_DEVIATION,
  ORR_STATISTIC_LOWEST,
  ORR_STATISTIC_HIGHEST,
  ORR_STATISTIC_PERCENTILE, /* and a real from 0 to 100 */
  ORR_STATISTIC_TOTAL,
  ORR_STATISTIC_RATE,
  ORR_STATISTIC_OBSERVATIONS,
  ORR_STATISTIC_SHARE, /* and states */
} OrrStatistic;

#define ORR_HOST_STATISTIC(name) ((OrrHostFunction) (ORR_HOST_GAP + 1 + ORR_STATISTIC_##name))

static inline gboolean
orr_host_function_is_statistic (OrrHostFunction function)
{
  return function > ORR_HOST_GAP;
}

static inline OrrStatistic
orr_host_function_get_statistic (OrrHostFunction function)
{
  return (OrrStatistic) (function - ORR_HOST_GAP - 1);
}

gboolean orr_expr_reads_statistics (const OrrExpr *self);
