#include "base/orr-array.h"
#include "scene/orr-stage-private.h"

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

static GPtrArray *
list_channels (const OrrTrace *trace)
{
  GPtrArray *channels = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  while (channels->len < trace->models->len)
    g_ptr_array_add (channels, orr_array_new (sizeof (guint32), NULL));
  for (guint32 i = 0; i < trace->channels->len; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, i);

      if (!channel->on_cell && !channel->bookkeeping)
        g_array_append_val (channels->pdata[channel->model], i);
    }
  return channels;
}

static struct _OrrStaging *
staging_new (const OrrTrace *trace)
{
  struct _OrrStaging *self = g_new0 (struct _OrrStaging, 1);

  self->tasks = orr_stage_new_tasks ();
  self->touched = orr_array_new (sizeof (guint32), NULL);
  self->listed = orr_array_new (sizeof (guint32), NULL);
  self->recast = orr_array_new (sizeof (guint32), NULL);
  self->needs_wires = self->needs_cells = TRUE;
  self->channels = list_channels (trace);
  self->none = orr_array_new (sizeof (guint32), NULL);
  return self;
}

static void
staging_free (struct _OrrStaging *self)
{
  g_array_unref (self->tasks);
  g_array_unref (self->touched);
  g_array_unref (self->listed);
  g_array_unref (self->recast);
  g_ptr_array_unref (self->channels);
  g_array_unref (self->none);
  g_free (self);
}

OrrStage *
orr_stage_new (const OrrStageInputs *inputs)
{
  OrrStage *self = g_new0 (OrrStage, 1);
  const OrrNode *root = orr_document_get_root (inputs->document);

  self->in = *inputs;
  self->actors =
      g_array_sized_new (FALSE, FALSE, sizeof (OrrActor), orr_document_count_nodes (inputs->document));
  g_array_set_clear_func (self->actors, (GDestroyNotify) orr_actor_clear);
  self->cast = orr_array_new (sizeof (guint32), NULL);
  self->spaces = orr_array_new (sizeof (guint32), NULL);
  self->staging = staging_new (inputs->trace);
  self->model_actors = g_new (guint32, inputs->trace->models->len);
  for (guint i = 0; i < inputs->trace->models->len; i++)
    self->model_actors[i] = ORR_NONE;
  orr_id_map_init (&self->node_actors);
  self->meshes = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_mesh_unref);
  g_ptr_array_set_size (self->meshes, ORR_N_PRIMITIVES);
  for (guint i = 0; i < ORR_N_PRIMITIVES; i++)
    self->meshes->pdata[i] = orr_mesh_new_primitive (i);

  read_playback (self, root);
  for (guint i = 0; i < orr_node_count_children (root); i++)
    if (orr_node_is_model (orr_node_get_child (root, i)))
      orr_stage_renew (self, orr_node_get_child (root, i), TRUE);
  orr_stage_finish (self);
  return self;
}

void
orr_stage_free (OrrStage *self)
{
  orr_stage_clear_wires (self);
  g_array_unref (self->actors);
  g_array_unref (self->cast);
  g_array_unref (self->spaces);
  staging_free (self->staging);
  g_free (self->model_actors);
  orr_id_map_clear (&self->node_actors);
  g_ptr_array_unref (self->meshes);
  g_hash_table_unref (self->colormaps);
  g_ptr_array_unref (self->legends);
  g_free (self);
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

guint32
orr_stage_find_actor (const OrrStage *self, const OrrNode *node)
{
  const OrrNode *model = orr_node_get_model (node);
  guint32 index = model ? orr_id_map_lookup (&self->node_actors, model->id) : ORR_NONE;

  return index != ORR_NONE && orr_stage_get_actor (self, index)->node ? index : ORR_NONE;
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

static void
add_corners (GArray *corners, OrrPose pose, OrrBox box)
{
  for (guint i = 0; i < 8 && !orr_box_is_empty (box); i++)
    {
      OrrVec point = orr_pose_apply (pose, orr_box_get_corner (box, i));

      g_array_append_val (corners, point);
    }
}

/* With what it holds, in its own frame. */
static OrrBox
measure_whole (const OrrActor *actor)
{
  OrrBox box = actor->body;
  OrrPose floor = { { 0, 0, actor->is_platform ? ORR_PLATFORM_HEIGHT : 0 }, ORR_QUAT_IDENTITY };

  if (actor->contents)
    orr_box_add_box (&box, floor, orr_box_tree_get_bounds (actor->contents));
  return box;
}

static OrrBox
measure_all (const OrrStage *self)
{
  OrrBox box = ORR_BOX_EMPTY;

  for (guint32 i = 0; i < self->actors->len; i++)
    {
      const OrrActor *actor = orr_stage_get_actor (self, i);

      if (actor->parent == ORR_NONE && !actor->hidden)
        orr_box_add_box (&box, actor->pose, measure_whole (actor));
    }
  return box;
}

GArray *
orr_stage_list_corners (const OrrStage *self, guint32 actor)
{
  GArray *corners = orr_array_new (sizeof (OrrVec), NULL);

  if (self->actors->len < ORR_STAGE_CROWD)
    {
      for (guint32 i = orr_stage_walk (self, ORR_NONE, actor); i != ORR_NONE;
           i = orr_stage_walk (self, i, actor))
        if (!orr_stage_get_actor (self, i)->hidden || i == actor)
          add_corners (corners, orr_stage_get_actor (self, i)->pose, orr_stage_get_actor (self, i)->body);
    }
  else if (actor == ORR_NONE)
    add_corners (corners, ORR_POSE_IDENTITY, measure_all (self));
  else
    add_corners (corners, orr_stage_get_actor (self, actor)->pose,
                 measure_whole (orr_stage_get_actor (self, actor)));
  return corners;
}

OrrVec
orr_actor_get_top (const OrrActor *self)
{
  OrrVec top = orr_box_get_center (self->body);

  top.z = self->body.max.z;
  return orr_pose_apply (self->pose, top);
}
