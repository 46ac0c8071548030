#pragma once

#include "geometry/orr-box-tree.h"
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
} OrrStageInputs;

/* A model of the document, placed in the world. */
struct _OrrActor
{
  const OrrNode *node; /* NULL in a free slot, which is hidden and has no looks */
  guint32 parent;
  guint depth;
  guint32 model;       /* in the trace, or ORR_NONE */
  gboolean hidden;     /* by itself or by an ancestor */
  gboolean locked;     /* likewise */
  gboolean is_carried; /* bindings, its own or an ancestor's, can move it or hide it */
  gboolean is_platform;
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
  GArray *actors;        /* in no order: see orr_stage_walk() */
  GArray *cast;          /* guint32: the actors that show a model of the trace, in tree order */
  GArray *spaces;        /* guint32: those that have cells, likewise */
  guint32 *model_actors; /* for each model of the trace, its actor or ORR_NONE */
  OrrIdMap node_actors;
  GPtrArray *meshes; /* the primitives, then those from files */
  GArray *terminals;
  GArray *wires;
  struct _OrrCabling *cabling;
  GHashTable *colormaps;
  GPtrArray *legends;
  double travel;
  gboolean show_wires, show_labels;
  struct _OrrStaging *staging;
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

/* It costs by what changed, and actors keep their indices. The news is borrowed until the next change. */
OrrStageNews orr_stage_update (OrrStage *self);

/* The actor of a model, or of the model that holds a state, a rule or an animation. ORR_NONE for others. */
guint32 orr_stage_find_actor (const OrrStage *self, const OrrNode *node);

/* The actor after @actor in tree order, or the first for ORR_NONE, among @root and what it holds, or among
 * all for ORR_NONE. ORR_NONE after the last. */
guint32 orr_stage_walk (const OrrStage *self, guint32 actor, guint32 root);

/* The corners (OrrVec) of @actor and what it holds, or of everything for ORR_NONE. In a crowd, those of one
 * box around them. */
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

/* The middle of the top of its body, in the world. */
OrrVec orr_actor_get_top (const OrrActor *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrStage, orr_stage_free)
