#pragma once

#include "orr-finder.h"
#include "orr-ui.h"

/* The run from left to right. Dragging scrubs, and with Shift marks the loop. */
#define ORR_TYPE_TIMELINE (orr_timeline_get_type ())
G_DECLARE_FINAL_TYPE (OrrTimeline, orr_timeline, ORR, TIMELINE, AdwBin)

void orr_timeline_set_session (OrrTimeline *self, OrrSession *session);
void orr_timeline_set_finder (OrrTimeline *self, OrrFinder *finder);

/* Zooms in by @factor about the playhead. 0 shows the whole run. */
void orr_timeline_zoom (OrrTimeline *self, double factor);

/* Where @time is drawn. */
double orr_timeline_get_x (OrrTimeline *self, OrrTime time);
