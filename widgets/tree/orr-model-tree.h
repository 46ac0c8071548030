#pragma once

#include "orr-tree-view.h"

/* The pane of the document's nodes: a search, the tree, and its tools. */
#define ORR_TYPE_MODEL_TREE (orr_model_tree_get_type ())
G_DECLARE_FINAL_TYPE (OrrModelTree, orr_model_tree, ORR, MODEL_TREE, AdwBin)

void orr_model_tree_set_session (OrrModelTree *self, OrrSession *session);
OrrTreeView *orr_model_tree_get_view (OrrModelTree *self);
void orr_model_tree_start_search (OrrModelTree *self);
void orr_model_tree_show_add_menu (OrrModelTree *self);

/* Lets the user edit the name of @node, and ends a search that would hide it. */
void orr_model_tree_rename (OrrModelTree *self, const OrrNode *node);
