#pragma once

#include "orr-window.h"

void orr_window_init_verifying (OrrWindow *self);
