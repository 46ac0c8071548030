#pragma once

#include "orr-window-private.h"

void orr_window_init_experiments (OrrWindow *self);
