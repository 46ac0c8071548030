#pragma once

#include "model/orr-couplings.h"
#include "scene/orr-stage.h"

/* The ports (OrrEnd) at which rules can hear the event in @row: its own first, then those of its receivers.
 * Only models of the document are listed, and at most @limit. */
GArray *orr_stage_list_hearers (const OrrStage *self, OrrRow row, guint limit);

/* The node that shows @model of the trace, or NULL. */
static inline const OrrNode *
orr_stage_find_node (const OrrStage *self, guint32 model)
{
  return self->model_actors[model] != ORR_NONE ? orr_stage_get_actor (self, self->model_actors[model])->node
                                               : NULL;
}
