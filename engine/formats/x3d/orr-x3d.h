#pragma once

#include "scene/orr-camera.h"
#include "scene/orr-frame.h"

/* One frame as X3D 3.3: the models as named, nested transforms, with wires, messages, labels and @camera. X3D
 * has Y up, so the whole is turned. */
GString *orr_x3d_write (const OrrFrame *frame, const OrrCamera *camera, const char *title);
