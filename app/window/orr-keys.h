#pragma once

#include <gtk/gtk.h>

/* The keyboard shortcuts. */

/* Those with Ctrl, which work wherever the focus is. */
void orr_keys_install (GtkApplication *application);

/* The rest, which give way to text entries and popovers. */
void orr_keys_attach (GtkWindow *window);
