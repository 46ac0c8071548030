#pragma once

#include "geometry/orr-catch.h"

/* The octree of DEVSView (Venhola and Wainer, section 2.3). An item is registered in up to eight small
 * regions that cover it between them, rather than in the one that holds it whole, and is reported once.
 * Regions divide where items crowd, and the root grows to hold them all. The caller numbers the items,
 * densely. Searches alter it too, so use it from one thread at a time, and neither change nor search it from
 * a callback. */
typedef struct _OrrOctree OrrOctree;

OrrOctree *orr_octree_new (void);
void orr_octree_free (OrrOctree *self);

/* Adds or moves @item. An empty @box removes it. */
void orr_octree_set (OrrOctree *self, guint32 item, OrrBox box);

/* Finds every item whose box meets @frustum, and maybe some near it. They come as one haul. */
void orr_octree_cull (OrrOctree *self, const OrrFrustum *frustum, OrrCatch *found);

/* Goes by the distance to each box along @ray, and then by number. */
void orr_octree_cast (OrrOctree *self, OrrRay ray, OrrNearFunc func, gpointer data);

/* For tests: asserts what must hold within, and returns the number of regions. */
guint orr_octree_validate (const OrrOctree *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrOctree, orr_octree_free)
