#include "scene/orr-stage.h"
#include "base/orr-array.h"

static void
actor_clear (gpointer data)
{
  OrrActor *actor = data;

  g_array_unref (actor->looks);
  g_array_unref (actor->channels);
  g_clear_pointer (&actor->cells, orr_cells_free);
}

OrrPose
orr_stage_get_parent_frame (const OrrStage *self, const OrrActor *actor)
{
  if (actor->parent == ORR_NONE)
    return ORR_POSE_IDENTITY;
  return orr_pose_compose (
      orr_stage_get_actor (self, actor->parent)->pose,
      (OrrPose){ { 0, 0, orr_stage_get_actor (self, actor->parent)->is_platform ? ORR_PLATFORM_HEIGHT : 0 },
                 ORR_QUAT_IDENTITY });
}

static void
add_actor (OrrStage *self, const OrrNode *node)
{
  OrrActor actor = {
    .node = node,
    .parent = orr_id_map_lookup (&self->node_actors, node->parent->id),
    .model = orr_visual_get_model (self->in.visual, node->id),
    .hidden = (gboolean) orr_node_get (node, "hidden")->integer,
    .locked = (gboolean) orr_node_get (node, "locked")->integer,
    .is_platform = orr_placement_is_platform (node),
    .body = orr_stage_measure (self, node),
    .machine = orr_visual_get_machine (self->in.visual, node->id),
    .looks = orr_array_new (sizeof (OrrLook), NULL),
    .channels = orr_array_new (sizeof (guint32), NULL),
  };

  actor.pose = orr_pose_compose (orr_stage_get_parent_frame (self, &actor), orr_placement_get_local (node));
  if (actor.parent != ORR_NONE)
    {
      OrrActor *parent = orr_stage_get_actor (self, actor.parent);

      actor.locked |= parent->locked;
      actor.hidden |= parent->hidden;
      actor.depth = parent->depth + 1;
    }
  if (actor.model != ORR_NONE && node->type == &orr_cell_space_type)
    {
      actor.cells = orr_cells_new (self, &actor);
      actor.body = actor.cells->grid.bounds;
    }
  orr_stage_add_looks (self, &actor);
  if (actor.model != ORR_NONE && self->model_actors[actor.model] == ORR_NONE)
    self->model_actors[actor.model] = self->actors->len;
  orr_id_map_insert (&self->node_actors, node->id, self->actors->len);
  g_array_append_val (self->actors, actor);
}

/* Children come after their parents, so going backward sizes each platform before the one that holds it. */
static void
size_platforms (OrrStage *self)
{
  g_autofree OrrBox *contents = g_new (OrrBox, self->actors->len);

  for (guint i = 0; i < self->actors->len; i++)
    contents[i] = ORR_BOX_EMPTY;
  for (guint i = self->actors->len; i-- > 0;)
    {
      OrrActor *actor = orr_stage_get_actor (self, i);

      if (actor->is_platform)
        {
          OrrBox room = contents[i].min.x <= contents[i].max.x ? contents[i] : (OrrBox){ 0 };
          OrrVec least = orr_vec_scale (orr_box_get_size (actor->body), 0.5);
          OrrVec middle;

          room.min = (OrrVec){ room.min.x - ORR_PLATFORM_SIDE, room.min.y - ORR_PLATFORM_FRONT, 0 };
          room.max =
              (OrrVec){ room.max.x + ORR_PLATFORM_SIDE, room.max.y + ORR_PLATFORM_BACK, ORR_PLATFORM_HEIGHT };
          middle = orr_box_get_center (room);
          least.z = 0;
          orr_box_add_point (&room, orr_vec_sub (middle, least));
          orr_box_add_point (&room, orr_vec_add (middle, least));
          actor->body = room;
        }
      if (actor->parent != ORR_NONE && !actor->hidden)
        orr_box_add_box (&contents[actor->parent], orr_placement_get_local (actor->node), actor->body);
    }
}

