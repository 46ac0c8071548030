#pragma once

#include "base/orr-spool.h"
#include "orr-window.h"

void orr_window_init_live (OrrWindow *self);
void orr_window_init_launching (OrrWindow *self);

/* Opens @path and follows its log, which need not exist yet. */
void orr_window_follow (OrrWindow *self, const char *path);

/* The same for a standard input. Takes @spool. */
void orr_window_follow_input (OrrWindow *self, OrrSpool *spool);
