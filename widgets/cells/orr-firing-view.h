#pragma once

#include "orr-session.h"

#include <gtk/gtk.h>

/* Which rule fired for the selected cell, the rules before it, and what it saw. It hides for a space without
 * rules. */
#define ORR_TYPE_FIRING_VIEW (orr_firing_view_get_type ())
G_DECLARE_FINAL_TYPE (OrrFiringView, orr_firing_view, ORR, FIRING_VIEW, GtkBox)

OrrFiringView *orr_firing_view_new (OrrSession *session);
void orr_firing_view_update (OrrFiringView *self);
