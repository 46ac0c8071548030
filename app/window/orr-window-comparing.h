#pragma once

#include "orr-window-private.h"

void orr_window_init_comparing (OrrWindow *self);
void orr_window_init_forking (OrrWindow *self);

/* Shows the other side of a comparison beside the scene, unless it is shown already. */
void orr_window_show_rival (OrrWindow *self);
