#pragma once

#include "geometry/orr-mesh.h"
#include "model/orr-recipe.h"

typedef struct _OrrStage OrrStage;
typedef struct _OrrActor OrrActor;

/* The files that a document refers to. */
typedef struct
{
  GHashTable *palettes; /* a GArray of OrrColorRange for each path */
  GHashTable *meshes;   /* an OrrMesh, or NULL, for each OrrRecipe */
} OrrAssetTables;

/* How a model is drawn in one of its states. */
typedef struct
{
  const OrrNode *node; /* the state, or else the model; NULL for a cell space without states */
  const char *name;    /* of the state, as files and scripts know it; "" without one */
  const char *label;   /* "" for none */
  guint mesh;          /* in the stage's meshes, or ORR_NONE for automatic */
  OrrColor color;      /* 0 for automatic */
  gboolean hidden;
  gboolean is_bare;    /* a group, which has no solid of its own */
  gboolean is_scenery; /* it casts no shadow, and has a label only when it has something to say */
  gboolean is_painted; /* its mesh has colours of its own */
  guint mirrored;      /* a bit for each axis, from X, along which the size is negative */
  double opacity;
} OrrLook;

/* NULL unless @node has a shape that is made from files, and they are read. */
OrrMesh *orr_stage_find_mesh (const OrrStage *self, const OrrNode *node);

/* The index in the stage’s meshes of the shape of @node, or ORR_NONE for automatic. */
guint orr_stage_choose_mesh (OrrStage *self, const OrrNode *node);

/* The look that @node, which has the rows of one, gives. What it leaves automatic comes from @base. */
OrrLook orr_stage_read_look (OrrStage *self, const OrrNode *node, OrrLook base);

/* The box of a model’s own shape. A sheet is thin, and a picture’s width decides its other side. */
OrrBox orr_stage_measure (const OrrStage *self, const OrrNode *node);
void orr_stage_add_looks (OrrStage *self, OrrActor *actor);

/* The colour of @look on @actor, automatic or not, with its opacity as alpha. */
OrrColor orr_stage_get_color (const OrrStage *self, const OrrActor *actor, const OrrLook *look);

/* The same, or 0 for a look that has no one colour. */
OrrColor orr_stage_get_swatch (const OrrStage *self, const OrrActor *actor, const OrrLook *look);

/* What tells a state from its fellows in a chart, or 0 for one that should not stand out. A run's states are
 * often drawn for their behaviour alone, and get a colour here even if they look alike in the scene. */
OrrColor orr_stage_get_chart_color (const OrrStage *self, const OrrActor *actor, const OrrLook *look);

/* The look of one of its states, or NULL. */
const OrrLook *orr_actor_find_look (const OrrActor *self, OrrId state);

/* The name of the state of @look, for people. */
const char *orr_actor_name_look (const OrrActor *self, const OrrLook *look);
