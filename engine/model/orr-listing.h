#pragma once

#include "base/orr-id-map.h"
#include "model/orr-document.h"
#include "model/orr-kin.h"

/* A document as the rows of a tree, in which nodes are open or closed and a search may leave some out. It
 * keeps only how many rows each child of an open node takes, so there is nothing to make for a row. */
typedef struct _OrrListing OrrListing;

/* All is closed at first. It must be told of every change to @document, but may outlive that. */
OrrListing *orr_listing_new (const OrrDocument *document);
void orr_listing_free (OrrListing *self);
void orr_listing_follow (OrrListing *self, const OrrChange *change);

guint orr_listing_count (OrrListing *self);

/* NULL past the end. */
const OrrNode *orr_listing_get (OrrListing *self, guint row);

/* The node of the row below that of @node, or NULL. */
const OrrNode *orr_listing_get_next (OrrListing *self, const OrrNode *node);

/* The row of @node, or ORR_NONE if it has none now. */
guint32 orr_listing_find (OrrListing *self, const OrrNode *node);

/* The first row after all those of the children of @parent that come before @child, which is NULL for the
 * end.
 * @parent is the root, or has a row. */
guint orr_listing_find_gap (OrrListing *self, const OrrNode *parent, const OrrNode *child);

/* Whether opening it shows any rows. */
gboolean orr_listing_can_open (OrrListing *self, const OrrNode *node);
gboolean orr_listing_is_open (OrrListing *self, const OrrNode *node);

/* If @deep, all that it holds too. */
void orr_listing_set_open (OrrListing *self, const OrrNode *node, gboolean open, gboolean deep);

/* Opens its ancestors. */
void orr_listing_reveal (OrrListing *self, const OrrNode *node);

/* Opens the models that hold models, from the top, until there are @n_rows. */
void orr_listing_unfold (OrrListing *self, guint n_rows);

/* Lists only the nodes whose titles hold each word of @text, whatever its case and accents, and their
 * ancestors, all open. Empty text brings back the tree as it was. */
void orr_listing_search (OrrListing *self, const char *text);

/* Whether it is listed for its own sake, rather than as an ancestor. */
gboolean orr_listing_matches (OrrListing *self, const OrrNode *node);

/* Where dragged nodes would go. */
typedef struct
{
  const OrrNode *parent;
  const OrrNode *before; /* NULL for last */
  gboolean is_onto;      /* the row of the parent, rather than a gap */
  guint row;             /* that row, or the one below the gap */
} OrrDrop;

/* For a drag of nodes such as @dragged to @y, in rows from the top. Where several branches end at one gap,
 * @level chooses among them. Whether the drop is allowed is for orr_tree_edit_can_move() to say. */
OrrDrop orr_listing_find_drop (OrrListing *self, const OrrNode *dragged, double y, guint level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrListing, orr_listing_free)
