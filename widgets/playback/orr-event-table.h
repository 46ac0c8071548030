#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* The events that pass a filter, around the playhead. It draws only the rows in view, so their number is no
 * matter. */
#define ORR_TYPE_EVENT_TABLE (orr_event_table_get_type ())
G_DECLARE_FINAL_TYPE (OrrEventTable, orr_event_table, ORR, EVENT_TABLE, AdwBin)

void orr_event_table_set_session (OrrEventTable *self, OrrSession *session);
const char *orr_event_table_get_query (OrrEventTable *self);
void orr_event_table_edit_query (OrrEventTable *self);
