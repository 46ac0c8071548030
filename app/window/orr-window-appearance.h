#pragma once

#include "orr-window-private.h"

/* The commands that make states from the log, and copy them between models. */
void orr_window_init_appearance (OrrWindow *self);
