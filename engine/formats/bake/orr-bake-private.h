#pragma once

#include "formats/bake/orr-bake-pen.h"
#include "formats/bake/orr-bake-pool.h"
#include "scene/orr-drawing.h"

/* The shapes and labels of one life of a model, or of a cable. */
typedef struct
{
  guint32 node;      /* that holds them */
  GHashTable *slots; /* NULL until there is one */
  guint64 version;   /* of the drawing that they show */
  OrrRow row;        /* at which it was drawn */

  /* Of a large cell space. */
  guint32 picture; /* a mesh, or ORR_NONE */
  guint64 revision;
  double picture_due; /* when there is room for another */
} OrrBakeOutfit;

/* A bake in the making. It takes one look after another at a frame, and never goes back past the last. */
typedef struct
{
  OrrBake *bake;
  const OrrBakeOptions *options;
  const OrrStage *stage;
  OrrFrame *frame;

  guint64 look;      /* counts them, from 1 */
  double since, now; /* the seconds of the last and of this one */
  guint64 work;      /* about how many things this one has handled */

  struct _OrrBakeCast *cast;
  OrrIdMap meshes, texts; /* by their content */
} OrrBaker;

/* Models: orr-bake-models.c. */
void orr_baker_open_cast (OrrBaker *self);
void orr_baker_close_cast (OrrBaker *self);
/* Follows what moves from the last look, at @from, up to the next. It leaves the frame anywhere. */
void orr_baker_follow_models (OrrBaker *self, OrrPlayhead from, OrrPlayhead to);
void orr_baker_look_at_models (OrrBaker *self);

/* What they and the cables draw: orr-bake-outfits.c. @pose is that of the outfit's node in the world. These
 * return FALSE if it will never change. */
OrrBakeOutfit orr_bake_outfit_make (guint32 node);
void orr_bake_outfit_finish (OrrBakeOutfit *self);
gboolean orr_baker_dress_model (OrrBaker *self, OrrBakeOutfit *outfit, guint32 actor, OrrPose pose);
void orr_baker_dress_cable (OrrBaker *self, OrrBakeOutfit *outfit, guint32 cable);

/* Indices of meshes, which are added when first needed: orr-bake-meshes.c. */
guint32 orr_baker_find_mesh (OrrBaker *self, const OrrPiece *piece);
/* One mesh of many pieces, with its origin at the first. */
guint32 orr_baker_join_pieces (OrrBaker *self, const OrrPiece *pieces, guint n_pieces);
/* In the frame of the space, without the cells whose forms have any of @omitted. ORR_NONE if it is empty. */
guint32 orr_baker_find_picture (OrrBaker *self, guint32 actor, guint omitted);
void orr_bake_mesh_clear (OrrBakeMesh *self);

static inline OrrBakeNode
orr_bake_node_make (OrrBakeKind kind, guint32 parent, guint32 actor, OrrPose pose)
{
  return (OrrBakeNode){ kind,
                        parent,
                        ORR_NONE,
                        ORR_NONE,
                        actor,
                        .pose = pose,
                        .scale = { 1, 1, 1 },
                        .visible = TRUE,
                        .content = ORR_NONE };
}

/* The frame that the roots stand in. */
static inline OrrPose
orr_baker_get_ground (const OrrBaker *self)
{
  return (OrrPose){ self->bake->origin, ORR_QUAT_IDENTITY };
}

static inline const char *
orr_baker_keep_text (OrrBaker *self, const char *text)
{
  return orr_bake_pool_keep_text (self->bake->pool, text);
}
