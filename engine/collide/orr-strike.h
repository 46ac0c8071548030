#pragma once

#include "collide/orr-advance.h"

/* What tells a strike from a rest. Solids that only touch, as a part does that stands on a table or slides
 * onto a belt, are flush. They strike when their cores meet. */

#define ORR_STRIKE_SKIN 5e-5 /* metres, or a hundredth of the size if that is less */

/* A strike is dated to the first touch if the cores meet within this time of it. */
#define ORR_STRIKE_FORESIGHT ORR_SECOND

/* @self, shrunk by the skin on each side of its box. */
OrrSolid orr_solid_get_core (const OrrSolid *self);

gboolean orr_solid_overlaps (const OrrSolid *a, const OrrSolid *b);

/* As orr_advance(), for when their cores meet. */
OrrAdvance orr_advance_cores (OrrMovingSolid a, OrrMovingSolid b, OrrTime from, OrrTime until);

/* Whether two that begin to touch at @time are about to overlap before they part. Their trajectories hold
 * from @since on. */
gboolean orr_strike_is_foreseen (OrrMovingSolid a, OrrMovingSolid b, OrrTime since, OrrTime time);
