#pragma once

#include "orr-session.h"
#include "project/orr-collisions.h"

/* A window's search for collisions, and what it found. It has the run go on as far as is needed, and then
 * searches a copy of the project on a thread.
 *
 * Signals:
 *   "changed" ()            its results, their staleness, the chosen one, or whether it is busy
 *   "chosen" (OrrCollision *) the user wants to see that one */
#define ORR_TYPE_FINDER (orr_finder_get_type ())
G_DECLARE_FINAL_TYPE (OrrFinder, orr_finder, ORR, FINDER, GObject)

OrrFinder *orr_finder_new (OrrSession *session);

/* Both take the place of a search that is going on. The second looks several times as far as the last did. */
void orr_finder_start (OrrFinder *self);
void orr_finder_look_further (OrrFinder *self);

/* The results of the search before stay. */
void orr_finder_cancel (OrrFinder *self);
/* Cancels, and forgets those too. */
void orr_finder_clear (OrrFinder *self);

/* What it is busy with, or NULL. */
const char *orr_finder_get_activity (OrrFinder *self);
double orr_finder_get_fraction (OrrFinder *self);

/* NULL until a search has ended. Borrowed until "changed". */
const OrrCollisions *orr_finder_get_results (OrrFinder *self);
/* They are of another document, log or set of inputs than is shown. */
gboolean orr_finder_is_stale (OrrFinder *self);
/* The run goes on after the time that was searched. */
gboolean orr_finder_can_look_further (OrrFinder *self);

/* An index into the results, or ORR_NONE. */
guint orr_finder_get_chosen (OrrFinder *self);
void orr_finder_choose (OrrFinder *self, guint index);
/* Chooses the one after the playhead, or before it for -1. FALSE if there is none. */
gboolean orr_finder_step (OrrFinder *self, int direction);
