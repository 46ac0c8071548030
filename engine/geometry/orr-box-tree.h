#pragma once

#include "geometry/orr-vec.h"

/* Boxes under a binary tree of their unions, so that changing one, or finding what a ray meets, costs by the
 * logarithm of their number. Rays are quick when boxes that are added in turn lie near each other. */
typedef struct _OrrBoxTree OrrBoxTree;

/* Returns how far along the ray the nearest hit so far is. */
typedef double (*OrrBoxFunc) (guint32 item, gpointer data);

/* It grows past @room as needed. */
OrrBoxTree *orr_box_tree_new (guint32 room);
void orr_box_tree_free (OrrBoxTree *self);

/* Returns the leaf of @item, whose box is empty at first. */
guint32 orr_box_tree_add (OrrBoxTree *self, guint32 item);
void orr_box_tree_set (OrrBoxTree *self, guint32 leaf, OrrBox box);
void orr_box_tree_remove (OrrBoxTree *self, guint32 leaf);

OrrBox orr_box_tree_get_bounds (OrrBoxTree *self);

/* Calls @func for each item whose box @ray enters before the nearest hit. */
void orr_box_tree_cast (OrrBoxTree *self, OrrRay ray, OrrBoxFunc func, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrBoxTree, orr_box_tree_free)
