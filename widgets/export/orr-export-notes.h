#pragma once

#include <adwaita.h>

/* A card to float over a window, with what an export could not carry. Unlike a toast it stays until it is
 * closed, and unlike a dialog it takes no keys from someone who has gone on working. Closing it takes it out
 * of its GtkOverlay. */
GtkWidget *orr_export_notes_new (const char *heading, const char *const *lines);
void orr_export_notes_close (GtkWidget *notes);
