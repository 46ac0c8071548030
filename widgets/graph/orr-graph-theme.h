#pragma once

#include "diagram/orr-plotter.h"

#include <gtk/gtk.h>

/* Gives @pen the colours of the theme that @widget has now. */
void orr_graph_theme_apply (OrrPlotter *pen, GtkWidget *widget);
