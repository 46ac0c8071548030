#pragma once

#include "world/orr-replica.h"

/* Keeps the <class> nodes of a replica's document and the world's tables of classes the same. */
typedef struct _OrrClassSync OrrClassSync;

/* Takes @classes, as orr_store_read_classes() gave them after the replica's snapshot. */
OrrClassSync *orr_class_sync_new (OrrReplica *replica, OrrDocument *classes);
void orr_class_sync_free (OrrClassSync *self);

/* Hears of the @changes (OrrChange) of a step that was made here. */
void orr_class_sync_track (OrrClassSync *self, const GArray *changes);

/* Whether the world has yet to answer for an edit of the classes. */
gboolean orr_class_sync_has_unsent (const OrrClassSync *self);

/* Sends its edits without waiting for those before, as the replica closes. */
void orr_class_sync_flush (OrrClassSync *self);

/* Gives the document the classes that were last read, if it lacks them. No transaction may be open. */
void orr_class_sync_show (OrrClassSync *self);
