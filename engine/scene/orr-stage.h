#pragma once

#include "geometry/orr-mesh.h"
#include "scene/orr-colormap.h"
#include "scene/orr-grid.h"
#include "scene/orr-theme.h"
#include "trace/orr-clock.h"
#include "visual/orr-visual.h"

#define ORR_PLATFORM_HEIGHT 0.22

/* The room around a platform's children, for their labels and its own. */
#define ORR_PLATFORM_SIDE 1.0
#define ORR_PLATFORM_BACK 1.3
#define ORR_PLATFORM_FRONT 1.7

/* What a stage is made from. All of it is borrowed, and must not change while the stage lives. */
typedef struct
{
  const OrrDocument *document;
  const OrrTrace *trace;
  const OrrTopology *topology;
  const GArray *survey;
  const OrrClock *clock;
  OrrVisual *visual;
  const OrrTheme *theme;
  GHashTable *palettes; /* a path to a GArray of OrrColorRange */
  GHashTable *meshes;   /* a path to an OrrMesh */
} OrrStageInputs;

/* How a model is drawn in one of its states. */
typedef struct
{
  const char *name;  /* of the state, as files and scripts know it; "" without one */
  const char *label; /* "" for none */
  guint mesh;        /* in the stage's meshes, or ORR_NONE for automatic */
  OrrColor color;    /* 0 for automatic */
  gboolean hidden;
} OrrLook;

typedef struct
{
  OrrGrid grid;
  const OrrCellPort *port; /* or NULL */
  guint element;
  OrrColormap *colormap;
  GArray *background; /* OrrValue */
  gboolean hide_background;
} OrrCells;

/* A model of the document, placed in the world. */
typedef struct
{
  const OrrNode *node;
  guint32 parent;
  guint depth;
  guint32 model;   /* in the trace, or ORR_NONE */
  gboolean hidden; /* by itself or by an ancestor */
  gboolean is_platform;
  OrrPose pose;
  OrrBox body;               /* in its own frame, without its children */
  const OrrMachine *machine; /* or NULL */
  GArray *looks;             /* OrrLook: one for each state, and at least one */
  GArray *channels;          /* guint32: its own inputs, outputs and state */
  OrrCells *cells;           /* or NULL */
} OrrActor;

/* A port at the edge of a platform, where messages come from or go to the outside. */
typedef struct
{
  guint32 actor;
  guint32 port;
  OrrVec position;
} OrrTerminal;

/* The route from a message's true sender to one of its true receivers: a cubic Bézier curve. */
typedef struct
{
  guint32 from, to; /* actors */
  OrrVec points[4];
} OrrWire;

/* The point at @t, from 0 to 1. */
OrrVec orr_wire_follow (const OrrWire *self, double t);

/* All of the scene that does not depend on the playhead. */
typedef struct
{
  OrrStageInputs in;
  GArray *actors;        /* parents first */
  guint32 *model_actors; /* for each model of the trace, its actor or ORR_NONE */
  OrrIdMap node_actors;
  GPtrArray *meshes; /* the primitives, then those from files */
  GArray *terminals;
  GArray *wires;
  GArray **port_wires; /* for each port of the topology, the wires (guint32) that start there, or NULL */
  GHashTable *colormaps;
  GPtrArray *legends;
  double travel;
  gboolean show_wires, show_labels;
} OrrStage;

OrrStage *orr_stage_new (const OrrStageInputs *inputs);
void orr_stage_free (OrrStage *self);

/* The actor of a model, or of the model that holds a state, a rule or an animation. ORR_NONE for others. */
guint32 orr_stage_find_actor (const OrrStage *self, const OrrNode *node);

/* The corners (OrrVec) of @actor and what it holds, or of everything for ORR_NONE. */
GArray *orr_stage_list_corners (const OrrStage *self, guint32 actor);

/* The frame that @actor's position is given in. */
OrrPose orr_stage_get_parent_frame (const OrrStage *self, const OrrActor *actor);

/* The colour of @look on @actor, automatic or not. */
OrrColor orr_stage_get_color (const OrrStage *self, const OrrActor *actor, const OrrLook *look);

/* The same, or 0 for a look that has no one colour. */
OrrColor orr_stage_get_swatch (const OrrStage *self, const OrrActor *actor, const OrrLook *look);

/* The look of one of its states, or NULL. */
const OrrLook *orr_actor_find_look (const OrrActor *self, OrrId state);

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

/* The name of the state of @look, for people. */
const char *orr_actor_name_look (const OrrActor *self, const OrrLook *look);

/* The middle of the top of its body, in the world. */
OrrVec orr_actor_get_top (const OrrActor *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrStage, orr_stage_free)
