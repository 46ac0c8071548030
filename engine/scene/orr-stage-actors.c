#include "base/orr-array.h"
#include "scene/orr-stage-private.h"

void
orr_actor_clear (OrrActor *self)
{
  g_clear_pointer (&self->looks, g_array_unref);
  g_clear_pointer (&self->cells, orr_cells_free);
  g_clear_pointer (&self->contents, orr_box_tree_free);
}

static void
touch (OrrStage *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self, index);

  g_array_append_val (self->staging->touched, index);
  self->staging->needs_cells |= actor->cells != NULL;
  self->staging->needs_wires |=
      actor->model != ORR_NONE || (self->cabling && orr_stage_has_wires (self, index));
}

void
orr_stage_unseat (OrrStage *self, guint32 index)
{
  OrrActor *actor = orr_stage_get_actor (self, index);

  if (actor->seat != ORR_NONE)
    orr_box_tree_remove (orr_stage_get_actor (self, actor->parent)->contents, actor->seat);
  actor->seat = ORR_NONE;
}

static OrrActor
make_vacancy (const OrrStage *self)
{
  return (OrrActor){ .parent = ORR_NONE,
                     .model = ORR_NONE,
                     .hidden = TRUE,
                     .pose = ORR_POSE_IDENTITY,
                     .channels = self->staging->none,
                     .seat = ORR_NONE };
}

void
orr_stage_dismiss (OrrStage *self, guint32 index)
{
  OrrActor *actor = orr_stage_get_actor (self, index);

  touch (self, index);
  if (actor->is_listed)
    g_array_append_val (self->staging->recast, index);
  orr_stage_unseat (self, index);
  orr_actor_clear (actor);
  *actor = make_vacancy (self);
}

static guint32
claim_slot (OrrStage *self, OrrId id)
{
  guint32 index = orr_id_map_lookup (&self->node_actors, id);
  OrrActor vacancy = make_vacancy (self);

  if (index != ORR_NONE)
    return index;
  orr_id_map_insert (&self->node_actors, id, self->actors->len);
  return g_array_append_val (self->actors, vacancy)->len - 1;
}

/* A platform is never smaller than its own size. */
static OrrBox
size_platform (OrrBox own, OrrBox contents)
{
  OrrBox room = orr_box_is_empty (contents) ? (OrrBox){ 0 } : contents;
  OrrVec least = orr_vec_scale (orr_box_get_size (own), 0.5);
  OrrVec middle;

  room.min = (OrrVec){ room.min.x - ORR_PLATFORM_SIDE, room.min.y - ORR_PLATFORM_FRONT, 0 };
  room.max = (OrrVec){ room.max.x + ORR_PLATFORM_SIDE, room.max.y + ORR_PLATFORM_BACK, ORR_PLATFORM_HEIGHT };
  middle = orr_box_get_center (room);
  least.z = 0;
  return orr_box_unite (room, (OrrBox){ orr_vec_sub (middle, least), orr_vec_add (middle, least) });
}

/* Sizes its body to what it holds, and tells its parent how much room it takes. */
static void
fit (OrrStage *self, guint32 index)
{
  OrrActor *actor = orr_stage_get_actor (self, index);
  OrrBox contents = actor->contents ? orr_box_tree_get_bounds (actor->contents) : ORR_BOX_EMPTY;
  OrrBox footprint = ORR_BOX_EMPTY;
  OrrActor *parent;

  actor->body = actor->cells ? actor->cells->grid.bounds : orr_stage_measure (self, actor->node);
  if (actor->is_platform)
    actor->body = size_platform (actor->body, contents);
  else if (!orr_box_is_empty (contents) && orr_node_get (actor->node, "shape")->integer == ORR_SHAPE_NONE)
    actor->body = contents;
  if (actor->parent == ORR_NONE)
    return;

  parent = orr_stage_get_actor (self, actor->parent);
  if (!parent->contents)
    parent->contents = orr_box_tree_new (orr_node_count_children (parent->node));
  if (actor->seat == ORR_NONE)
    actor->seat = orr_box_tree_add (parent->contents, index);
  if (!actor->hidden)
    orr_box_add_box (&footprint, orr_placement_get_local (actor->node),
                     orr_box_unite (actor->body, contents));
  orr_box_tree_set (parent->contents, actor->seat, footprint);
}

