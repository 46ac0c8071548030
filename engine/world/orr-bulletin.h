#pragma once

#include "world/orr-readings.h"

/* The latest readings of all models as one run knows them, and those of its own that it has yet to publish.
 */
typedef struct _OrrBulletin OrrBulletin;

OrrBulletin *orr_bulletin_new (void);
void orr_bulletin_free (OrrBulletin *self);

/* A value that is as it was is left out. */
void orr_bulletin_tell (OrrBulletin *self, const OrrReading *reading, const OrrNaming *naming);

/* Tells the motion again that would reach the horizon within a second of @now. */
void orr_bulletin_renew (OrrBulletin *self, OrrTime now);

/* The run has taken @object over, and tidies up after the owner before. */
void orr_bulletin_adopt (OrrBulletin *self, OrrId object);

/* It has no more to say of @object, whose motion stops at @now if it @rests. */
void orr_bulletin_drop (OrrBulletin *self, OrrId object, OrrTime now, gboolean rests);

/* Another run is to tell all motion anew. */
void orr_bulletin_forget_motion (OrrBulletin *self);

/* About how many bytes wait; a copy of those readings; and they themselves, as a batch. */
gsize orr_bulletin_measure (const OrrBulletin *self);
OrrFacts *orr_bulletin_peek (const OrrBulletin *self);
OrrFacts *orr_bulletin_take (OrrBulletin *self);

/* For the caller to put those of other runs in. */
OrrFactMap *orr_bulletin_get_latest (OrrBulletin *self);

/* The latest (OrrReadingLine) in order, until the bulletin next changes. */
GArray *orr_bulletin_list (const OrrBulletin *self);
