#include "base/orr-array.h"
#include "scene/orr-shapes.h"
#include "scene/orr-stage-private.h"

typedef enum
{
  TASK_REFIT, /* it has gained or lost a model */
  TASK_RENEW,
  TASK_RENEW_ALL,
} TaskKind;

typedef struct
{
  OrrId model;
  TaskKind kind;
  guint depth;
} Task;

GArray *
orr_stage_new_tasks (void)
{
  return orr_array_new (sizeof (Task), NULL);
}

static void
add_task (OrrStage *self, OrrId node, TaskKind kind)
{
  const OrrNode *model = orr_node_get_model (orr_document_lookup (self->in.document, node));

  if (model)
    g_array_append_vals (self->staging->tasks, &(Task){ model->id, kind }, 1);
}

static void
begin_change (struct _OrrStaging *staging)
{
  if (staging->is_current)
    g_array_set_size (staging->touched, 0);
  staging->is_current = FALSE;
}

void
orr_stage_doubt (OrrStage *self, OrrId node)
{
  begin_change (self->staging);
  add_task (self, node, TASK_RENEW);
}

void
orr_stage_extend (OrrStage *self, const OrrStageInputs *inputs)
{
  gboolean has_new_tables =
      inputs->trace->channels != self->in.trace->channels || inputs->topology != self->in.topology;
  gboolean has_new_ports = inputs->topology->ports->len != self->in.topology->ports->len;

  gboolean has_new_values = inputs->survey != self->in.survey && self->spaces->len > 0;

  self->in = *inputs;
  if (!has_new_tables && !has_new_values)
    return;
  begin_change (self->staging);
  self->staging->needs_cells |= has_new_values;
  orr_stage_list_channels (self);
  self->staging->needs_wires |= has_new_ports;
}

static void
follow_model (OrrStage *self, const OrrChange *change)
{
  guint32 actor = orr_id_map_lookup (&self->node_actors, change->id);

  if (actor != ORR_NONE && change->kind == ORR_CHANGE_REMOVE)
    orr_stage_dismiss (self, actor);
  else if (actor != ORR_NONE && change->kind == ORR_CHANGE_MOVE)
    orr_stage_unseat (self, actor);
  add_task (self, change->old_place.parent, TASK_REFIT);
  add_task (self, change->new_place.parent, TASK_REFIT);
  add_task (self, change->id, change->kind == ORR_CHANGE_MOVE ? TASK_RENEW_ALL : TASK_RENEW);
}

gboolean
orr_stage_follow (OrrStage *self, const OrrChange *change)
{
  struct _OrrStaging *staging = self->staging;
  gboolean is_model = orr_type_is_model (change->type);

  if (change->type == &orr_playback_type || orr_roster_is_upset_by (self->roster, change))
    return FALSE;

  /* These decide which of all the shapes within it are drawn as sensors. */
  if (change->property &&
      g_strv_contains ((const char *[]){ "collides", "collider", NULL }, change->property->name))
    return FALSE;
  orr_stage_doubt_colliders (self, change);
  if (change->property && (change->property->flags & ORR_PROPERTY_DIAGRAM))
    return TRUE;
  begin_change (staging);
  g_hash_table_remove_all (staging->roles);
  staging->loner = NULL;
  staging->ranged_until = -1;
  staging->range = ORR_BOX_EMPTY;
  staging->has_new_routes |= change->type == &orr_coupling_type || change->type == &orr_port_type;
  if (is_model)
    follow_model (self, change);
  else
    {
      add_task (self, change->old_place.parent, TASK_RENEW);
      add_task (self, change->id, TASK_RENEW);
    }
  return TRUE;
}

/* Ancestors first, and of one model's tasks the one that does most. */
static int
compare_tasks (gconstpointer first, gconstpointer second)
{
  const Task *a = first;
  const Task *b = second;

  if (a->depth != b->depth)
    return ORR_COMPARE (a->depth, b->depth);
  return a->model != b->model ? ORR_COMPARE (a->model, b->model) : ORR_COMPARE (b->kind, a->kind);
}

