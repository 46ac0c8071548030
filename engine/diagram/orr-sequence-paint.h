#pragma once

#include "diagram/orr-plotter.h"
#include "diagram/orr-sequence.h"

/* The picture of a sequence diagram: times down the left, and names along the top. */

#define ORR_SEQUENCE_GUTTER 150
#define ORR_SEQUENCE_HEADER 28
#define ORR_SEQUENCE_LINE 24

typedef struct
{
  const OrrSequence *sequence;
  int width, height;
  OrrRow row;           /* of the playhead; ORR_NONE on paper, where all is past and nothing is current */
  guint32 selected;     /* a model, or ORR_NONE */
  const double *places; /* the x of each lifeline; NULL to share out the width evenly */
} OrrSequenceSheet;

void orr_sequence_paint (const OrrSequenceSheet *self, OrrPlotter *pen);

/* Draws it on a sheet of its own size, with each lifeline as far from the next as the texts between need. */
void orr_sequence_print (const OrrSequence *sequence, OrrPlotter *pen);

/* From one lifeline to the next, where they are spread evenly. */
static inline double
orr_sequence_get_pitch (const OrrSequenceSheet *self)
{
  return MIN ((self->width - ORR_SEQUENCE_GUTTER - 8.0) / MAX (self->sequence->lifelines->len, 1), 280);
}

static inline double
orr_sequence_get_x (const OrrSequenceSheet *self, guint32 lifeline)
{
  return self->places ? self->places[lifeline]
                      : floor (ORR_SEQUENCE_GUTTER + (lifeline + 0.5) * orr_sequence_get_pitch (self)) + 0.5;
}

/* The top of a line. */
static inline double
orr_sequence_get_y (double line)
{
  return ORR_SEQUENCE_HEADER + line * ORR_SEQUENCE_LINE;
}
