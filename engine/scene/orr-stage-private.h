#pragma once

#include "scene/orr-stage.h"

/* What it takes to bring actors up to date one at a time. */
struct _OrrStaging
{
  GArray *tasks;   /* what is to do about the changes since the last update */
  GArray *touched; /* guint32: the actors that have changed */
  GArray *listed;  /* guint32: the cast and the cell spaces, in tree order */
  GArray *recast;  /* guint32: those whose place among them is in doubt */
  gboolean needs_wires, needs_cells, has_new_routes;
  gboolean is_current;
  guint32 update;      /* counts them */
  GPtrArray *channels; /* for each model of the trace, its own (guint32) */
  GArray *none;        /* stays empty */
};

static inline gboolean
orr_actor_needs_listing (const OrrActor *self)
{
  return self->model != ORR_NONE || self->cells;
}

/* Makes or renews the actor of @node, and those that it holds if they depend on what changed, or if @all. */
void orr_stage_renew (OrrStage *self, const OrrNode *node, gboolean all);

/* The same for its size alone, and that of each platform around it. */
void orr_stage_refit (OrrStage *self, guint32 actor);

/* Takes it out of the bounds of its parent. */
void orr_stage_unseat (OrrStage *self, guint32 actor);

/* Frees its slot, which waits for the node to come back. */
void orr_stage_dismiss (OrrStage *self, guint32 actor);
void orr_actor_clear (OrrActor *self);

/* Brings up to date all that depends on several actors. */
void orr_stage_finish (OrrStage *self);
GArray *orr_stage_new_tasks (void);
