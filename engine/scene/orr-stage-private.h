#pragma once

#include "scene/orr-stage.h"

/* What the actors that are made from one node have in common. */
typedef struct
{
  OrrPose local; /* of the first replica, before its joints */
  OrrVec spacing;
  OrrBox body; /* of its own shape */
  gboolean hidden, locked, is_platform, is_group, has_joints;
  GArray *looks[3]; /* without a machine, with one, and with an automatic one; each NULL until it is needed */
} OrrRole;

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
  GPtrArray *channels; /* for each model of the trace, its own (guint32) or NULL */
  GHashTable *roles;   /* by node, until the document next changes */
  OrrRole lone;        /* of the last node that was read, which is enough for one with a single actor */
  const OrrNode *loner;
  GArray *none;     /* stays empty */
  guint n_channels; /* that are in those lists */
  GArray *grown;    /* guint32: the models that have gained channels since the last update */

  OrrTrace *rehearsal; /* that gives the wires of a roster while there is no trace, or NULL */

  OrrBox range; /* where a run has been seen to take things */
  OrrTime ranged_until;
};

static inline gboolean
orr_actor_needs_listing (const OrrActor *self)
{
  return (self->model != ORR_NONE && !self->is_made) || self->cells;
}

/* Good until the next call. */
OrrRole *orr_stage_get_role (OrrStage *self, const OrrActor *actor);
void orr_role_free (OrrRole *self);
/* Gives @actor its looks, once it has its machine and its cells. */
void orr_stage_share_looks (OrrStage *self, OrrActor *actor);

/* Makes or renews the actor of @node, and those that it holds if they depend on what changed, or if @all. It
 * is for a stage without a roster. */
void orr_stage_renew (OrrStage *self, const OrrNode *node, gboolean all);
/* The same for an actor that is there already. */
void orr_stage_renew_actor (OrrStage *self, guint32 actor);
/* Makes the actors of the members that have none yet. */
void orr_stage_take_in_members (OrrStage *self);
/* Has the next update renew the actors that are made from the model @node, which may be 0. */
void orr_stage_doubt (OrrStage *self, OrrId node);
/* Takes in the models and channels that the trace has gained. */
void orr_stage_list_channels (OrrStage *self);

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
