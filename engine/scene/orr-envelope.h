#pragma once

#include "scene/orr-frame.h"
#include "scene/orr-itinerary.h"

/* An envelope is a box in the world that holds all that something draws, at any playhead. It is
 * ORR_BOX_EVERYWHERE where that cannot be foreseen. @itinerary is NULL unless the trace is a run. */

/* Of an actor while it is no guest, with its own guests but without its parts. @is_tight tells whether the
 * actor always fills it. */
OrrBox orr_envelope_find (const OrrFrame *frame, const OrrItinerary *itinerary, guint32 actor,
                          gboolean *is_tight);

OrrBox orr_envelope_find_cable (const OrrFrame *frame, const OrrItinerary *itinerary, guint32 cable);
