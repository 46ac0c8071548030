#pragma once

#include "sim/orr-cast.h"
#include "world/orr-messages.h"

/* One client's run of a world, with neither a thread nor a clock: revisions go in, and batches of readings
 * come out. It lasts through edits and changes of owner, each of which gives it a new cast. */
typedef struct _OrrDriver OrrDriver;

/* @revision is the last that it will not hear. */
OrrDriver *orr_driver_new (guint64 client, gint64 revision, OrrTime time);
void orr_driver_free (OrrDriver *self);

/* The world's @readings now stand for all that it knew of objects that it does not simulate. */
void orr_driver_learn (OrrDriver *self, const OrrFacts *readings);

/* Takes the @messages (OrrDispatch) from before its first revision. */
void orr_driver_recall (OrrDriver *self, GPtrArray *messages);

/* From now on it simulates @objects (OrrId) with @cast, which it takes, and which is NULL if there are none.
 * Of those that it lets go, the @resting stop, and the rest move on for an heir. */
void orr_driver_recast (OrrDriver *self, OrrCast *cast, const GArray *objects, const GArray *resting);

/* Lets go of all, which stop. */
void orr_driver_rest (OrrDriver *self);

/* Each revision in order, its own too. Takes @dispatch. TRUE if a message reached one of its models. */
gboolean orr_driver_hear (OrrDriver *self, OrrDispatch *dispatch);

/* For an object that it simulates. */
void orr_driver_add_input (OrrDriver *self, const OrrInput *input);

/* TRUE if it got there, or can go no further. */
gboolean orr_driver_run (OrrDriver *self, OrrTime until, guint64 max_steps);
OrrTime orr_driver_get_time (const OrrDriver *self);
const char *orr_driver_get_fault (const OrrDriver *self);

/* What its user should know, such as why an input failed; or NULL. */
char *orr_driver_take_notice (OrrDriver *self);

/* About how many bytes of readings wait; and those, as a batch. */
gsize orr_driver_measure (const OrrDriver *self);
OrrFacts *orr_driver_take (OrrDriver *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrDriver, orr_driver_free)
