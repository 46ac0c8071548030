#pragma once

#include "scene/orr-cull.h"

/* A bound that a look came to. */
typedef struct
{
  OrrBox box; /* in the world; for a sphere, the cube around it */
  gboolean is_sphere;
  OrrBoundRole role;
  OrrOverlap verdict;
  guint32 actor; /* ORR_NONE for a region or a cable */
} OrrTested;

typedef struct
{
  guint64 drawn, culled; /* models that have a shape */
  guint64 tests;
} OrrCullCounts;

/* What one view may see of a frame. It holds all that is in view and maybe more, in an order that does not
 * depend on the method of culling. */
typedef struct
{
  const OrrFrame *frame;
  GPtrArray *batches; /* for each of the stage's meshes, a GArray of OrrInstance */
  GPtrArray *labels;  /* OrrLabel, borrowed from the frame until it next changes */
  GArray *spaces;     /* guint32: the actors that have cells */
  GArray *tested;     /* OrrTested, or NULL unless they are kept */
  OrrCullCounts counts;
  guint64 version; /* changes whenever the batches do */
  struct _OrrRetina *retina;
  struct _OrrCloseups *closeups;
} OrrSight;

OrrSight *orr_sight_new (void);
void orr_sight_free (OrrSight *self);

/* For showing how culling works. It slows each look. */
void orr_sight_keep_tested (OrrSight *self, gboolean keeps);

void orr_sight_look (OrrSight *self, const OrrFrame *frame, const OrrView *view, OrrCulling method);

static inline const GArray *
orr_sight_get_batch (const OrrSight *self, guint mesh)
{
  return self->batches->pdata[mesh];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrSight, orr_sight_free)
