#pragma once

#include "base/orr-time.h"

#define ORR_SEGMENT_TERMS 6

/* A stretch of the motion of a number or a vector: a polynomial in the seconds since its start. It lasts
 * until the next takes over, and holds still after its span. */
typedef struct
{
  OrrTime start;
  double span;    /* in seconds; it may be infinite */
  guint8 n_parts; /* 1 or 3 */
  guint8 n_terms;
  double terms[3][ORR_SEGMENT_TERMS]; /* from the constant up */
} OrrSegment;

static inline double
orr_segment_get_part (const OrrSegment *self, guint part, double seconds)
{
  double value = 0;

  seconds = MIN (seconds, self->span);
  for (guint i = self->n_terms; i-- > 0;)
    value = value * seconds + self->terms[part][i];
  return value;
}

static inline double
orr_segment_get_seconds (const OrrSegment *self, OrrTime time)
{
  return (double) (time - self->start) / ORR_SECOND;
}
