#pragma once

#include "scene/orr-berth.h"
#include "scene/orr-stage.h"

/* Where a run takes each actor within its parent, and who is whose guest. It reads each row once, as the run
 * grows, and knows nothing of the playhead. */
typedef struct _OrrItinerary OrrItinerary;

/* The host of guests that no model carries. */
#define ORR_WORLD (ORR_NONE - 1)

/* The trace of @stage, which is borrowed, must be a run. */
OrrItinerary *orr_itinerary_new (const OrrStage *stage);
void orr_itinerary_free (OrrItinerary *self);

/* Whether @actor, which the stage has renewed, has changed so that the run must be read anew. */
gboolean orr_itinerary_is_upset_by (const OrrItinerary *self, guint32 actor);

/* What reading did to an actor. */
typedef enum
{
  ORR_GROWTH_RANGE = 1 << 0,
  ORR_GROWTH_BERTH = 1 << 1,
  ORR_GROWTH_REACH = 1 << 2,
} OrrGrowth;

typedef void (*OrrGrowthFunc) (guint32 actor, OrrGrowth growth, gpointer data);

/* Reads the rows that are new, follows motions up to @until, and then tells @func of each actor that grew. */
void orr_itinerary_read (OrrItinerary *self, OrrTime until, OrrGrowthFunc func, gpointer data);

/* How far from its position @actor, with all that it ever carries, is drawn along any axis of the world,
 * apart from the fall of shadows. It may be infinite. */
double orr_itinerary_find_reach (OrrItinerary *self, guint32 actor);

/* The actor whose position or parent the rows of @channel set, or ORR_NONE. */
guint32 orr_itinerary_find_placed (const OrrItinerary *self, guint32 channel);

/* Of the values on a @channel that moves an actor, while that is no guest. A number is in X. It is empty if
 * there are none, as for ORR_NONE. */
OrrBox orr_itinerary_get_range (const OrrItinerary *self, guint32 channel);

/* NULL if @host, an actor or ORR_WORLD, never has a guest. */
const OrrBerth *orr_itinerary_get_berth (const OrrItinerary *self, guint32 host);

/* Ranges and berths hold at the end of each instant. Midway through one, a model may have its new position
 * and its old parent. This visits those that can be out of place after @n_rows rows. */
void orr_itinerary_visit_strays (const OrrItinerary *self, OrrRow n_rows, OrrGuestFunc func, gpointer data);

/* How many models with a shape the run has made and not destroyed. */
guint orr_itinerary_count_made (const OrrItinerary *self, OrrRow n_rows);

/* The part of @actor after @part, or the first for ORR_NONE: its children, but for those that a run made in
 * it.
 */
static inline guint32
orr_stage_find_part (const OrrStage *self, guint32 actor, guint32 part)
{
  part = part != ORR_NONE ? orr_roster_get (self->roster, part)->next
                          : orr_roster_get (self->roster, actor)->first_child;
  return part < self->actors->len && orr_roster_get (self->roster, part)->made != part ? part : ORR_NONE;
}
