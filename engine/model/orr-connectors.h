#pragma once

#include "geometry/orr-vec.h"
#include "model/orr-couplings.h"

/* A connector is a port with a place, on a model that is neither a definition nor a row of replicas. See
 * docs/components.md. */
typedef struct
{
  const OrrNode *model;
  const OrrNode *port; /* for an instance, its definition's */
  OrrVec place;        /* in the world */
  OrrVec way;          /* the unit vector along which things travel through it */
} OrrConnector;

/* A port that another is coupled to, perhaps through the ports of groups. */
typedef struct
{
  OrrEnd end;              /* whose name outlives the coupling */
  const OrrNode *coupling; /* the outermost on the way */
} OrrCounterpart;

gboolean orr_port_has_place (const OrrNode *node);

/* The nearest definition around @model, or NULL in the scene itself. Connectors meet only within one. */
const OrrNode *orr_connectors_find_realm (const OrrNode *model);

/* These return new arrays of OrrConnector. The first costs by their number, and not by the document. */
GArray *orr_connectors_list (const OrrDocument *document, const OrrNode *realm);
GArray *orr_connectors_list_own (const OrrDocument *document, const OrrNode *model);

OrrEnd orr_connector_get_end (const OrrConnector *self);

/* FALSE if @end is none. */
gboolean orr_end_find_connector (const OrrDocument *document, OrrEnd end, OrrConnector *found);

/* Whether one is an output and the other an input, of two models, and they carry the same. */
gboolean orr_connector_fits (const OrrConnector *a, const OrrConnector *b);

/* Along the floor. Infinite if they are on different storeys. */
double orr_connector_get_gap (const OrrConnector *a, const OrrConnector *b);
gboolean orr_connector_touches (const OrrConnector *a, const OrrConnector *b);

/* A new array of the OrrCounterpart of @end, outside its model. */
GArray *orr_end_list_counterparts (const OrrDocument *document, OrrEnd end);
gboolean orr_end_is_connected (const OrrDocument *document, OrrEnd end);
gboolean orr_end_is_connected_to (const OrrDocument *document, OrrEnd end, OrrEnd other);

/* Whether it should be connected, and is not. */
gboolean orr_connector_is_loose (const OrrDocument *document, const OrrConnector *self);

/* Whether it touches one that it is connected to. */
gboolean orr_connector_is_flush (const OrrDocument *document, const OrrConnector *self);

/* Whether it is a port of a group that only passes messages in or out. */
gboolean orr_end_is_passage (const OrrDocument *document, OrrEnd end);

/* A new array of the couplings that have @end on @side, in any scope. */
GPtrArray *orr_end_list_couplings (const OrrDocument *document, OrrEnd end, OrrSide side);
