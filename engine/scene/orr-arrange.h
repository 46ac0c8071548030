#pragma once

#include "model/orr-transform.h"
#include "scene/orr-stage.h"

/* Lining models up by the boxes that they fill in the world. Each is one step of undo, after which @stage is
 * out of date. @models are as from orr_transform_list_movable(), and @axis is 0 for X. */

typedef enum
{
  ORR_ALIGN_LOW,
  ORR_ALIGN_CENTER,
  ORR_ALIGN_HIGH
} OrrAlignment;

/* Of @model and the solids that it holds. */
OrrBox orr_arrange_measure (const OrrStage *stage, const OrrNode *model);

/* To that side of the box around them all. */
void orr_arrange_align (OrrDocument *document, const OrrStage *stage, const GPtrArray *models, guint axis,
                        OrrAlignment alignment);

/* Makes the gaps between them equal. The first and the last stay. */
void orr_arrange_distribute (OrrDocument *document, const OrrStage *stage, const GPtrArray *models,
                             guint axis);
