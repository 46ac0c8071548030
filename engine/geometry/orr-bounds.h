#pragma once

#include "geometry/orr-catch.h"

typedef enum
{
  ORR_CULL_AUTOMATIC, /* boxes, with an octree for many flat and still siblings and groups for other many */
  ORR_CULL_NONE,
  ORR_CULL_SPHERES,
  ORR_CULL_BOXES,
  ORR_CULL_OCTREE
} OrrCulling;

/* The bounding spaces of Hwang's GK-DEVS for a forest of nodes: BS_G around a node's own geometry, BS_M
 * around its children and BS_T around both, all in one frame of reference. The caller numbers the nodes,
 * densely. Changes are cheap, and the next question refits the paths that they touched. Questions alter it
 * too, so use it from one thread at a time, and do not change it from a callback. */
typedef struct _OrrBounds OrrBounds;

OrrBounds *orr_bounds_new (void);
void orr_bounds_free (OrrBounds *self);

/* Its own bound is empty at first. @parent is ORR_NONE for a root. */
void orr_bounds_add (OrrBounds *self, guint32 node, guint32 parent);

/* With all below it. Nothing happens if it is absent. */
void orr_bounds_remove (OrrBounds *self, guint32 node);

/* With all below it, which @parent must not be among. */
void orr_bounds_reparent (OrrBounds *self, guint32 node, guint32 parent);

gboolean orr_bounds_has (const OrrBounds *self, guint32 node);
guint32 orr_bounds_get_parent (const OrrBounds *self, guint32 node);

/* Sets BS_G. It may be ORR_BOX_EMPTY or ORR_BOX_EVERYWHERE. */
void orr_bounds_set (OrrBounds *self, guint32 node, OrrBox box);

/* Does now what the next question would. */
void orr_bounds_refit (OrrBounds *self);

/* Rounded outward to floats. ORR_NONE stands for the parent of the roots. */
OrrBox orr_bounds_get_box (OrrBounds *self, guint32 node, OrrBoundRole role);

/* Of the sphere about the middle of that box. It is negative for an empty one. */
double orr_bounds_get_radius (OrrBounds *self, guint32 node, OrrBoundRole role);

/* Finds every node whose own bound meets @frustum, and maybe some that are near it or empty. A subtree that
 * is wholly inside comes as one haul. The first use of spheres or of the octree builds them. */
void orr_bounds_cull (OrrBounds *self, const OrrFrustum *frustum, OrrCulling method, OrrCatch *found);

/* Calls @func for each node whose own box @ray enters within the distance last returned, roughly from the
 * nearest on. It goes through the forced octree if the last cull did. */
void orr_bounds_cast (OrrBounds *self, OrrRay ray, OrrNearFunc func, gpointer data);

/* Appends to @nodes, of guint32, each whose own box, rounded outward to floats, meets @box. */
void orr_bounds_list_near (OrrBounds *self, OrrBox box, GArray *nodes);

/* Whether the children of @node have an octree of their own at present. */
gboolean orr_bounds_has_octree (OrrBounds *self, guint32 node);

/* For tests: asserts what must hold within, and returns the most steps from the top to any node. */
guint orr_bounds_validate (OrrBounds *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrBounds, orr_bounds_free)
