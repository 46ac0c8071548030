#pragma once

#include "scene/orr-camera.h"
#include "scene/orr-frame.h"

/* A new array of the models (OrrNode) that a box on the screen takes, when dragged from the pixel @from to
 * @to.
 *
 * It takes what it touches, except that on which it started. It takes a platform or a cell space only by
 * going all round it, and then leaves out what stands on that. Locked models and unseen ones are passed over.
 */
GPtrArray *orr_marquee_list (const OrrFrame *frame, const OrrView *view, OrrVec from, OrrVec to);
