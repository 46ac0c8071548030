#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* What can be made from the event just before the playhead. */

/* Its items use the action "win.from-event". */
GMenu *orr_event_menu_new (OrrSession *session);

/* @command is "value", "any", "animation" or "states", and then ":N" unless it is for the event's first
 * hearer. Anything else is ignored. */
void orr_event_menu_run (GtkWidget *owner, OrrSession *session, const char *command);
