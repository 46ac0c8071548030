#include "base/orr-array.h"
#include "scene/orr-stage-private.h"

#include <glib/gi18n-lib.h>

static void
actor_clear (gpointer data)
{
  OrrActor *actor = data;

  g_array_unref (actor->looks);
  g_array_unref (actor->channels);
  if (actor->cells)
    g_array_unref (actor->cells->background);
  g_free (actor->cells);
}

static guint
choose_mesh (OrrStage *self, const OrrNode *node)
{
  static const guint primitives[] = { ORR_NONE, ORR_MESH_BOX, ORR_MESH_SPHERE, ORR_MESH_CYLINDER,
                                      ORR_MESH_CONE };
  OrrShape shape = (OrrShape) orr_node_get (node, "shape")->integer;
  OrrMesh *mesh = shape == ORR_SHAPE_MESH
                      ? g_hash_table_lookup (self->in.meshes, orr_node_get (node, "mesh")->text)
                      : NULL;
  guint index;

  if (!mesh)
    return shape == ORR_SHAPE_MESH ? ORR_NONE : primitives[shape];
  if (g_ptr_array_find (self->meshes, mesh, &index))
    return index;
  g_ptr_array_add (self->meshes, orr_mesh_ref (mesh));
  return self->meshes->len - 1;
}

/* What @node leaves automatic comes from @base. */
static OrrLook
read_look (OrrStage *self, const OrrNode *node, OrrLook base)
{
  guint mesh = choose_mesh (self, node);
  OrrColor color = (OrrColor) orr_node_get (node, "color")->integer;

  base.mesh = mesh != ORR_NONE ? mesh : base.mesh;
  base.color = color ? color : base.color;
  return base;
}

static void
add_looks (OrrStage *self, OrrActor *actor)
{
  OrrLook base = { .name = "", .label = "", .mesh = ORR_NONE };

  if (actor->node->type == &orr_model_type)
    base = read_look (self, actor->node, base);
  for (guint i = 0; actor->machine && i < actor->machine->states->len; i++)
    {
      const OrrNode *state =
          orr_document_lookup (self->in.document, g_array_index (actor->machine->states, OrrId, i));
      OrrLook look = read_look (self, state, base);

      look.name = orr_node_get (state, "name")->text;
      look.label = *orr_node_get (state, "label")->text || actor->cells ? orr_node_get (state, "label")->text
                                                                        : look.name;
      look.hidden = (gboolean) orr_node_get (state, "hidden")->integer;
      g_array_append_val (actor->looks, look);
    }
  if (actor->machine && actor->machine->automatic)
    {
      OrrLook looks[] = { base, base };

      looks[ORR_STATE_PASSIVE].name = N_("passive");
      looks[ORR_STATE_ACTIVE].name = N_("active");
      looks[ORR_STATE_ACTIVE].color =
          base.color ? orr_color_mix (base.color, ORR_RGB (0xffffff), 0.35) : self->in.theme->active;
      g_array_append_vals (actor->looks, looks, G_N_ELEMENTS (looks));
    }
  if (actor->looks->len == 0)
    g_array_append_val (actor->looks, base);
}

static OrrPose
read_pose (const OrrNode *node)
{
  return (OrrPose){ orr_vec_load (orr_node_get (node, "position")->vector),
                    orr_quat_from_degrees (orr_vec_load (orr_node_get (node, "rotation")->vector)) };
}

OrrPose
orr_stage_get_parent_frame (const OrrStage *self, const OrrActor *actor)
{
  if (actor->parent == ORR_NONE)
    return ORR_POSE_IDENTITY;
  return orr_pose_compose (orr_stage_get_actor (self, actor->parent)->pose,
                           (OrrPose){ { 0, 0, ORR_PLATFORM_HEIGHT }, ORR_QUAT_IDENTITY });
}

static void
add_actor (OrrStage *self, const OrrNode *node)
{
  OrrVec size = orr_vec_load (orr_node_get (node, "size")->vector);
  OrrActor actor = {
    .node = node,
    .parent = orr_id_map_lookup (&self->node_actors, node->parent->id),
    .model = orr_visual_get_model (self->in.visual, node->id),
    .hidden = (gboolean) orr_node_get (node, "hidden")->integer,
    .body = { { -size.x / 2, -size.y / 2, 0 }, { size.x / 2, size.y / 2, size.z } },
    .machine = orr_visual_get_machine (self->in.visual, node->id),
    .looks = orr_array_new (sizeof (OrrLook), NULL),
    .channels = orr_array_new (sizeof (guint32), NULL),
  };

  actor.pose = orr_pose_compose (orr_stage_get_parent_frame (self, &actor), read_pose (node));
  if (actor.parent != ORR_NONE)
    {
      OrrActor *parent = orr_stage_get_actor (self, actor.parent);

      parent->is_platform = TRUE;
      actor.hidden |= parent->hidden;
      actor.depth = parent->depth + 1;
    }
  if (actor.model != ORR_NONE && node->type == &orr_cell_space_type)
    {
      actor.cells = g_new0 (OrrCells, 1);
      actor.cells->grid = orr_grid_make (node, orr_trace_get_model (self->in.trace, actor.model)->space);
      actor.cells->background = orr_array_new (sizeof (OrrValue), NULL);
      actor.body = actor.cells->grid.bounds;
    }
  add_looks (self, &actor);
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
        orr_box_add_box (&contents[actor->parent], read_pose (actor->node), actor->body);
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
  for (guint i = 0; i < self->in.topology->ports->len; i++)
    g_clear_pointer (&self->port_wires[i], g_array_unref);
  g_free (self->port_wires);
  g_array_unref (self->actors);
  g_free (self->model_actors);
  orr_id_map_clear (&self->node_actors);
  g_ptr_array_unref (self->meshes);
  g_array_unref (self->terminals);
  g_array_unref (self->wires);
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

OrrColor
orr_stage_get_color (const OrrStage *self, const OrrActor *actor, const OrrLook *look)
{
  return look->color          ? look->color
         : actor->is_platform ? self->in.theme->platforms[actor->depth % 2]
                              : self->in.theme->model;
}

OrrColor
orr_stage_get_swatch (const OrrStage *self, const OrrActor *actor, const OrrLook *look)
{
  return look->hidden || (actor->cells && !look->color) ? 0 : orr_stage_get_color (self, actor, look);
}

const OrrLook *
orr_actor_find_look (const OrrActor *self, OrrId state)
{
  for (guint i = 0; self->machine && i < self->machine->states->len; i++)
    if (g_array_index (self->machine->states, OrrId, i) == state)
      return orr_actor_get_look (self, i);
  return NULL;
}

const char *
orr_actor_name_look (const OrrActor *self, const OrrLook *look)
{
  return self->machine && self->machine->automatic ? _(look->name) : look->name;
}

OrrVec
orr_actor_get_top (const OrrActor *self)
{
  OrrVec top = orr_box_get_center (self->body);

  top.z = self->body.max.z;
  return orr_pose_apply (self->pose, top);
}
