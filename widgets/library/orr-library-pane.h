#pragma once

#include "orr-session.h"
#include "project/orr-stock.h"

#include <adwaita.h>

/* The library's components, to be dragged into the scene. Its commands are the window's actions
 * "add-component", "open-component", "update-component", "rename-component" and "remove-component", which
 * take a component's key. */
#define ORR_TYPE_LIBRARY_PANE (orr_library_pane_get_type ())
G_DECLARE_FINAL_TYPE (OrrLibraryPane, orr_library_pane, ORR, LIBRARY_PANE, AdwBin)

/* @folder has the components that come with the program. */
OrrLibraryPane *orr_library_pane_new (OrrSession *session, const char *folder);

/* It is read when it is first asked for, and borrowed until the next reload. */
const OrrStock *orr_library_pane_get_stock (OrrLibraryPane *self);

/* Reads the library again, and shows the component @name unless that is NULL. */
void orr_library_pane_reload (OrrLibraryPane *self, const char *name);
