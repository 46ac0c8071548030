#pragma once

#include "geometry/orr-box-tree.h"
#include "model/orr-joints.h"
#include "model/orr-placement.h"
#include "scene/orr-cells.h"
#include "scene/orr-theme.h"
#include "scene/orr-wires.h"
#include "trace/orr-clock.h"
#include "visual/orr-visual.h"

/* The room around a platform's children, for their labels and its own. */
#define ORR_PLATFORM_SIDE 1.0
#define ORR_PLATFORM_BACK 1.3
#define ORR_PLATFORM_FRONT 1.7

/* A stage of fewer actors is made anew at each change. That is quick, lets wires go around any model, and
 * keeps the order of editing from deciding which of two labels gives way. */
#define ORR_STAGE_CROWD 1000

/* What a stage is made from. All of it is borrowed. Only the document and what follows it may change. */
typedef struct
{
  const OrrDocument *document;
  const OrrTrace *trace;
  const OrrTopology *topology;
  const GArray *survey;
  const OrrClock *clock;
  OrrVisual *visual;
  const OrrTheme *theme;
  const OrrAssetTables *assets;
  const struct _OrrLevers *levers; /* NULL unless the trace is a table's */
} OrrStageInputs;

/* What the user has in hand, which decides which actor a node means where several are made from it. */
typedef struct
{
  OrrId selected; /* a node, or 0 */
  OrrId chosen;   /* the key of an entity, or 0 */
  OrrId revealed; /* the node of the spare that is shown, which the stage works out */
} OrrFocus;

typedef struct
{
  const OrrNode *node;
  OrrJoint joint;
  guint32 channel;               /* on which a run moves it, or ORR_NONE */
  const struct _OrrLever *lever; /* by which a table does, or NULL */
} OrrActorJoint;

/* An entity or a spare, placed in the world as the document has it. */
struct _OrrActor
{
  const OrrNode *node;   /* NULL in a free slot, which is hidden and has no looks */
  const OrrNode *source; /* of its look, size and parts: its definition, or else the node */
  OrrId key;
  guint32 parent;
  guint depth;
  guint32 model;              /* in the trace, or ORR_NONE */
  guint32 position, rotation; /* the channels on which a run sets those, or ORR_NONE */
  guint hidden : 1;           /* by itself or by an ancestor */
  guint locked : 1;           /* likewise */
  guint is_carried : 1;       /* a run or bindings can move it or hide it, or an ancestor */
  guint is_platform : 1;
  guint is_spare : 1;  /* see orr-roster.h */
  guint is_made : 1;   /* in a run, or as a part of one that was */
  guint is_inner : 1;  /* it lies within an instance */
  guint has_lives : 1; /* a run makes it, destroys it or gives it another parent */
  GArray *joints;      /* OrrActorJoint, or NULL */
  OrrPose pose;
  OrrBox body;               /* in its own frame, without its children */
  const OrrMachine *machine; /* or NULL */
  GArray *looks;             /* OrrLook: one for each state, and at least one */
  GArray *channels;          /* guint32: its own inputs, outputs and state */
  OrrCells *cells;           /* or NULL */

  /* The stage's own. */
  OrrBoxTree *contents; /* the room that its children take */
  guint32 seat;         /* in its parent's contents */
  guint32 update;       /* in which it was last renewed */
  gboolean is_listed;
};

/* All of the scene that does not depend on the playhead. */
struct _OrrStage
{
  OrrStageInputs in;
  const OrrRoster *roster; /* or NULL. With one, actors have the indices of its members. */
  OrrFocus focus;
  GArray *actors;        /* in no order: see orr_stage_walk() */
  GArray *cast;          /* guint32: the actors that show a model of a log, or act in a run, in tree order */
  GArray *spaces;        /* guint32: those that have cells, likewise */
  guint32 *model_actors; /* for each model of the trace, its actor or ORR_NONE */
  OrrIdMap node_actors;
  GPtrArray *meshes;        /* the primitives, then those from files */
  GHashTable *mesh_indices; /* of the latter */
  GArray *terminals;
  GArray *wires;
  struct _OrrCabling *cabling;
  GHashTable *colormaps;
  GPtrArray *legends;
  double travel;
  gboolean show_wires, show_labels, show_names;
  struct _OrrStaging *staging;
  struct _OrrStageColliders *colliders; /* see orr-shapes.h */
};

