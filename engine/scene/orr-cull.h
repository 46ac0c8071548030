#pragma once

#include "geometry/orr-bounds.h"
#include "scene/orr-camera.h"
#include "scene/orr-frame.h"

/* Sets @visible for each of @instances that may be in @view, and returns how many bounds it tested. No method
 * drops what is in view, so the picture is the same with all of them. */
guint64 orr_cull (const GArray *instances, const OrrView *view, OrrCulling method, guint8 *visible);
