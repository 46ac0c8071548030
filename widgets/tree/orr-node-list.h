#pragma once

#include "model/orr-document.h"

#include <gio/gio.h>

/* The children of one node as a list model, whose items are such lists in turn. They are made as they are
 * asked for, and hold ids, so they outlive any change. */
#define ORR_TYPE_NODE_LIST (orr_node_list_get_type ())
G_DECLARE_FINAL_TYPE (OrrNodeList, orr_node_list, ORR, NODE_LIST, GObject)

OrrNodeList *orr_node_list_new (OrrId id);
OrrId orr_node_list_get_id (OrrNodeList *self);

/* Brings it, and the lists below it that have been asked for, up to date. */
void orr_node_list_update (OrrNodeList *self, const OrrDocument *document);

/* Whether a list shows @node: comments and unknown elements are left out. */
gboolean orr_node_list_shows (const OrrNode *node);
