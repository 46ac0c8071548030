#pragma once

#include "trace/orr-topology.h"

/* Which ports each model of a log has, and which values pass them. Answers are worked out when they are first
 * asked for, and kept. */
typedef struct _OrrCensus OrrCensus;

#define ORR_CENSUS_MAX_VALUES 200

/* A port with more events than this is sampled evenly. */
#define ORR_CENSUS_MAX_EVENTS 150000

typedef enum
{
  ORR_ROLE_PORT,    /* it can be coupled */
  ORR_ROLE_CELLS,   /* a port of each cell of a space */
  ORR_ROLE_STATE,   /* the model's report of its own state */
  ORR_ROLE_RELAYED, /* a child's port, whose messages a CD++ coordinator handles */
} OrrPortRole;

typedef struct
{
  const char *name;
  gboolean is_input;
  OrrPortRole role;
  guint32 port;     /* in the topology, or ORR_NONE */
  GArray *channels; /* guint32: those whose rows are its events */
} OrrLoggedPort;

typedef struct
{
  OrrValue value;
  guint64 count;
} OrrValueCount;

typedef struct
{
  GArray *values; /* OrrValueCount: numbers in order, then the rest, the commonest first */
  guint64 n_events;
  gboolean is_estimate; /* the counts are scaled from a sample, which a rare value may have escaped */
  gboolean has_more;    /* there were more than ORR_CENSUS_MAX_VALUES */
  gboolean has_text;    /* or tuples */
  double low, high;     /* of its numbers; low is above high when it has none */
} OrrHistogram;

/* Both are borrowed. */
OrrCensus *orr_census_new (const OrrTrace *trace, const OrrTopology *topology);
void orr_census_free (OrrCensus *self);

/* Goes on with a later snapshot of its run, whose topology has the very same ports. */
void orr_census_extend (OrrCensus *self, const OrrTrace *trace, const OrrTopology *topology);

/* Of OrrLoggedPort, borrowed. NULL if @model has none, or is ORR_NONE. */
const GArray *orr_census_get_ports (OrrCensus *self, guint32 model);

/* The values on @channels (guint32), borrowed until the next call. */
const OrrHistogram *orr_census_count_values (OrrCensus *self, const GArray *channels);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrCensus, orr_census_free)
