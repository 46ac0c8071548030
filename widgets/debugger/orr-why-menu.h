#pragma once

#include "orr-session.h"

#include <gtk/gtk.h>

/* "Why?" in the menus that pop up. */

/* Whether there is a run or a log to ask about. */
gboolean orr_session_has_events (OrrSession *self);

/* Puts it first in @menu, about the selection, if there is one and there are events. */
void orr_why_menu_prepend (GMenu *menu, OrrSession *session);

/* Gives @widget a menu that asks about the value @name of the selection; or none, for NULL. */
void orr_why_menu_offer (GtkWidget *widget, const char *name);
