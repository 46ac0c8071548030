#include "base/orr-array.h"
#include "scene/orr-shapes.h"
#include "scene/orr-stage-private.h"

static void
read_playback (OrrStage *self, const OrrNode *root)
{
  g_autoptr (OrrNode) defaults = orr_node_new (&orr_playback_type, 0);
  const OrrNode *found = orr_node_find_child (root, &orr_playback_type);
  const OrrNode *playback = found ? found : defaults;

  /* A table has samples, which are no messages. */
  self->travel = self->in.levers ? 0 : orr_node_get (playback, "travel")->real;
  self->show_wires = (gboolean) orr_node_get (playback, "couplings")->integer;
  self->show_labels = (gboolean) orr_node_get (playback, "labels")->integer;
  self->show_names = (gboolean) orr_node_get (playback, "names")->integer;
}

static void
list_channel (struct _OrrStaging *staging, guint32 model, guint32 channel)
{
  if (!staging->channels->pdata[model])
    staging->channels->pdata[model] = orr_array_new (sizeof (guint32), NULL);
  g_array_append_val (staging->channels->pdata[model], channel);
}

static void
free_channels (gpointer channels)
{
  if (channels)
    g_array_unref (channels);
}

void
orr_stage_list_channels (OrrStage *self)
{
  struct _OrrStaging *staging = self->staging;
  const OrrTrace *trace = self->in.trace;

  self->model_actors = g_renew (guint32, self->model_actors, trace->models->len);
  while (staging->channels->len < trace->models->len)
    {
      self->model_actors[staging->channels->len] = ORR_NONE;
      g_ptr_array_add (staging->channels, NULL);
    }
  for (; staging->n_channels < trace->channels->len; staging->n_channels++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, staging->n_channels);

      if (!channel->on_cell && !channel->bookkeeping && channel->kind < ORR_EVENT_STEP)
        list_channel (staging, channel->model, staging->n_channels);
      if (self->model_actors[channel->model] != ORR_NONE)
        g_array_append_val (staging->grown, channel->model);
    }
}

static struct _OrrStaging *
staging_new (void)
{
  struct _OrrStaging *self = g_new0 (struct _OrrStaging, 1);

  self->tasks = orr_stage_new_tasks ();
  self->touched = orr_array_new (sizeof (guint32), NULL);
  self->listed = orr_array_new (sizeof (guint32), NULL);
  self->recast = orr_array_new (sizeof (guint32), NULL);
  self->needs_wires = self->needs_cells = TRUE;
  self->channels = g_ptr_array_new_with_free_func (free_channels);
  self->roles = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) orr_role_free);
  self->grown = orr_array_new (sizeof (guint32), NULL);
  self->range = ORR_BOX_EMPTY;
  self->ranged_until = -1;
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
  g_hash_table_unref (self->roles);
  g_array_unref (self->none);
  g_array_unref (self->grown);
  g_clear_pointer (&self->rehearsal, orr_trace_unref);
  g_free (self);
}

OrrStage *
orr_stage_new (const OrrStageInputs *inputs)
{
  OrrStage *self = g_new0 (OrrStage, 1);
  const OrrNode *root = orr_document_get_root (inputs->document);

  self->in = *inputs;
  self->roster = orr_visual_get_roster (inputs->visual);
  self->actors =
      g_array_sized_new (FALSE, FALSE, sizeof (OrrActor), orr_document_count_nodes (inputs->document));
  g_array_set_clear_func (self->actors, (GDestroyNotify) orr_actor_clear);
  self->cast = orr_array_new (sizeof (guint32), NULL);
  self->spaces = orr_array_new (sizeof (guint32), NULL);
  self->staging = staging_new ();
  orr_stage_list_channels (self);
  orr_id_map_init (&self->node_actors);
  self->meshes = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_mesh_unref);
  self->mesh_indices = g_hash_table_new (NULL, NULL);
  g_ptr_array_set_size (self->meshes, ORR_N_PRIMITIVES);
  for (guint i = 0; i < ORR_N_PRIMITIVES; i++)
    self->meshes->pdata[i] = orr_mesh_new_primitive (i);

  read_playback (self, root);
  if (self->roster)
    orr_stage_take_in_members (self);
  for (guint i = 0; !self->roster && i < orr_node_count_children (root); i++)
    if (orr_node_is_model (orr_node_get_child (root, i)))
      orr_stage_renew (self, orr_node_get_child (root, i), TRUE);
  orr_stage_finish (self);
  return self;
}

void
orr_stage_free (OrrStage *self)
{
  orr_stage_doubt_colliders (self, NULL);
  orr_stage_clear_wires (self);
  g_array_unref (self->actors);
  g_array_unref (self->cast);
  g_array_unref (self->spaces);
  staging_free (self->staging);
  g_free (self->model_actors);
  orr_id_map_clear (&self->node_actors);
  g_ptr_array_unref (self->meshes);
  g_hash_table_unref (self->mesh_indices);
  g_hash_table_unref (self->colormaps);
  g_ptr_array_unref (self->legends);
  g_free (self);
}

OrrPose
orr_stage_get_parent_frame (const OrrStage *self, const OrrActor *actor)
{
  const OrrActor *parent = actor->parent != ORR_NONE ? orr_stage_get_actor (self, actor->parent) : NULL;

  return parent ? orr_actor_get_floor (parent, parent->pose) : ORR_POSE_IDENTITY;
}

static OrrMember
get_member (const OrrStage *self, guint32 actor)
{
  return self->roster ? *orr_roster_get (self->roster, actor)
                      : orr_member_from_node (orr_stage_get_actor (self, actor)->node, ORR_NONE);
}

char *
orr_stage_dup_name (const OrrStage *self, guint32 actor)
{
  OrrMember member = get_member (self, actor);

  return orr_member_dup_name (&member);
}

OrrVec
orr_stage_get_position (const OrrStage *self, guint32 actor)
{
  OrrMember member = get_member (self, actor);

  return orr_member_get_position (&member);
}

static guint32
walk_nodes (const OrrStage *self, guint32 actor, guint32 root)
{
  const OrrNode *top =
      root != ORR_NONE ? orr_stage_get_actor (self, root)->node : orr_document_get_root (self->in.document);
  const OrrNode *node =
      actor != ORR_NONE ? orr_node_walk (orr_stage_get_actor (self, actor)->node, top) : top;

  while (node && !orr_node_is_model (node))
    node = orr_node_walk (node, top);
  return orr_stage_find_home (self, node);
}

guint32
orr_stage_walk (const OrrStage *self, guint32 actor, guint32 root)
{
  return self->roster ? orr_roster_walk (self->roster, actor, root) : walk_nodes (self, actor, root);
}

OrrVec
orr_actor_get_top (const OrrActor *self)
{
  OrrVec top = orr_box_get_center (self->body);

  top.z = self->body.max.z;
  return orr_pose_apply (self->pose, top);
}
