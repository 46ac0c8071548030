#pragma once

#include "collide/orr-dop-private.h"

/* The first half of building: a binary tree over the triangles' boxes, and the way to gather it into wide
 * nodes that has the least surface. */

typedef struct
{
  guint32 first, count; /* of the order; it is a leaf if that is ORR_DOP_WIDTH or less */
  guint32 halves[2];
  guint8 shares[ORR_DOP_WIDTH + 1]; /* of that many slots, those for the first half; 0 to stay in one */
  guint8 own_share;                 /* the same for the slots of its own node */
} OrrDopBranch;

typedef struct
{
  GArray *branches; /* OrrDopBranch, from the root */
  guint32 *order;   /* of the triangles */
} OrrDopSplit;

/* @tree has its origin, unit and number of triangles. FALSE if @job is cancelled. */
gboolean orr_dop_split_init (OrrDopSplit *self, const OrrDopTree *tree, const float *corners, OrrJob *job);
void orr_dop_split_clear (OrrDopSplit *self);

/* Those that are the children of the wide node for @branch. Returns how many. */
guint orr_dop_split_get_children (const OrrDopSplit *self, const OrrDopBranch *branch,
                                  const OrrDopBranch *children[ORR_DOP_WIDTH]);

/* Where a corner of a triangle is in tree space. */
static inline void
orr_dop_tree_locate (const OrrDopTree *self, const float given[3], float place[3])
{
  double scale = 1 / self->unit;

  place[0] = (float) ((given[0] - self->origin.x) * scale);
  place[1] = (float) ((given[1] - self->origin.y) * scale);
  place[2] = (float) ((given[2] - self->origin.z) * scale);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrDopSplit, orr_dop_split_clear)
