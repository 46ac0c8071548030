#pragma once

#include "scene/orr-shapes.h"

typedef struct
{
  OrrBody body;
  const GArray *ends; /* OrrVec: two for each edge of its polytopes, in the coordinates of its tree */
} OrrTreeLevelPart;

/* One level of the DOP trees of a model and of all that it holds. */
typedef struct
{
  GArray *parts;
  guint level, n_levels; /* from 0 for the roots, and of the deepest tree */
  guint64 n_nodes;
  GHashTable *edges; /* private */
} OrrTreeLevel;

OrrTreeLevel *orr_tree_level_new (void);
void orr_tree_level_free (OrrTreeLevel *self);

/* Of @actor, or of everything for ORR_NONE. A @level past the last is the last. @nursery may be NULL. */
void orr_tree_level_update (OrrTreeLevel *self, const OrrFrame *frame, guint32 actor, guint level,
                            OrrNursery *nursery);

/* "Level 3 of 9 · 64 nodes" */
char *orr_tree_level_describe (const OrrTreeLevel *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrTreeLevel, orr_tree_level_free)
