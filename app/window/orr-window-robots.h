#pragma once

#include "geometry/orr-vec.h"
#include "orr-window.h"

void orr_window_init_robots (OrrWindow *self);

/* Reads a URDF file on a thread, and adds its robot to the open scene near @point. */
void orr_window_add_robot (OrrWindow *self, const char *path, OrrVec point);
