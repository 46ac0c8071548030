#pragma once

#include <gtk/gtk.h>

/* Presents @window as one of @count columns of the screen. Only X11 lets a program place it; elsewhere it
 * just gets the size. */
void orr_present_tiled (GtkWindow *window, guint column, guint count);
