#pragma once

#include "model/orr-machine-types.h"
#include "trace/orr-topology.h"

/* A channel whose rows are events of a model, or of its cells. */
typedef struct
{
  guint32 channel;
  OrrDirection direction;
  const char *port; /* as that model knows it; "" for "done" messages */
} OrrTap;

/* For each model of @trace, a GArray of OrrTap in order of channel, or NULL. It borrows their texts. */
GPtrArray *orr_taps_list (const OrrTrace *trace, const OrrTopology *topology);
/* Adds those of the channels from @first on. The ports of @topology must be the same as before. */
void orr_taps_extend (GPtrArray *taps, const OrrTrace *trace, const OrrTopology *topology, guint32 first);
