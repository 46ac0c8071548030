#pragma once

#include "orr-window.h"

/* What the scene's two sets of commands share. */

void orr_window_init_arranging (OrrWindow *self);
void orr_window_init_culling (OrrWindow *self);
void orr_window_init_measuring (OrrWindow *self);

/* The index of a string @parameter among @choices, which end with NULL, or -1. */
int orr_action_find_choice (GVariant *parameter, const char *const *choices);
