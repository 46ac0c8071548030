#pragma once

#include "scene/orr-frame.h"
#include "scene/orr-itinerary.h"

/* An envelope is a box in the world that holds all that something draws, at any playhead. It is
 * ORR_BOX_EVERYWHERE where that cannot be foreseen. @itinerary is NULL unless the trace is a run. */

/* Of an actor while it is no guest, with the guests of @berth, which may be NULL, but without its parts.
 * @is_tight tells whether the actor always fills it. */
OrrBox orr_envelope_find (const OrrFrame *frame, const OrrItinerary *itinerary, guint32 actor,
                          const OrrBerth *berth, gboolean *is_tight);

/* Of whatever stands within @origins on @ground, an actor that never moves or ORR_NONE, and has that @reach.
 */
OrrBox orr_envelope_find_leg (const OrrStage *stage, guint32 ground, OrrBox origins, double reach);

OrrBox orr_envelope_find_cable (const OrrFrame *frame, const OrrItinerary *itinerary, guint32 cable);