void
orr_stage_refit (OrrStage *self, guint32 index)
{
  for (; index != ORR_NONE; index = orr_stage_get_actor (self, index)->parent)
    {
      const OrrActor *actor = orr_stage_get_actor (self, index);
      OrrBox old = actor->body;

      fit (self, index);
      if (!orr_vec_equal (old.min, actor->body.min) || !orr_vec_equal (old.max, actor->body.max))
        touch (self, index);
    }
}

static void
place (OrrStage *self, OrrActor *actor)
{
  const OrrNode *node = actor->node;
  const OrrActor *parent;

  actor->parent = orr_stage_find_actor (self, node->parent);
  parent = actor->parent != ORR_NONE ? orr_stage_get_actor (self, actor->parent) : NULL;
  actor->depth = parent ? parent->depth + 1 : 0;
  actor->hidden = orr_node_get (node, "hidden")->integer || (parent && parent->hidden);
  actor->locked = orr_node_get (node, "locked")->integer || (parent && parent->locked);
  actor->is_platform = orr_placement_is_platform (node);
  actor->pose = orr_pose_compose (orr_stage_get_parent_frame (self, actor), orr_placement_get_local (node));
}

static void
dress (OrrStage *self, OrrActor *actor)
{
  actor->model = orr_visual_get_model (self->in.visual, actor->node->id);
  actor->machine = orr_visual_get_machine (self->in.visual, actor->node->id);
  actor->is_carried = (actor->machine && actor->machine->carries) ||
                      (actor->parent != ORR_NONE && orr_stage_get_actor (self, actor->parent)->is_carried);
  actor->channels =
      actor->model != ORR_NONE ? self->staging->channels->pdata[actor->model] : self->staging->none;
  g_clear_pointer (&actor->cells, orr_cells_free);
  if (actor->node->type == &orr_cell_space_type)
    actor->cells = orr_cells_new (self, actor);
  actor->looks = actor->looks ? g_array_set_size (actor->looks, 0) : orr_array_new (sizeof (OrrLook), NULL);
  orr_stage_add_looks (self, actor);
}

static gboolean
affects_children (const OrrActor *old, const OrrActor *actor)
{
  const OrrQuat *a = &old->pose.rotation, *b = &actor->pose.rotation;

  return old->is_carried || actor->is_carried || old->depth != actor->depth || old->hidden != actor->hidden ||
         old->locked != actor->locked || old->is_platform != actor->is_platform ||
         !orr_vec_equal (old->pose.position, actor->pose.position) || a->x != b->x || a->y != b->y ||
         a->z != b->z || a->w != b->w;
}

void
orr_stage_renew (OrrStage *self, const OrrNode *node, gboolean all)
{
  guint32 index = claim_slot (self, node->id);
  OrrActor *actor = orr_stage_get_actor (self, index);
  OrrActor old = *actor;

  self->staging->needs_wires |= old.model != ORR_NONE;
  actor->node = node;
  actor->update = self->staging->update;
  place (self, actor);
  dress (self, actor);
  touch (self, index);
  if (old.model != actor->model || (orr_actor_needs_listing (actor) && (all || !actor->is_listed)))
    g_array_append_val (self->staging->recast, index);

  if (all || !old.node || affects_children (&old, actor))
    for (guint i = 0; i < orr_node_count_children (node); i++)
      if (orr_node_is_model (orr_node_get_child (node, i)))
        orr_stage_renew (self, orr_node_get_child (node, i), all);
  fit (self, index);
}
