#pragma once

#include "world/orr-extents.h"
#include "world/orr-replica.h"

/* A replica that was opened by area has all objects without an extent, and of the others those that are
 * within its reach. Loading and unloading are imports to the document, and nothing to the world. */

/* A world with no more extents than this starts with a reach of INFINITY. */
#define ORR_SMALL_WORLD 2000
#define ORR_USUAL_REACH 500.0

typedef struct
{
  guint n_loaded, n_total; /* of the objects that have an extent */
  OrrExtent bounds;        /* of them all when it was opened, if only a part was loaded then */
} OrrCoverage;

OrrCoverage orr_replica_get_coverage (const OrrReplica *self);

/* Whether it was opened by area, and the world has extents. */
gboolean orr_replica_can_roam (const OrrReplica *self);
/* In metres, along X and Y. */
double orr_replica_get_reach (const OrrReplica *self);
void orr_replica_set_reach (OrrReplica *self, double reach);

/* Loads what is within reach of any of @points (OrrVec), and unloads some of what is half as far again from
 * all of them. It keeps @kept (OrrId), and whatever is owned, referred to, unsent or needed for undo. Call it
 * several times a second. Returns how many objects with an extent went. */
guint orr_replica_roam (OrrReplica *self, const GArray *points, const GArray *kept);

/* Whether objects or files have yet to reach the document. */
gboolean orr_replica_is_loading (const OrrReplica *self);

/* Whether the document has every object. */
gboolean orr_replica_is_whole (const OrrReplica *self);

/* Whether what is unsent is on disk, for a world that may yet take it. */
gboolean orr_replica_keeps_unsent (const OrrReplica *self);

/* It grows whenever files have come into the cache. */
guint orr_replica_count_fetched (const OrrReplica *self);
