#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* The document's nodes as a tree, with the state of each model at the playhead. */
#define ORR_TYPE_MODEL_TREE (orr_model_tree_get_type ())
G_DECLARE_FINAL_TYPE (OrrModelTree, orr_model_tree, ORR, MODEL_TREE, AdwBin)

void orr_model_tree_set_session (OrrModelTree *self, OrrSession *session);