static void
run_task (OrrStage *self, const OrrNode *node, TaskKind kind)
{
  guint32 index = orr_stage_find_home (self, node);
  const OrrActor *actor = index != ORR_NONE ? orr_stage_get_actor (self, index) : NULL;

  if (actor && actor->update == self->staging->update && kind != TASK_RENEW_ALL)
    return;
  if (!actor || kind != TASK_REFIT || actor->is_platform != orr_placement_is_platform (node))
    orr_stage_renew (self, node, kind == TASK_RENEW_ALL);
  orr_stage_refit (self, orr_stage_find_home (self, node));
}

static void
run_tasks (OrrStage *self)
{
  GArray *all = self->staging->tasks;
  Task *tasks = (Task *) all->data;

  for (guint i = 0; i < all->len; i++)
    {
      const OrrNode *node = orr_document_lookup (self->in.document, tasks[i].model);

      tasks[i].depth = node ? orr_node_get_depth (node) : 0;
    }
  g_array_sort (all, compare_tasks);
  for (guint i = 0; i < all->len; i++)
    if (tasks[i].depth > 0 && (i == 0 || tasks[i].model != tasks[i - 1].model))
      run_task (self, orr_document_lookup (self->in.document, tasks[i].model), tasks[i].kind);
  g_array_set_size (all, 0);
}

static void
renew_once (OrrStage *self, guint32 index)
{
  if (index == ORR_NONE || orr_stage_get_actor (self, index)->update == self->staging->update)
    return;
  orr_stage_renew_actor (self, index);
  orr_stage_refit (self, index);
}

/* Nothing that a roster follows adds, removes or moves a model, so every task is to renew. */
static void
run_roster_tasks (OrrStage *self)
{
  struct _OrrStaging *staging = self->staging;
  g_auto (OrrIdMap) changed = { 0 };

  orr_id_map_init (&changed);
  for (guint i = 0; i < staging->tasks->len; i++)
    orr_id_map_insert (&changed, g_array_index (staging->tasks, Task, i).model, 0);
  for (guint32 i = 0; changed.count > 0 && i < self->actors->len; i++)
    if (orr_id_map_lookup (&changed, orr_stage_get_actor (self, i)->node->id) != ORR_NONE ||
        orr_id_map_lookup (&changed, orr_stage_get_actor (self, i)->source->id) != ORR_NONE)
      renew_once (self, i);
  for (guint i = 0; i < staging->grown->len; i++)
    renew_once (self, self->model_actors[g_array_index (staging->grown, guint32, i)]);
  orr_stage_take_in_members (self);
  g_array_set_size (staging->tasks, 0);
  g_array_set_size (staging->grown, 0);
}

/* A roster has the authored entities in tree order. */
static gboolean
comes_before (const OrrStage *self, guint32 a, guint32 b)
{
  return self->roster ? a < b
                      : orr_node_compare (orr_stage_get_actor (self, a)->node,
                                          orr_stage_get_actor (self, b)->node) < 0;
}

static const OrrActor *
get_listed (const OrrStage *self, guint place)
{
  return orr_stage_get_actor (self, g_array_index (self->staging->listed, guint32, place));
}

static void
enlist (OrrStage *self, guint32 index)
{
  OrrActor *actor = orr_stage_get_actor (self, index);
  GArray *listed = self->staging->listed;
  guint place = listed->len;

  if (actor->is_listed || !orr_actor_needs_listing (actor))
    return;
  if (place > 0 && comes_before (self, index, g_array_index (listed, guint32, place - 1)))
    ORR_PARTITION (place, listed->len, comes_before (self, g_array_index (listed, guint32, place), index));
  g_array_insert_val (listed, place, index);
  actor->is_listed = TRUE;
}

