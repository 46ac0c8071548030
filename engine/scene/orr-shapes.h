#pragma once

#include "collide/orr-solid.h"
#include "model/orr-colliders.h"
#include "scene/orr-frame.h"
#include "scene/orr-nursery.h"

/* The actors of a stage as solids, to collide and to measure. Where a call takes a nursery, a mesh whose tree
 * is being built has no solid yet; with NULL, it waits for the tree. */

/* Who on a stage takes part in collisions. */
typedef struct _OrrStageColliders
{
  GArray *actors; /* guint32: those whose own shape does, hidden or not */
  GArray *unseen; /* guint32: those of them that are not always drawn as they collide */
  double most_clearance;
  guint64 serial; /* no two are given the same */

  /* Private. */
  OrrColliders *colliders;  /* NULL if nothing collides */
  GArray *numbers, *owners; /* from actors to colliders, and back */
} OrrStageColliders;

/* It is worked out when first wanted, and borrowed until the stage changes. */
const OrrStageColliders *orr_stage_get_colliders (const OrrStage *self);
/* Takes note of a change, or for NULL of any. */
void orr_stage_doubt_colliders (OrrStage *self, const OrrChange *change);

/* NULL unless the actor's own shape takes part. */
const OrrColliderRules *orr_stage_get_collider_rules (const OrrStage *self, guint32 actor);
/* The actor of the body that such a one is a part of: see OrrCollider. */
guint32 orr_stage_get_collider_body (const OrrStage *self, guint32 actor);

/* Whether contact between two such counts, with the parents that they have at the playhead. */
OrrPairing orr_frame_pair (const OrrFrame *self, guint32 a, guint32 b);

/* Whether the run raised an alarm when the two last met. */
gboolean orr_frame_has_struck (const OrrFrame *self, guint32 a, guint32 b);

/* Whether two that touch came to count only by a part being let go or handed over, and the run has raised no
 * alarm for either since. */
gboolean orr_frame_is_letting_go (const OrrFrame *self, guint32 a, guint32 b);

/* The solid with which it collides. FALSE if it takes no part, or does not exist at the playhead. */
gboolean orr_frame_get_collider_solid (const OrrFrame *self, guint32 actor, OrrNursery *nursery,
                                       OrrSolid *solid);

typedef struct
{
  guint32 actor;
  OrrSolid solid;
} OrrPlacedShape;

/* The shapes (OrrPlacedShape) that are drawn of @actor and what it carries, or of everything for ORR_NONE. It
 * leaves out the sensors that it holds, and @spared, which may be ORR_NONE, with what that carries. */
GArray *orr_frame_list_shapes (const OrrFrame *self, guint32 actor, guint32 spared, OrrNursery *nursery);

/* The tree of the triangles that @solid is drawn with, which a convex one does not collide by. */
OrrDopTree *orr_stage_dup_tree (const OrrStage *self, const OrrSolid *solid);
