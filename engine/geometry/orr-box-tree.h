#pragma once

#include "geometry/orr-vec.h"

/* The exact union of a changing set of boxes, where a change costs by the logarithm of their number. To
 * search boxes, see orr-bounds.h. */
typedef struct _OrrBoxTree OrrBoxTree;

/* It grows past @room as needed. */
OrrBoxTree *orr_box_tree_new (guint32 room);
void orr_box_tree_free (OrrBoxTree *self);

/* Returns a new leaf, whose box is empty at first. */
guint32 orr_box_tree_add (OrrBoxTree *self);
void orr_box_tree_set (OrrBoxTree *self, guint32 leaf, OrrBox box);
void orr_box_tree_remove (OrrBoxTree *self, guint32 leaf);

OrrBox orr_box_tree_get_bounds (OrrBoxTree *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrBoxTree, orr_box_tree_free)
