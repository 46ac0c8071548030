#pragma once

#include "scene/orr-frame.h"

/* How an actor stands at the playhead, once its bindings and those of its ancestors have had their say. */
typedef struct
{
  OrrPose pose;
  OrrBox body;
  OrrColor color; /* 0 unless it is bound */
  gboolean hidden;
} OrrStance;

OrrStance orr_frame_get_stance (const OrrFrame *self, guint32 actor);
OrrPose orr_frame_get_pose (const OrrFrame *self, guint32 actor);
