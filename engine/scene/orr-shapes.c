#include "scene/orr-shapes.h"

#include "base/orr-array.h"
#include "model/orr-collider-shape.h"
#include "scene/orr-drawing.h"
#include "scene/orr-scout.h"
#include "scene/orr-stance.h"

/* @mesh is NULL for a primitive. */
static gboolean
make_solid (OrrPrimitive primitive, OrrMesh *mesh, OrrPose pose, OrrVec centre, OrrVec size,
            OrrNursery *nursery, OrrSolid *solid)
{
  if (primitive == ORR_MESH_PLACEHOLDER || (mesh && !orr_nursery_get_tree (nursery, mesh)))
    return FALSE;
  *solid = orr_solid_make (primitive, mesh, (OrrPose){ orr_pose_apply (pose, centre), pose.rotation }, size);
  return orr_box_is_bounded (orr_solid_get_box (solid));
}

static gboolean
get_drawn_solid (const OrrFrame *self, guint32 index, OrrNursery *nursery, OrrSolid *solid)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  OrrStance stance = orr_frame_get_stance (self, index);
  OrrVec size = orr_box_get_size (stance.body);
  const OrrLook *look;
  gboolean is_from_file;

  if (stance.hidden)
    return FALSE;
  look = orr_actor_get_look (actor, orr_frame_get_state (self, index));
  if (!actor->cells && (look->hidden || look->is_bare))
    return FALSE;
  is_from_file = !actor->cells && look->mesh != ORR_NONE && look->mesh >= ORR_N_PRIMITIVES;
  size = (OrrVec){ look->mirrored & 1 ? -size.x : size.x, look->mirrored & 2 ? -size.y : size.y,
                   look->mirrored & 4 ? -size.z : size.z };
  return make_solid (actor->cells || look->mesh >= ORR_N_PRIMITIVES ? ORR_MESH_BOX : look->mesh,
                     is_from_file ? self->stage->meshes->pdata[look->mesh] : NULL, stance.pose,
                     orr_box_get_center (stance.body), size, nursery, solid);
}

/* At the size that its bindings give it. */
static OrrColliderShape
read_shape (const OrrFrame *self, guint32 index, OrrColliderKind kind)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  OrrBound bound;

  if (!actor->machine || actor->machine->bindings->len == 0)
    return orr_collider_shape_read (actor->source, kind);
  bound = orr_stage_read_unbound (self->stage, index);
  orr_actor_bind (actor, self->playhead, &bound);
  return orr_collider_shape_read_sized (actor->source, kind, orr_vec_load (bound.size));
}

gboolean
orr_frame_get_collider_solid (const OrrFrame *self, guint32 index, OrrNursery *nursery, OrrSolid *solid)
{
  const OrrColliderRules *rules = orr_stage_get_collider_rules (self->stage, index);
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  const OrrTrace *trace = self->stage->in.trace;
  OrrStance stance = orr_frame_get_stance (self, index);
  OrrColliderShape shape;
  OrrMesh *mesh = NULL;

  if (!rules || !stance.exists)
    return FALSE;

  /* No simulator has a say in a log, so a model collides as its state and bindings show it. */
  if (!trace->run && trace->n_rows > 0 && actor->machine && !actor->hidden &&
      rules->kind == ORR_COLLIDER_SOLID)
    return get_drawn_solid (self, index, nursery, solid);
  shape = read_shape (self, index, rules->kind);
  if (orr_shape_needs_file (shape.shape) && !(mesh = orr_stage_find_mesh (self->stage, actor->source)))
    return FALSE;
  return make_solid (orr_collider_shape_get_primitive (&shape), mesh, stance.pose, shape.centre, shape.scale,
                     nursery, solid);
}

typedef struct
{
  const OrrFrame *frame;
  guint32 root, spared;
  OrrNursery *nursery;
  GArray *shapes;
} Lister;

static void
add_own (const Lister *self, guint32 actor)
{
  const OrrColliderRules *rules = orr_stage_get_collider_rules (self->frame->stage, actor);
  OrrPlacedShape shape = { actor };

  if (rules && rules->kind != ORR_COLLIDER_SOLID
          ? actor == self->root &&
                orr_frame_get_collider_solid (self->frame, actor, self->nursery, &shape.solid)
          : get_drawn_solid (self->frame, actor, self->nursery, &shape.solid))
    g_array_append_val (self->shapes, shape);
}

static void
add_whole (guint32 actor, gpointer data)
{
  const Lister *self = data;

  if (actor == self->spared)
    return;
  add_own (self, actor);
  orr_scout_visit_children (self->frame->scout, actor, add_whole, data);
}

GArray *
orr_frame_list_shapes (const OrrFrame *self, guint32 actor, guint32 spared, OrrNursery *nursery)
{
  Lister lister = { self, actor, spared, nursery, orr_array_new (sizeof (OrrPlacedShape), NULL) };

  for (guint32 i = ORR_NONE;
       actor == ORR_NONE && (i = orr_stage_walk (self->stage, i, ORR_NONE)) != ORR_NONE;)
    add_own (&lister, i);
  if (actor == ORR_NONE)
    return lister.shapes;
  orr_scout_get_bounds (self->scout, ORR_DRAWN_ACTOR);
  add_whole (actor, &lister);
  return lister.shapes;
}

OrrDopTree *
orr_stage_dup_tree (const OrrStage *self, const OrrSolid *solid)
{
  OrrVec size = solid->body.scale;
  g_autoptr (OrrMesh) mesh = NULL;

  if (solid->body.tree)
    return orr_dop_tree_ref ((OrrDopTree *) solid->body.tree);
  mesh = solid->primitive == ORR_MESH_CAPSULE
             ? orr_mesh_new_capsule ((OrrVec){ fabs (size.x), fabs (size.y), fabs (size.z) })
             : orr_mesh_ref (
                   self->meshes->pdata[solid->primitive == ORR_MESH_BOX ? ORR_MESH_BLOCK : solid->primitive]);
  return orr_dop_tree_ref ((OrrDopTree *) orr_mesh_get_dop_tree (mesh, NULL, NULL));
}
