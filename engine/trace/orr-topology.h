#pragma once

#include "trace/orr-blueprint.h"

typedef struct
{
  guint32 model;
  gboolean is_input;
  const char *name;
  gboolean listens;   /* it is an input of a run's model with behaviour, which hears what it passes on */
  gboolean logged;    /* some channel is on it */
  gboolean is_origin; /* a message logged here starts here, and is no later hop of another */
  guint n_sources;    /* couplings that lead to it */
  GArray *targets;    /* guint32: the ports that it is coupled to */
  GArray *receivers;  /* guint32: where its messages end, after every hop; NULL unless they start here */
} OrrPort;

/* The ports of a trace's models, and the couplings between them. Cells' ports are left out. */
typedef struct _OrrTopology
{
  GArray *ports;          /* OrrPort */
  guint32 *channel_ports; /* for each channel, its port or ORR_NONE */
  OrrIdMap index;         /* private, as is the rest */
  GStringChunk *names;
  GArray *nothing;           /* the targets and receivers of every port that has none */
  struct _OrrTopology *base; /* that owns its ports, or NULL */
} OrrTopology;

/* Couplings come from @blueprint, which may be NULL; those that it lacks are inferred from the rows. A run
 * has its own. */
OrrTopology *orr_topology_new (const OrrTrace *trace, const OrrBlueprint *blueprint);
/* For a later snapshot of a run, with the same links and more than its @n_channels. It has the very same
 * ports. NULL if a new channel is on a port, and so they would differ. */
OrrTopology *orr_topology_extend (OrrTopology *self, const OrrTrace *trace, guint n_channels);
OrrTopology *orr_topology_ref (OrrTopology *self);
void orr_topology_unref (OrrTopology *self);

static inline OrrPort *
orr_topology_get_port (const OrrTopology *self, guint32 index)
{
  return &g_array_index (self->ports, OrrPort, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrTopology, orr_topology_unref)
