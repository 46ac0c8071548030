#include "collide/orr-dop-query.h"
#include "collide/orr-triangle.h"

#define ORR_LANES 4
#include "collide/orr-dop-kernel.h"

void
orr_dop_query_run_portably (OrrDopQuery *self)
{
  run_query (self);
}
