#pragma once

#include <gtk/gtk.h>

/* Gives @window the keys of all menu entries. Most give way to text entries and popovers. */
void orr_keys_attach (GtkWindow *window);
