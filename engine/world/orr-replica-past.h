#pragma once

#include "world/orr-replica.h"

/* A replica's document can show the past. Its facts still follow the world, and nothing that is done to the
 * document meanwhile is sent: an edit is taken back, and the listeners are told that it was lost. */

gboolean orr_replica_shows_past (const OrrReplica *self);

/* The document is to show @overlay, and the world's facts where that has no entry; or the present, for NULL.
 * It is borrowed. Its owner touches each object whose entries change. */
void orr_replica_set_past (OrrReplica *self, const OrrFactMap *overlay);
void orr_replica_touch (OrrReplica *self, OrrId object);

/* Has edits taken back in the same way, for a client whose edits the world would refuse. */
void orr_replica_set_read_only (OrrReplica *self, gboolean is_read_only);

/* Brings the document into line at once. No transaction may be open. */
void orr_replica_show (OrrReplica *self);

/* Calls @func, or nothing for NULL, just before a revision changes a fact of the document. */
typedef void (*OrrForewarnFunc) (const OrrFact *change, gpointer data);
void orr_replica_forewarn (OrrReplica *self, OrrForewarnFunc func, gpointer data);
