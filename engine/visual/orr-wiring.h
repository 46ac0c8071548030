#pragma once

#include "model/orr-couplings.h"
#include "trace/orr-census.h"
#include "visual/orr-roster.h"

/* Joins the document's ports and couplings to those of the log. The log has the last word: a coupling of the
 * document brings logged messages only to ports of which the log says nothing. */
typedef struct _OrrWiring OrrWiring;

/* Where messages from one port get to by the document's couplings, in any number of hops. */
typedef struct
{
  OrrEnd from, to;
  guint32 origin;         /* the port of the topology whose messages take it, or ORR_NONE */
  const GArray *channels; /* guint32: the channels of those messages, or NULL */
  gboolean is_final;      /* no coupling leads on from its end */
} OrrRoute;

/* All three are borrowed. */
OrrWiring *orr_wiring_new (const OrrDocument *document, const OrrTrace *trace, const OrrTopology *topology);
void orr_wiring_free (OrrWiring *self);

/* Models of a run are found through @roster, which is borrowed. */
void orr_wiring_set_roster (OrrWiring *self, const OrrRoster *roster);
/* Goes on with @trace, which extends its own. */
void orr_wiring_extend (OrrWiring *self, const OrrTrace *trace, const OrrTopology *topology);

/* Must be told of every change, just after it is made. TRUE if the routes may now be others. */
gboolean orr_wiring_follow (OrrWiring *self, const OrrChange *change);

/* Of OrrRoute, borrowed until the next change. */
const GArray *orr_wiring_get_routes (OrrWiring *self);

/* The routes (OrrRoute pointers) that end at @model, or NULL. Borrowed until the next change. */
const GPtrArray *orr_wiring_get_arrivals (OrrWiring *self, OrrId model);

const OrrDocument *orr_wiring_get_document (const OrrWiring *self);
const OrrTrace *orr_wiring_get_trace (const OrrWiring *self);
const OrrTopology *orr_wiring_get_topology (const OrrWiring *self);
OrrCensus *orr_wiring_get_census (OrrWiring *self);

/* The model of the trace that @node shows, or ORR_NONE. */
guint32 orr_wiring_find_model (OrrWiring *self, const OrrNode *node);

/* The port of the log or its .ma that @end is, or NULL. */
const OrrLoggedPort *orr_wiring_find_port (OrrWiring *self, OrrEnd end);

/* Whether the log couples @from directly to @to. */
gboolean orr_wiring_is_logged (OrrWiring *self, OrrEnd from, OrrEnd to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrWiring, orr_wiring_free)
