#pragma once

#include "collide/orr-solid.h"

/* Questions about solids that stand still. All are safe from any thread and allocate nothing. A solid that is
 * empty or not finite is infinitely far from everything. */

/* Solids this near, in metres, touch. It grows by 1e-14 of their sizes and distances from the origin. */
#define ORR_TOUCH_TOLERANCE 1e-10

typedef struct
{
  double distance;  /* 0 if they overlap */
  OrrVec points[2]; /* the closest of each, which are one point if they overlap */
  OrrVec normal;    /* a unit vector from the first toward the second */
} OrrProximity;

/* Whether they are within @gap of each other, which may be 0 or infinite; if so, @found gets the closest
 * points. A solid inside another is at distance 0. Where flat faces of convex solids meet, the points are
 * near the middle of the patch. */
gboolean orr_solid_measure (const OrrSolid *a, const OrrSolid *b, double gap, OrrProximity *found);

/* The same verdict, sooner, since it stops at the first place that is within @gap. @found may be NULL. */
gboolean orr_solid_touch (const OrrSolid *a, const OrrSolid *b, double gap, OrrProximity *found);

/* The multiple of its direction, which may have any length, at which @ray first meets @self: 0 from inside,
 * and infinity for a miss or beyond @limit. @normal, which may be NULL, faces the ray. */
double orr_solid_cast (const OrrSolid *self, OrrRay ray, double limit, OrrVec *normal);

gboolean orr_solid_contains (const OrrSolid *self, OrrVec point);

static inline OrrVec
orr_proximity_get_point (const OrrProximity *self)
{
  return orr_vec_mix (self->points[0], self->points[1], 0.5);
}
