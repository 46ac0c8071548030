#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* The scrolling rows of the model tree. Only those in view have widgets. */
#define ORR_TYPE_TREE_VIEW (orr_tree_view_get_type ())
G_DECLARE_FINAL_TYPE (OrrTreeView, orr_tree_view, ORR, TREE_VIEW, GtkWidget)

void orr_tree_view_set_session (OrrTreeView *self, OrrSession *session);
void orr_tree_view_search (OrrTreeView *self, const char *text);
guint orr_tree_view_count_rows (OrrTreeView *self);

/* Whether the search keeps @node from having a row. */
gboolean orr_tree_view_leaves_out (OrrTreeView *self, const OrrNode *node);

/* Selects the first row that the search is for, or with @all each of them. */
void orr_tree_view_select_matches (OrrTreeView *self, gboolean all);
void orr_tree_view_open_all (OrrTreeView *self, gboolean open);

/* Lets the user edit the name of @node in its row. */
void orr_tree_view_rename (OrrTreeView *self, const OrrNode *node);

/* Ends a drag without effect. FALSE if there is none. */
gboolean orr_tree_view_cancel_drag (OrrTreeView *self);
