#include "base/orr-array.h"
#include "scene/orr-frame-private.h"

#define CURVE_BITS 21

struct _OrrPicker
{
  OrrBoxTree *tree; /* of actors; NULL until it is needed */
  GArray *leaves;   /* guint32: for each actor */
  GArray *stale;    /* guint32: actors */
  gboolean all_are_stale;
};

struct _OrrPicker *
orr_picker_new (void)
{
  struct _OrrPicker *self = g_new0 (struct _OrrPicker, 1);

  self->leaves = orr_array_new (sizeof (guint32), NULL);
  self->stale = orr_array_new (sizeof (guint32), NULL);
  return self;
}

void
orr_picker_free (struct _OrrPicker *self)
{
  g_clear_pointer (&self->tree, orr_box_tree_free);
  g_array_unref (self->leaves);
  g_array_unref (self->stale);
  g_free (self);
}

void
orr_picker_invalidate (struct _OrrPicker *self, guint32 actor)
{
  self->all_are_stale |= actor == ORR_NONE || self->stale->len >= self->leaves->len;
  if (!self->all_are_stale)
    g_array_append_val (self->stale, actor);
}

static OrrBox
get_local_box (const OrrInstance *instance)
{
  /* Cells have no gaps between them. */
  OrrVec half = orr_vec_scale (orr_instance_get_size (instance), instance->cell != ORR_NONE ? 0.55 : 0.5);

  return (OrrBox){ orr_vec_scale (half, -1), half };
}

static const OrrInstance *
get_instance (const OrrFrame *self, const OrrPiece *piece)
{
  const OrrInstance *instance =
      piece->shelf > 0 ? &g_array_index (self->batches[piece->shelf - 1], OrrInstance, piece->index) : NULL;

  return instance && instance->actor != ORR_NONE ? instance : NULL;
}

static void
measure (const OrrFrame *self, guint32 actor)
{
  OrrBox box = ORR_BOX_EMPTY;

  for (const OrrPiece *piece = orr_shelves_get_first (self->shelves, actor); piece;
       piece = orr_shelves_get_piece (self->shelves, piece->next))
    {
      const OrrInstance *instance = get_instance (self, piece);

      if (instance)
        orr_box_add_box (&box, orr_instance_get_pose (instance), get_local_box (instance));
    }
  orr_box_tree_set (self->picker->tree, g_array_index (self->picker->leaves, guint32, actor), box);
}

/* Puts two zeros after each bit of @share, a fraction. */
static guint64
spread (double share)
{
  guint64 bits = (guint64) (share * ((1 << CURVE_BITS) - 1));

  bits = (bits | bits << 32) & G_GUINT64_CONSTANT (0x1f00000000ffff);
  bits = (bits | bits << 16) & G_GUINT64_CONSTANT (0x1f0000ff0000ff);
  bits = (bits | bits << 8) & G_GUINT64_CONSTANT (0x100f00f00f00f00f);
  bits = (bits | bits << 4) & G_GUINT64_CONSTANT (0x10c30c30c30c30c3);
  return (bits | bits << 2) & G_GUINT64_CONSTANT (0x1249249249249249);
}

typedef struct
{
  guint64 place;
  guint32 actor;
} Stop;

static int
compare_stops (const void *a, const void *b)
{
  return ORR_COMPARE (((const Stop *) a)->place, ((const Stop *) b)->place);
}

/* Gives the actors their leaves along a Morton curve, so that neighbours share branches. */
static void
plant (struct _OrrPicker *self, const OrrStage *stage)
{
  guint count = stage->actors->len;
  g_autofree Stop *stops = g_new (Stop, count + 1);
  OrrBox bounds = ORR_BOX_EMPTY;
  double scale;

  for (guint32 i = 0; i < count; i++)
    orr_box_add_point (&bounds, orr_stage_get_actor (stage, i)->pose.position);
  scale = 1 / MAX (orr_vec_length (orr_box_get_size (bounds)), 1e-9);
  for (guint32 i = 0; i < count; i++)
    {
      OrrVec share =
          orr_vec_scale (orr_vec_sub (orr_stage_get_actor (stage, i)->pose.position, bounds.min), scale);

      stops[i] = (Stop){ spread (share.x) << 2 | spread (share.y) << 1 | spread (share.z), i };
    }
  qsort (stops, count, sizeof *stops, compare_stops);
  self->tree = orr_box_tree_new (count);
  g_array_set_size (self->leaves, count);
  for (guint32 i = 0; i < count; i++)
    g_array_index (self->leaves, guint32, stops[i].actor) = orr_box_tree_add (self->tree, stops[i].actor);
  self->all_are_stale = TRUE;
}

void
orr_frame_prepare_picking (const OrrFrame *self)
{
  struct _OrrPicker *picker = self->picker;

  if (!picker->tree)
    plant (picker, self->stage);
  while (picker->leaves->len < self->stage->actors->len)
    g_array_append_vals (picker->leaves, &(guint32){ orr_box_tree_add (picker->tree, picker->leaves->len) },
                         1);
  for (guint32 i = 0; i < (picker->all_are_stale ? picker->leaves : picker->stale)->len; i++)
    measure (self, picker->all_are_stale ? i : g_array_index (picker->stale, guint32, i));
  g_array_set_size (picker->stale, 0);
  picker->all_are_stale = FALSE;
  orr_box_tree_get_bounds (picker->tree);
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

static OrrVec
divide (OrrVec a, OrrVec b)
{
  return (OrrVec){ a.x / MAX (b.x, 1e-9), a.y / MAX (b.y, 1e-9), a.z / MAX (b.z, 1e-9) };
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
  if (distance < self->nearest)
    {
      self->nearest = distance;
      self->hit = (OrrHit){ instance->actor, instance->cell,
                            orr_vec_madd (self->ray.origin, self->ray.direction, distance) };
    }
}

static double
try_actor (guint32 actor, gpointer data)
{
  Search *self = data;
  const OrrShelves *shelves = self->frame->shelves;

  for (const OrrPiece *piece = orr_shelves_get_first (shelves, actor); piece;
       piece = orr_shelves_get_piece (shelves, piece->next))
    if (get_instance (self->frame, piece))
      try_instance (self, piece->shelf - 1, get_instance (self->frame, piece));
  return self->nearest;
}

OrrHit
orr_frame_cast_among (const OrrFrame *self, OrrRay ray, OrrActorFilter filter, gconstpointer data)
{
  Search search = { self, ray, filter, data, INFINITY, { .actor = ORR_NONE, .cell = ORR_NONE } };

  orr_frame_prepare_picking (self);
  orr_box_tree_cast (self->picker->tree, ray, try_actor, &search);
  for (guint mesh = 0; mesh < self->stage->meshes->len; mesh++)
    for (guint i = orr_shelves_get (self->shelves, mesh + 1)->pieces->len; i < self->batches[mesh]->len; i++)
      try_instance (&search, mesh, &g_array_index (self->batches[mesh], OrrInstance, i));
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
