#pragma once

#include "orr-window-private.h"
#include "project/orr-project-edit.h"

/* What the files of the Edit and Add menus share. */

void orr_window_init_clipboard (OrrWindow *self);
void orr_window_init_adding (OrrWindow *self);
void orr_window_init_parts (OrrWindow *self);
void orr_window_init_components (OrrWindow *self);

/* Selects what @edit made, and shows its note with a way to undo it, or else @error, which may be NULL. */
void orr_window_finish_edit (OrrWindow *self, const OrrTreeEdit *edit, const GError *error);
