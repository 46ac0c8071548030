#pragma once

#include "scene/orr-stage.h"

/* An instance of the library's is shown as one thing, without the names and wires of its workings. */

gboolean orr_actor_is_component (const OrrActor *self);

/* The nearest that @actor lies inside, or ORR_NONE. */
guint32 orr_stage_find_component (const OrrStage *self, guint32 actor);

/* Whether a wire between two actors would say nothing: they are in one component, or in models whose
 * connectors meet. */
gboolean orr_stage_is_seamless (const OrrStage *self, guint32 from, guint32 to);
