#pragma once

#include "scene/orr-camera.h"
#include "scene/orr-frame.h"

/* Labels and legends are laid out for a window of this size. A viewer's may be no wider than 4:3. */
#define ORR_X3D_WIDTH 960
#define ORR_X3D_HEIGHT 720

/* One frame as X3D 3.3: the models as named, nested transforms, with wires, messages, labels and @camera. X3D
 * has Y up, so the whole is turned. The view is always in perspective. */
GString *orr_x3d_write (const OrrFrame *frame, const OrrCamera *camera, const char *title);
