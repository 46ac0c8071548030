#include "collide/orr-dop-query.h"
#include "collide/orr-triangle.h"

#ifdef __x86_64__
#define ORR_LANES 8
#include "collide/orr-dop-kernel.h"

void
orr_dop_query_run_avx2 (OrrDopQuery *self)
{
  run_query (self);
}

ORR_LANES_END
#endif
