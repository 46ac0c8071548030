#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* A chart of one cell's value over the whole run, in the colours of the scene. A click on it moves the
 * playhead, and two buttons go from change to change. */
#define ORR_TYPE_HISTORY_VIEW (orr_history_view_get_type ())
G_DECLARE_FINAL_TYPE (OrrHistoryView, orr_history_view, ORR, HISTORY_VIEW, GtkBox)

OrrHistoryView *orr_history_view_new (OrrSession *session);

/* Follows the selected cell, and the playhead. */
void orr_history_view_update (OrrHistoryView *self);
