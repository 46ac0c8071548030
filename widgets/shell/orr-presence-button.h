#pragma once

#include "orr-session.h"

#include <adwaita.h>

/* The header bar's sign of a shared world, which is hidden outside one. Its popover says who is there and
 * what they are doing. */
#define ORR_TYPE_PRESENCE_BUTTON (orr_presence_button_get_type ())
G_DECLARE_FINAL_TYPE (OrrPresenceButton, orr_presence_button, ORR, PRESENCE_BUTTON, AdwBin)

OrrPresenceButton *orr_presence_button_new (OrrSession *session);
void orr_presence_button_pop_up (OrrPresenceButton *self);

/* Adds a row to the popover's settings. */
void orr_presence_button_add_setting (OrrPresenceButton *self, GtkWidget *row);
