#pragma once

#include "collide/orr-advance.h"

/* One link of a trajectory, in the frame of its root as that is with all links at zero. A trajectory is the
 * product of these and its end. */
typedef struct _OrrStride
{
  gboolean is_turn;
  OrrVec axis, pivot; /* of a turn */
  OrrTime start;
  double span;
  guint n_terms;
  OrrVec terms[ORR_SEGMENT_TERMS]; /* of a shift; a turn's radians are in X */
} OrrStride;

OrrPose orr_stride_get_pose (const OrrStride *self, double seconds);

/* The last whole nanosecond of its span, or ORR_TIME_END. */
OrrTime orr_stride_get_end (const OrrStride *self);

/* Puts its axis or terms in the frame that @frame is given in. */
void orr_stride_transform (OrrStride *self, OrrPose frame);

#define ORR_DRIFT_ROOM 16

/* How one frame moves as seen from another, over a stretch of time in which all is smooth. The other frame is
 * held where it is in the world at the start. What they share is cancelled. It must not be copied. */
typedef struct
{
  OrrStride *strides; /* the outermost first; each is the identity at the start */
  guint n_strides;
  OrrTime from, until;
  OrrPose starts[2];
  OrrStride room[ORR_DRIFT_ROOM];
} OrrDrift;

/* Either may be NULL. It ends at @until, or before if a stride does. */
void orr_drift_init (OrrDrift *self, const OrrTrajectory *still, const OrrTrajectory *moving, OrrTime from,
                     OrrTime until);
void orr_drift_clear (OrrDrift *self);

/* Leaves out turns of the solids, as they stand at the start, that change nothing. */
void orr_drift_drop_spins (OrrDrift *self, const OrrSolid *still, const OrrSolid *moving);

/* What takes the moving frame from where it starts to where it is at @time. */
OrrPose orr_drift_get_pose (const OrrDrift *self, OrrTime time);

/* Whether every pose that is to come has been taken by @time. */
gboolean orr_drift_has_come_round (const OrrDrift *self, OrrTime time);

/* Around all that @box passes through. */
OrrBox orr_drift_sweep (const OrrDrift *self, OrrBox box);

/* How far points stray, during a step, from the straight line between where they start and end it. */
typedef struct
{
  OrrVec bows[ORR_SEGMENT_TERMS]; /* the outermost shift strays within their hull */
  guint n_bows;
  gboolean turns;
  OrrVec axis;          /* of the outermost turn, or else the normal of the shift's plane; or zero */
  double along, across; /* that axis, for all that is within the shift */
  double most;          /* in any direction */
  double travel;        /* no point goes farther */
} OrrSag;

/* For the points that are within @radius of @middle at the drift's start. They may also slide steadily within
 * that sphere, by @slide. */
void orr_drift_get_sag (const OrrDrift *self, OrrVec middle, double radius, double slide, OrrTime from,
                        OrrTime until, OrrSag *sag);

/* Along a unit vector. */
double orr_sag_get (const OrrSag *self, OrrVec direction);

/* The part of it that may not be overlooked. */
static inline double
orr_sag_get_excess (double sag)
{
  return sag < ORR_ADVANCE_SLACK ? 0 : sag - ORR_ADVANCE_SLACK;
}

static inline double
orr_drift_get_seconds (const OrrDrift *self, OrrTime time)
{
  return (double) (time - self->from) / ORR_SECOND;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrDrift, orr_drift_clear)
