#pragma once

#include "orr-window.h"

/* After the presence button is there. */
void orr_window_init_roaming (OrrWindow *self);
