#pragma once

#include "model/orr-document.h"
#include "trace/orr-run.h"

/* Between the nodes of a document and the entities of a run. Each gives ORR_NONE where there is none, as for
 * a log. */

guint32 orr_entities_find_key (const OrrTrace *trace, OrrId key);

/* Of the entities that are made from the node @model, the closest relative of @near, or else the first. */
guint32 orr_entities_find_nearest (const OrrTrace *trace, OrrId model, guint32 near);

/* The next (1) or the previous (-1) that has the body of @entity, round and round. */
guint32 orr_entities_find_twin (const OrrTrace *trace, guint32 entity, int direction);

/* A new array of all the nodes of one @type, in order. */
GPtrArray *orr_entities_list_nodes (const OrrDocument *document, const OrrType *type);

static inline gboolean
orr_run_entity_is_from (const OrrRunEntity *self, OrrId model)
{
  return self->node == model || self->body == model;
}
