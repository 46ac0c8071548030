#pragma once

#include "orr-window-private.h"

/* The Cells page and its commands. */
void orr_window_init_painting (OrrWindow *self);
