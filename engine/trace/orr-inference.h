#pragma once

#include "trace/orr-topology.h"

typedef struct
{
  guint32 from, to;
} OrrCoupling;

/* The couplings (OrrCoupling) that explain the rows on those ports of @topology that nothing leads to yet.
 *
 * A coupled model passes each message on at once, unchanged and in the order of arrival. So within an
 * instant, what leaves it is matched to what arrived with the same value, and a coupling is accepted when
 * most arrivals on its port agree. It reads the opening rows and the instant in which each port is first
 * used. */
GArray *orr_infer_couplings (const OrrTrace *trace, const OrrTopology *topology);
