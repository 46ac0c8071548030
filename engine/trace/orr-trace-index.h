#pragma once

#include "base/orr-parcel.h"
#include "trace/orr-trace.h"

/* Packs the tables and digest of a log's @trace, and where in the spill its rows, keyframes and values lie.
 * Or unpacks them into an empty one whose heap has the parcel's spill. No row is read. */
void orr_trace_parcel (OrrTrace *trace, OrrParcel *parcel);