static void
list_channels (OrrStage *self)
{
  for (guint32 i = 0; i < self->in.trace->channels->len; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (self->in.trace, i);

      if (!channel->on_cell && !channel->bookkeeping && self->model_actors[channel->model] != ORR_NONE)
        g_array_append_val (orr_stage_get_actor (self, self->model_actors[channel->model])->channels, i);
    }
}

static void
read_playback (OrrStage *self, const OrrNode *root)
{
  g_autoptr (OrrNode) defaults = orr_node_new (&orr_playback_type, 0);
  const OrrNode *found = orr_node_find_child (root, &orr_playback_type);
  const OrrNode *playback = found ? found : defaults;

  self->travel = orr_node_get (playback, "travel")->real;
  self->show_wires = (gboolean) orr_node_get (playback, "couplings")->integer;
  self->show_labels = (gboolean) orr_node_get (playback, "labels")->integer;
}

OrrStage *
orr_stage_new (const OrrStageInputs *inputs)
{
  OrrStage *self = g_new0 (OrrStage, 1);
  const OrrNode *root = orr_document_get_root (inputs->document);

  self->in = *inputs;
  self->actors = orr_array_new (sizeof (OrrActor), actor_clear);
  self->model_actors = g_new (guint32, inputs->trace->models->len);
  for (guint i = 0; i < inputs->trace->models->len; i++)
    self->model_actors[i] = ORR_NONE;
  orr_id_map_init (&self->node_actors);
  self->meshes = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_mesh_unref);
  g_ptr_array_set_size (self->meshes, ORR_N_PRIMITIVES);
  for (guint i = 0; i < ORR_N_PRIMITIVES; i++)
    self->meshes->pdata[i] = orr_mesh_new_primitive (i);

  read_playback (self, root);
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (orr_node_is_model (node))
      add_actor (self, node);
  size_platforms (self);
  list_channels (self);
  orr_stage_route_wires (self);
  orr_stage_color_cells (self);
  return self;
}

void
orr_stage_free (OrrStage *self)
{
  orr_stage_clear_wires (self);
  g_array_unref (self->actors);
  g_free (self->model_actors);
  orr_id_map_clear (&self->node_actors);
  g_ptr_array_unref (self->meshes);
  g_hash_table_unref (self->colormaps);
  g_ptr_array_unref (self->legends);
  g_free (self);
}

guint32
orr_stage_find_actor (const OrrStage *self, const OrrNode *node)
{
  while (node && !orr_node_is_model (node))
    node = node->parent;
  return node ? orr_id_map_lookup (&self->node_actors, node->id) : ORR_NONE;
}

guint32
orr_stage_walk (const OrrStage *self, guint32 actor, guint32 root)
{
  const OrrNode *top =
      root != ORR_NONE ? orr_stage_get_actor (self, root)->node : orr_document_get_root (self->in.document);
  const OrrNode *node =
      actor != ORR_NONE ? orr_node_walk (orr_stage_get_actor (self, actor)->node, top) : top;

  while (node && !orr_node_is_model (node))
    node = orr_node_walk (node, top);
  return orr_stage_find_actor (self, node);
}

GArray *
orr_stage_list_corners (const OrrStage *self, guint32 actor)
{
  GArray *corners = orr_array_new (sizeof (OrrVec), NULL);

  for (guint i = actor == ORR_NONE ? 0 : actor; i < self->actors->len; i++)
    {
      const OrrActor *member = orr_stage_get_actor (self, i);

      if (actor != ORR_NONE && i > actor && member->depth <= orr_stage_get_actor (self, actor)->depth)
        break;
      for (guint corner = 0; corner < 8 && (!member->hidden || i == actor); corner++)
        {
          OrrVec point = orr_pose_apply (member->pose, orr_box_get_corner (member->body, corner));

          g_array_append_val (corners, point);
        }
    }
  return corners;
}

OrrVec
orr_actor_get_top (const OrrActor *self)
{
  OrrVec top = orr_box_get_center (self->body);

  top.z = self->body.max.z;
  return orr_pose_apply (self->pose, top);
}
