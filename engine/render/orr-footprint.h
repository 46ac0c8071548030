#pragma once

#include "scene/orr-camera.h"
#include "scene/orr-frame.h"

/* The pixels, in x and y, that bound as much of the box of @instance as is in @view. It is empty exactly if
 * none is, so no method of culling drops an instance that has one. */
OrrBox orr_footprint_measure (const OrrView *view, const OrrInstance *instance);
