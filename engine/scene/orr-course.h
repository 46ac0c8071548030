#pragma once

#include "scene/orr-stage.h"
#include "trace/orr-levers.h"

/* Where the columns of a table take an actor. */

/* Whether any of them moves it within its parent. */
gboolean orr_actor_has_course (const OrrActor *self, const OrrStage *stage);

/* The lever with the name of @joint, on the actor's model or on the nearest one around it; or NULL. */
const OrrLever *orr_course_find_lever (const OrrStage *stage, const OrrActor *actor,
                                       const OrrActorJoint *joint);

/* One playhead. All of it is borrowed. */
typedef struct
{
  OrrLookahead *lookahead;
  const OrrValues *values;
  OrrTime time;
} OrrCourse;

/* Leaves alone the parts of @bound that no column gives. */
void orr_course_place (OrrCourse self, const OrrStage *stage, const OrrActor *actor, OrrBound *bound);
double orr_course_read_joint (OrrCourse self, const OrrActorJoint *joint);
