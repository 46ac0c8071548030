#pragma once

#include "scene/orr-frame.h"

/* An actor's own shape at a playhead, in doubles: a mesh in the unit cube, times a size, at a pose. */
typedef struct
{
  OrrMesh *mesh; /* the stage's */
  OrrPose pose;  /* of its middle */
  OrrVec size;   /* negative where it is mirrored */
} OrrSolid;

/* FALSE if it has none then: it is a group, a cell space or hidden, or does not exist. Whether it collides is
 * not asked. */
gboolean orr_frame_get_solid (const OrrFrame *self, guint32 actor, OrrSolid *solid);

/* Its box in the world. */
OrrBox orr_solid_measure (const OrrSolid *self);
