#pragma once

#include <gtk/gtk.h>

/* A row for each listed preference; see orr-preferences.h. */
void orr_show_preferences (GtkWindow *parent);
