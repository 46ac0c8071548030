#pragma once

#include "orr-window.h"

void orr_window_init_why (OrrWindow *self);

/* Whether the pane on the right has a page with a chain of causes. */
gboolean orr_window_has_chain (OrrWindow *self);
