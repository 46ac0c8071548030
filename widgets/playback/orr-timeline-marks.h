#pragma once

#include "orr-lanes.h"
#include "orr-session.h"

#include <gtk/gtk.h>

/* Draws over the lanes of a run where breakpoints are hit, and how it ends. @widget gives the colours. */
void orr_timeline_draw_marks (GtkSnapshot *snapshot, GtkWidget *widget, const OrrLanes *lanes,
                              OrrSession *session);
