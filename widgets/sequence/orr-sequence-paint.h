#pragma once

#include "diagram/orr-sequence.h"

#include <pango/pangocairo.h>

/* The picture of a sequence diagram: times down the left, and names along the top. */

#define ORR_SEQUENCE_GUTTER 150
#define ORR_SEQUENCE_HEADER 28
#define ORR_SEQUENCE_LINE 24

typedef struct
{
  const OrrSequence *sequence;
  int width, height;
  OrrRow row;       /* of the playhead */
  guint32 selected; /* a model, or ORR_NONE */
  OrrColor ink, background, accent;
} OrrSequenceSheet;

void orr_sequence_paint (const OrrSequenceSheet *self, cairo_t *cr, PangoLayout *layout);

/* From one lifeline to the next. */
static inline double
orr_sequence_get_pitch (const OrrSequenceSheet *self)
{
  return MIN ((self->width - ORR_SEQUENCE_GUTTER - 8.0) / MAX (self->sequence->lifelines->len, 1), 280);
}

static inline double
orr_sequence_get_x (const OrrSequenceSheet *self, guint32 lifeline)
{
  return floor (ORR_SEQUENCE_GUTTER + (lifeline + 0.5) * orr_sequence_get_pitch (self)) + 0.5;
}

/* The top of a line. */
static inline double
orr_sequence_get_y (double line)
{
  return ORR_SEQUENCE_HEADER + line * ORR_SEQUENCE_LINE;
}