static void
relist (OrrStage *self)
{
  GArray *doubtful = self->staging->recast;
  GArray *listed = self->staging->listed;
  guint n_kept = 0;

  for (guint i = 0; i < doubtful->len; i++)
    orr_stage_get_actor (self, g_array_index (doubtful, guint32, i))->is_listed = FALSE;
  for (guint i = 0; i < listed->len; i++)
    if (get_listed (self, i)->is_listed)
      g_array_index (listed, guint32, n_kept++) = g_array_index (listed, guint32, i);
  g_array_set_size (listed, n_kept);
  for (guint i = 0; i < doubtful->len; i++)
    enlist (self, g_array_index (doubtful, guint32, i));
  g_array_set_size (doubtful, 0);
}

/* Every model is in a run, but most of a scene only stands there. What acts stays in the cast, with all that
 * holds it. */
static void
drop_scenery (OrrStage *self)
{
  g_autofree guint8 *acts = g_new0 (guint8, self->actors->len + 1);
  guint32 *cast = (guint32 *) self->cast->data;
  guint n_kept = 0;

  for (guint i = self->cast->len; i-- > 0;)
    {
      const OrrActor *actor = orr_stage_get_actor (self, cast[i]);

      acts[cast[i]] |= actor->looks->len > 1 || actor->channels->len > 0 ||
                       orr_run_get_entity (self->in.trace->run, actor->model)->steps != ORR_NONE;
      if (actor->parent != ORR_NONE)
        acts[actor->parent] |= acts[cast[i]];
    }
  for (guint i = 0; i < self->cast->len; i++)
    if (acts[cast[i]])
      cast[n_kept++] = cast[i];
  g_array_set_size (self->cast, n_kept);
}

/* Of several actors that show one model, the first has its wires. */
static void
recast (OrrStage *self)
{
  relist (self);
  for (guint i = 0; i < self->in.trace->models->len; i++)
    if (self->model_actors[i] != ORR_NONE && !orr_stage_get_actor (self, self->model_actors[i])->is_made)
      self->model_actors[i] = ORR_NONE;
  g_array_set_size (self->cast, 0);
  g_array_set_size (self->spaces, 0);
  for (guint i = 0; i < self->staging->listed->len; i++)
    {
      guint32 index = g_array_index (self->staging->listed, guint32, i);
      const OrrActor *actor = get_listed (self, i);

      if (actor->cells)
        g_array_append_val (self->spaces, index);
      if (actor->model == ORR_NONE)
        continue;
      g_array_append_val (self->cast, index);
      if (self->model_actors[actor->model] == ORR_NONE)
        self->model_actors[actor->model] = index;
    }
  if (self->in.trace->run)
    drop_scenery (self);
}

/* Spaces share colour maps, so they are all made again together. */
static void
recolor_cells (OrrStage *self)
{
  for (guint i = 0; self->colormaps && i < self->spaces->len; i++)
    orr_stage_renew_actor (self, g_array_index (self->spaces, guint32, i));
  g_clear_pointer (&self->colormaps, g_hash_table_unref);
  g_clear_pointer (&self->legends, g_ptr_array_unref);
  orr_stage_color_cells (self);
}

void
orr_stage_finish (OrrStage *self)
{
  struct _OrrStaging *staging = self->staging;

  if (staging->recast->len > 0)
    recast (self);
  if (staging->needs_cells)
    recolor_cells (self);
  if (staging->has_new_routes)
    g_clear_pointer (&staging->rehearsal, orr_trace_unref);
  if (staging->needs_wires && self->wires)
    orr_stage_clear_wires (self);
  if (staging->needs_wires)
    orr_stage_route_wires (self);
  staging->needs_cells = staging->needs_wires = staging->has_new_routes = FALSE;
  staging->is_current = TRUE;
}

OrrStageNews
orr_stage_update (OrrStage *self)
{
  struct _OrrStaging *staging = self->staging;
  OrrStageNews news = { staging->touched };

  if (staging->is_current)
    return (OrrStageNews){ staging->none };
  staging->update++;
  if (self->roster)
    run_roster_tasks (self);
  else
    run_tasks (self);
  news.routes = staging->has_new_routes || staging->recast->len > 0;
  staging->needs_wires |= news.routes;
  news.wires_or_cells = staging->needs_wires || staging->needs_cells;
  orr_stage_finish (self);
  return news;
}
