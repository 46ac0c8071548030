#pragma once

#include <gtk/gtk.h>

#include "orr-session.h"

/* A line over the document that names the two sides of a session's OrrRivalry and their first difference,
 * and lists results and differences on request. It is hidden while nothing is compared. */
#define ORR_TYPE_RIVALRY_BAR (orr_rivalry_bar_get_type ())
G_DECLARE_FINAL_TYPE (OrrRivalryBar, orr_rivalry_bar, ORR, RIVALRY_BAR, GtkBox)

GtkWidget *orr_rivalry_bar_new (OrrSession *session);
