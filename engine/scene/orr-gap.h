#pragma once

#include "scene/orr-shapes.h"

/* The shortest line between two models. */
typedef struct
{
  double distance; /* 0 where they touch, or one is inside the other */
  OrrVec points[2];
  guint32 actors[2]; /* the shapes that those are on */
} OrrGap;

/* Between the actors @a and @b with all that they hold, whether or not they collide. One that is held by the
 * other is no part of that. FALSE if either has no shape at the playhead, and while @nursery, which may be
 * NULL, is busy. */
gboolean orr_frame_find_gap (const OrrFrame *self, guint32 a, guint32 b, OrrNursery *nursery, OrrGap *gap);

/* "32.5 mm", or that they touch. */
char *orr_gap_describe (const OrrGap *self);
