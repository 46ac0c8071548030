#pragma once

#include "model/orr-node.h"

/* Questions about a node's place in its tree. */

/* NULL for the last. */
static inline const OrrNode *
orr_node_get_next_sibling (const OrrNode *self)
{
  guint next = orr_node_get_index (self) + 1;

  return next < orr_node_count_children (self->parent) ? orr_node_get_child (self->parent, next) : NULL;
}

static inline gboolean
orr_node_holds_models (const OrrNode *self)
{
  /* Models come last among children, and a cell space may have thousands of other ones. */
  for (guint i = self->type != &orr_cell_space_type ? orr_node_count_children (self) : 0; i-- > 0;)
    if (orr_node_is_model (orr_node_get_child (self, i)))
      return TRUE;
  return FALSE;
}
