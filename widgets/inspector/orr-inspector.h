#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* The selection's properties, and for a model its states, rules and values at the playhead. With nothing
 * selected, the log and how it is played. */
#define ORR_TYPE_INSPECTOR (orr_inspector_get_type ())
G_DECLARE_FINAL_TYPE (OrrInspector, orr_inspector, ORR, INSPECTOR, AdwBin)

void orr_inspector_set_session (OrrInspector *self, OrrSession *session);

/* With a cell selected, lets the user type the coordinates of another. */
void orr_inspector_ask_for_cell (OrrInspector *self);
