#pragma once

#include "collide/orr-trajectory.h"
#include "scene/orr-stance.h"

/* How one actor moves within its parent, from a playhead on. */

/* The run's own segments, which hold until it replaces one. Bindings must not depend on the playhead. */
void orr_frame_add_recorded_motion (const OrrFrame *self, guint32 actor, OrrTrajectory *trajectory);

/* What its bindings and its state make of an actor at one time. */
typedef struct
{
  OrrPose pose; /* within its parent */
  OrrBox body;
  gboolean hidden;
} OrrRunSnapshot;

/* A stretch in which it goes straight and steadily, to within a thousandth of its size. Zero it to start. */
typedef struct
{
  OrrRunSnapshot first;
  OrrPose last;
  guint32 state;
  OrrTime from, until; /* the second is ORR_TIME_END if only an event can change it */
  OrrTime length;      /* that was last found short enough */
} OrrStint;

/* Whether bindings or states may change its place or shape as the playhead moves; and whether they may do so
 * between events. */
gboolean orr_stage_is_restless (const OrrStage *self, guint32 actor);
gboolean orr_stage_is_fluent (const OrrStage *self, guint32 actor);

/* Fits the next stint, from the playhead of @frame for at most @step, and not past @limit. A @step of 0 is
 * for an actor that is not fluent. @probe is a poser to work with. FALSE if the actor just stays as it was.
 */
gboolean orr_stint_fit (OrrStint *self, const OrrFrame *frame, OrrPoser *probe, guint32 actor, OrrTime step,
                        OrrTime limit);
void orr_stint_add_motion (const OrrStint *self, OrrTrajectory *trajectory);
