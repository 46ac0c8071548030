#pragma once

#include "diagram/orr-sequence.h"

/* Chooses and names the lifelines of @self, whose lines and marks still hold models, and has those refer to
 * the lifelines instead. */
void orr_sequence_seat_models (OrrSequence *self, const OrrStage *stage, const OrrSequenceQuery *query);

static inline gboolean
orr_sequence_line_involves (const OrrSequenceLine *self, guint32 model)
{
  for (guint i = 0; i < self->receivers->len; i++)
    if (g_array_index (self->receivers, guint32, i) == model)
      return TRUE;
  return self->sender == model;
}

/* @model, or ORR_LIFELINE_OUTSIDE if it stands for the world around the models. */
static inline guint32
orr_sequence_get_party (const OrrTrace *trace, guint32 model)
{
  return orr_trace_get_model (trace, model)->is_root ? ORR_LIFELINE_OUTSIDE : model;
}
