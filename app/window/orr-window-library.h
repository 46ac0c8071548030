#pragma once

#include "orr-library-pane.h"
#include "orr-window-editing.h"

void orr_window_init_library (OrrWindow *self);

static inline OrrLibraryPane *
orr_window_get_library (OrrWindow *self)
{
  return ORR_LIBRARY_PANE (gtk_stack_get_child_by_name (self->browser_pages, "library"));
}

/* The actions for the user's own components: "save-component", "rename-component" and "remove-component". */
void orr_window_init_own_components (OrrWindow *self);
