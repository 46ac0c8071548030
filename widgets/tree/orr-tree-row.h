#pragma once

#include "model/orr-listing.h"
#include "orr-session.h"
#include "orr-ui.h"

#define ORR_TREE_INDENT 14

/* The widgets that show one node. They are used again for others as the tree scrolls. */
typedef struct
{
  GtkWidget *box, *arrow, *icon, *title, *note, *lock, *eye, *swatch;
  GtkWidget *owner, *selector; /* name tags, which are NULL until they are first needed */
  OrrId id;                    /* 0 while it is spare */
  guint index;                 /* in the listing */
} OrrTreeRow;

OrrTreeRow *orr_tree_row_new (GtkWidget *parent);
void orr_tree_row_free (OrrTreeRow *self);

/* Shows @node, @indent steps from the edge. Its toggles show when they are on, or when it is @hovered. */
void orr_tree_row_show (OrrTreeRow *self, OrrSession *session, OrrListing *listing, const OrrNode *node,
                        guint indent, gboolean hovered);

/* The part that depends on the playhead. */
void orr_tree_row_show_state (OrrTreeRow *self, OrrSession *session, const OrrNode *node);