/* What an update altered. */
typedef struct
{
  const GArray *actors; /* guint32, some more than once */
  gboolean wires_or_cells;
  gboolean routes; /* who hears whom, and so maybe any model's states */
} OrrStageNews;

OrrStage *orr_stage_new (const OrrStageInputs *inputs);
void orr_stage_free (OrrStage *self);

/* Takes note of a change that was just made; nothing else may use the stage until it is updated. FALSE if it
 * must be made anew. */
gboolean orr_stage_follow (OrrStage *self, const OrrChange *change);

/* These two take note in the same way. The first goes on with a trace that extends its own, once the visual
 * states do. */
void orr_stage_extend (OrrStage *self, const OrrStageInputs *inputs);
/* Shows the spare that the selection is in, and notes that in @focus. */
void orr_stage_set_focus (OrrStage *self, OrrFocus *focus);

/* It costs by what changed, and actors keep their indices. The news is borrowed until the next change. */
OrrStageNews orr_stage_update (OrrStage *self);

/* The actor of a model, or of the model that holds a state, a rule or another part; ORR_NONE for other nodes.
 * Of several, it is the one nearest to the chosen entity, or else the node's home. */
guint32 orr_stage_find_actor (const OrrStage *self, const OrrNode *node);
/* The one that stands where the document has the node. */
guint32 orr_stage_find_home (const OrrStage *self, const OrrNode *node);
/* One that takes part in a run, if any does: for a definition, an instance. */
guint32 orr_stage_find_performer (const OrrStage *self, const OrrNode *node);
/* Appends the actor of @node to @actors (guint32), with its replicas unless it was chosen from among them. */
void orr_stage_list_actors (const OrrStage *self, const OrrNode *node, GArray *actors);
/* What a click on @actor selects while @selected, which may be ORR_NONE, is. An instance is taken whole,
 * until it or a part of it is selected. */
guint32 orr_stage_find_choice (const OrrStage *self, guint32 actor, guint32 selected);
gboolean orr_stage_is_within (const OrrStage *self, guint32 actor, guint32 ancestor);

/* "line[2]" */
char *orr_stage_dup_name (const OrrStage *self, guint32 actor);
/* Within its parent, before its joints. */
OrrVec orr_stage_get_position (const OrrStage *self, guint32 actor);

/* The actor after @actor in tree order, or the first for ORR_NONE, among @root and what it holds, or among
 * all for ORR_NONE. ORR_NONE after the last. */
guint32 orr_stage_walk (const OrrStage *self, guint32 actor, guint32 root);

/* The corners (OrrVec) of @actor and what it holds, or for ORR_NONE of everything and of where a run takes
 * it. In a crowd, those of one box around them. */
GArray *orr_stage_list_corners (const OrrStage *self, guint32 actor);

/* The frame that @actor's position is given in. */
OrrPose orr_stage_get_parent_frame (const OrrStage *self, const OrrActor *actor);

static inline OrrActor *
orr_stage_get_actor (const OrrStage *self, guint32 index)
{
  return &g_array_index (self->actors, OrrActor, index);
}

static inline const OrrLook *
orr_actor_get_look (const OrrActor *self, guint32 state)
{
  return &g_array_index (self->looks, OrrLook, state);
}

/* It leaves out what a run has made, so that nothing that is drawn depends on how far the run has gone. */
static inline guint
orr_stage_count_authored (const OrrStage *self)
{
  return self->roster ? self->roster->n_authored : self->actors->len;
}

static inline gboolean
orr_stage_is_crowded (const OrrStage *self)
{
  return orr_stage_count_authored (self) >= ORR_STAGE_CROWD;
}

static inline guint
orr_actor_count_joints (const OrrActor *self)
{
  return self->joints ? self->joints->len : 0;
}

static inline OrrActorJoint *
orr_actor_get_joint (const OrrActor *self, guint index)
{
  return &g_array_index (self->joints, OrrActorJoint, index);
}

/* The frame that its children stand in, when it has @pose. */
static inline OrrPose
orr_actor_get_floor (const OrrActor *self, OrrPose pose)
{
  if (self->is_platform)
    pose.position = orr_pose_apply (pose, (OrrVec){ 0, 0, ORR_PLATFORM_HEIGHT });
  return pose;
}

/* The middle of the top of its body, in the world. */
OrrVec orr_actor_get_top (const OrrActor *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrStage, orr_stage_free)
