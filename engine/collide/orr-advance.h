#pragma once

#include "collide/orr-proximity.h"
#include "collide/orr-trajectory.h"

/* Conservative advancement: time moves on only by steps over which it is proved that nothing changes.
 *
 * - Solids come within a gap when orr_solid_touch() says so, and leave it at twice its tolerance.
 * - A crossing is given as the first multiple of ORR_ADVANCE_TICK after it, or @until if that is sooner, so
 * it hardly depends on how time is cut into windows. A contact that falls between two ticks is given to 1 ns.
 * - Nothing passes through anything, however fast or thin. Only a graze on a curved path that is shallower
 *   than ORR_ADVANCE_SLACK may be missed.
 * - Leaving counts only if the solids go on to part by ORR_ADVANCE_SLACK more, so resting and sliding do not
 *   chatter. If that takes over 0.1 s or outlasts the trajectories, it is timed later, at worst when they
 * have. Parting by less than twice the slack may be missed.
 * - Where they meet or part at no speed, the tolerance shows in the time: 20 µs at 1 m/s².
 * - Equal arguments give equal results on every processor. */

#define ORR_ADVANCE_TICK 100   /* nanoseconds */
#define ORR_ADVANCE_SLACK 1e-6 /* metres */

typedef struct
{
  const OrrSolid *solid;           /* posed in the frame that the trajectory moves */
  const OrrTrajectory *trajectory; /* or NULL */
} OrrMovingSolid;

typedef enum
{
  ORR_ADVANCE_STAYS,   /* nothing changes up to and at @until */
  ORR_ADVANCE_CROSSES, /* they come within the gap, or leave it */
  ORR_ADVANCE_PAUSES   /* nothing changes up to a time after @from; ask again from there */
} OrrAdvanceOutcome;

typedef struct
{
  OrrAdvanceOutcome outcome;
  OrrTime time;
  OrrProximity where; /* of a crossing, in the world */
  guint n_steps;      /* that were tried */
} OrrAdvance;

/* Finds the first time from @from to @until, which may be ORR_TIME_END, at which @is_within ceases to be true
 * of @a and @b. That is @from itself if they have jumped or are new. @gap is 0 for contact. It pauses after
 * some milliseconds' worth of steps. Motion that the two share costs nothing. */
OrrAdvance orr_advance (OrrMovingSolid a, OrrMovingSolid b, double gap, gboolean is_within, OrrTime from,
                        OrrTime until);
