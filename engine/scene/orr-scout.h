#pragma once

#include "geometry/orr-bounds.h"
#include "scene/orr-berth.h"
#include "scene/orr-frame.h"

/* Finds the items of a frame by where they are, without drawing the others.
 *
 * On a small stage each bound is exact, and follows the playhead. In a crowd it is an envelope, which holds
 * at any playhead; only the restless items, whose way cannot be foreseen, are measured at each. A guest is
 * found through its host. What ranges far, or is one of very many guests, is a rover: it has a bound for the
 * time being. */
typedef struct _OrrScout OrrScout;

/* @frame is borrowed. Nothing is done until it is first asked. */
OrrScout *orr_scout_new (const OrrFrame *frame);
void orr_scout_free (OrrScout *self);

/* It only takes note. */
void orr_scout_follow (OrrScout *self, OrrStageNews news);

/* Brings the bounds up to the playhead, and returns those of one kind of item. The rest need this first. */
OrrBounds *orr_scout_get_bounds (OrrScout *self, OrrDrawnKind kind);

gboolean orr_scout_has_rovers (const OrrScout *self);

/* The rovers that may meet @frustum, and all that they carry. Only the tests are added to @found. */
void orr_scout_visit_rovers (const OrrScout *self, const OrrFrustum *frustum, OrrCatch *found,
                             OrrGuestFunc func, gpointer data);

/* @actor and all that it carries at the playhead. */
void orr_scout_visit_whole (const OrrScout *self, guint32 actor, OrrGuestFunc func, gpointer data);

/* Whether the bound of @actor says all that its drawing would. */
gboolean orr_scout_is_tight (const OrrScout *self, guint32 actor);

/* The guests of @host at the playhead, and all that they carry, unless they are rovers. */
void orr_scout_visit_guests (const OrrScout *self, guint32 host, OrrGuestFunc func, gpointer data);

/* The actors that no bound holds, some more than once. */
void orr_scout_visit_loose (const OrrScout *self, OrrGuestFunc func, gpointer data);

/* The actors that @actor itself carries at the playhead. */
void orr_scout_visit_children (const OrrScout *self, guint32 actor, OrrGuestFunc func, gpointer data);

/* Those that have a shape, and exist. */
guint orr_scout_count_models (const OrrScout *self);

/* The exact box of an item at the playhead. */
OrrBox orr_frame_measure_item (const OrrFrame *self, OrrDrawnKind kind, guint32 index);
