#pragma once

#include "scene/orr-frame.h"

/* Adds to @rods the edges of a box around @actor, or around its @cell unless that is ORR_NONE. */
void orr_frame_outline (const OrrActor *actor, guint32 cell, double width, OrrColor color, GArray *rods);
