#pragma once

#include "orr-window.h"

/* Following the CD++ model that a scene came from, and running that of a log. */
void orr_window_init_ma (OrrWindow *self);
