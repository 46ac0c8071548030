#pragma once

#include "model/orr-chain.h"
#include "scene/orr-stage.h"

/* Whether the chain of a controller can get to a place, as the document has the chain. Places are in the
 * frame of the holder's points. */

typedef struct
{
  double miss; /* how far short the tip falls, in metres; 0 if it gets there */
  guint n_bones;
  OrrVec bones[ORR_CHAIN_MAX_JOINTS + 1]; /* where each joint would be, and then the tip */
} OrrReach;

/* The actor at the end of the chain that @controller of @holder drives. ORR_NONE if it drives none. */
guint32 orr_reach_find_end (const OrrStage *stage, guint32 holder, const OrrNode *controller);

/* FALSE if it drives no chain, or one without joints or with too many. */
gboolean orr_reach_try (const OrrStage *stage, guint32 holder, const OrrNode *controller, OrrVec goal,
                        OrrReach *reach);
