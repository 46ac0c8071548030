#pragma once

#include "collide/orr-solid.h"
#include "geometry/orr-segment.h"

/* How a frame moves in the world: a chain of fixed poses, shifts and turns, added from the root outward. Each
 * segment is copied, must have started by the times that are asked about, and holds still after its span.
 * Whatever does not move is folded away, so add every parent and joint alike. */
typedef struct
{
  struct _OrrStride *strides;
  guint n_strides, room;
  OrrPose end;
} OrrTrajectory;

#define ORR_TRAJECTORY_INIT ((OrrTrajectory){ .end.rotation.w = 1 })

void orr_trajectory_clear (OrrTrajectory *self);

/* Back to the world's frame, keeping its memory. It also readies one that is all zeros. */
void orr_trajectory_reset (OrrTrajectory *self);

void orr_trajectory_add_pose (OrrTrajectory *self, OrrPose pose);

/* A model's position and then its rotation, in degrees as for orr_quat_from_degrees(). */
void orr_trajectory_add_position (OrrTrajectory *self, const OrrSegment *position);
void orr_trajectory_add_rotation (OrrTrajectory *self, const OrrSegment *degrees);

/* Joints, with a unit @axis and a segment of one part. */
void orr_trajectory_add_turn (OrrTrajectory *self, OrrVec axis, OrrVec pivot, const OrrSegment *degrees);
void orr_trajectory_add_slide (OrrTrajectory *self, OrrVec axis, const OrrSegment *metres);

/* For motion that is known only by samples: straight and steady, by the shortest turn. */
void orr_trajectory_add_glide (OrrTrajectory *self, OrrPose first, OrrTime from, OrrPose last, OrrTime until);

/* All of @other, such as a parent's that is known already. */
void orr_trajectory_add_trajectory (OrrTrajectory *self, const OrrTrajectory *other);

OrrPose orr_trajectory_get_pose (const OrrTrajectory *self, OrrTime time);

/* From when on it holds still: G_MININT64 if it never moves, and ORR_TIME_END if it never stops. */
OrrTime orr_trajectory_get_rest (const OrrTrajectory *self);

/* Around all that @box, which is given in the moving frame, passes through from @from to @until. */
OrrBox orr_trajectory_sweep (const OrrTrajectory *self, OrrBox box, OrrTime from, OrrTime until);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrTrajectory, orr_trajectory_clear)
