#pragma once

#include "world/orr-replica.h"

/* What a copy of a replica's document lacks of the world, so that another thread can fetch it. It never
 * changes. */
typedef struct _OrrRemainder OrrRemainder;

/* NULL if it lacks nothing. @time matters only while the replica shows the past. */
OrrRemainder *orr_remainder_new (const OrrReplica *replica, OrrTime time);
OrrRemainder *orr_remainder_ref (OrrRemainder *self);
void orr_remainder_unref (OrrRemainder *self);

/* Adds the objects to @document, and brings the files into the cache. This waits for the database. */
gboolean orr_remainder_fetch (const OrrRemainder *self, OrrDocument *document, OrrJob *job, GError **error);
