#include "scene/orr-cell-picking.h"
#include "scene/orr-frame-private.h"
#include "scene/orr-scout.h"

static OrrBox
get_local_box (const OrrInstance *instance)
{
  /* Cells have no gaps between them. */
  OrrVec size = { fabsf (instance->size[0]), fabsf (instance->size[1]), fabsf (instance->size[2]) };
  OrrVec half = orr_vec_scale (size, instance->cell != ORR_NONE ? 0.55 : 0.5);

  return (OrrBox){ orr_vec_scale (half, -1), half };
}

void
orr_frame_prepare_picking (const OrrFrame *self)
{
  for (OrrDrawnKind kind = 0; kind < ORR_N_DRAWN_KINDS; kind++)
    orr_bounds_refit (orr_scout_get_bounds (self->scout, kind));
}

typedef struct
{
  const OrrFrame *frame;
  OrrRay ray;
  OrrActorFilter filter;
  gconstpointer data;
  double nearest;
  OrrHit hit;
} Search;

static double
keep_from_zero (double side)
{
  return copysign (MAX (fabs (side), 1e-9), side);
}

static OrrVec
divide (OrrVec a, OrrVec b)
{
  return (OrrVec){ a.x / keep_from_zero (b.x), a.y / keep_from_zero (b.y), a.z / keep_from_zero (b.z) };
}

/* Of two that are as near, the same must win in whatever order they are tried. */
static void
offer (Search *self, guint32 actor, guint32 cell, double distance)
{
  if (distance < self->nearest || (distance == self->nearest && !isinf (distance) && actor < self->hit.actor))
    {
      self->nearest = distance;
      self->hit = (OrrHit){ actor, cell, orr_vec_madd (self->ray.origin, self->ray.direction, distance) };
    }
}

static void
try_instance (Search *self, guint mesh, const OrrInstance *instance)
{
  OrrBox box = get_local_box (instance);
  OrrVec miss = orr_vec_cross (orr_vec_sub (instance->position, self->ray.origin), self->ray.direction);
  OrrPose back;
  OrrRay local;
  double distance;

  if (orr_vec_dot (miss, miss) > orr_vec_dot (box.max, box.max) || instance->actor == ORR_NONE ||
      (self->filter && !self->filter (orr_stage_get_actor (self->frame->stage, instance->actor), self->data)))
    return;
  back = orr_pose_invert (orr_instance_get_pose (instance));
  local = (OrrRay){ orr_pose_apply (back, self->ray.origin),
                    orr_quat_apply (back.rotation, self->ray.direction) };
  distance = orr_ray_hit_box (local, box);
  if (distance <= self->nearest && !isinf (distance) && mesh >= ORR_MESH_SPHERE &&
      mesh != ORR_MESH_PLACEHOLDER && instance->cell == ORR_NONE)
    distance = orr_mesh_hit (self->frame->stage->meshes->pdata[mesh],
                             (OrrRay){ divide (local.origin, orr_instance_get_size (instance)),
                                       divide (local.direction, orr_instance_get_size (instance)) });
  offer (self, instance->actor, instance->cell, distance);
}

static void
try_drawing (Search *self, const OrrDrawing *drawing)
{
  for (guint i = 0; i < drawing->n_pieces; i++)
    try_instance (self, drawing->pieces[i].mesh, &drawing->pieces[i].instance);
}

static void
try_actor (guint32 index, gpointer data)
{
  Search *self = data;
  const OrrActor *actor = orr_stage_get_actor (self->frame->stage, index);

  if (actor->hidden || (self->filter && !self->filter (actor, self->data)))
    return;
  if (actor->cells)
    {
      guint32 cell;
      double distance = orr_frame_cast_cells (self->frame, index, self->ray, &cell);

      offer (self, index, cell, distance);
    }
  try_drawing (self, orr_frame_get_drawing (self->frame, ORR_DRAWN_ACTOR, index));
}

static double
try_host (guint32 actor, gpointer data)
{
  Search *self = data;

  try_actor (actor, self);
  orr_scout_visit_guests (self->frame->scout, actor, try_actor, self);
  return self->nearest;
}

/* It has no width. */
static OrrFrustum
make_frustum (OrrRay ray)
{
  OrrVec ahead = orr_vec_normalize (ray.direction);
  OrrVec side = orr_vec_normalize (
      orr_vec_cross (ahead, fabs (ahead.z) < 0.5 ? (OrrVec){ 0, 0, 1 } : (OrrVec){ 1, 0, 0 }));
  OrrVec up = orr_vec_cross (side, ahead);

  return (OrrFrustum){ ray.origin, 5, { side, orr_vec_scale (side, -1), up, orr_vec_scale (up, -1), ahead } };
}

static double
try_cable (guint32 cable, gpointer data)
{
  Search *self = data;

  if (cable < self->frame->stage->terminals->len)
    try_drawing (self, orr_frame_get_drawing (self->frame, ORR_DRAWN_CABLE, cable));
  return self->nearest;
}

OrrHit
orr_frame_cast_among (const OrrFrame *self, OrrRay ray, OrrActorFilter filter, gconstpointer data)
{
  Search search = { self, ray, filter, data, INFINITY, { .actor = ORR_NONE, .cell = ORR_NONE } };
  OrrFrustum line = make_frustum (ray);

  orr_bounds_cast (orr_scout_get_bounds (self->scout, ORR_DRAWN_ACTOR), ray, try_host, &search);
  orr_scout_visit_rovers (self->scout, &line, &(OrrCatch){ 0 }, try_actor, &search);
  orr_scout_visit_loose (self->scout, try_actor, &search);
  orr_bounds_cast (orr_scout_get_bounds (self->scout, ORR_DRAWN_CABLE), ray, try_cable, &search);
  return search.hit;
}

static gboolean
is_unlocked (const OrrActor *actor, gconstpointer unused)
{
  return !actor->locked;
}

OrrHit
orr_frame_pick (const OrrFrame *self, OrrRay ray)
{
  return orr_frame_cast_among (self, ray, is_unlocked, NULL);
}

OrrHit
orr_frame_cast (const OrrFrame *self, OrrRay ray)
{
  return orr_frame_cast_among (self, ray, NULL, NULL);
}
