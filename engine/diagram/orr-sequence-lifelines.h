#pragma once

#include "diagram/orr-sequence.h"

/* Chooses and names the lifelines of @self, whose lines and marks still hold models, and has those refer to
 * the lifelines instead. */
void orr_sequence_seat_models (OrrSequence *self, const OrrStage *stage, const OrrSequenceQuery *query);

/* @model, or ORR_LIFELINE_OUTSIDE if it stands for the world around the models. */
static inline guint32
orr_sequence_get_party (const OrrTrace *trace, guint32 model)
{
  return orr_trace_get_model (trace, model)->is_root ? ORR_LIFELINE_OUTSIDE : model;
}
