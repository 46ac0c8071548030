#pragma once

#include "orr-window.h"

void orr_window_init_charts (OrrWindow *self);
