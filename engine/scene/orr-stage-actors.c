#include "base/orr-array.h"
#include "scene/orr-course.h"
#include "scene/orr-stage-private.h"

void
orr_actor_clear (OrrActor *self)
{
  g_clear_pointer (&self->looks, g_array_unref);
  g_clear_pointer (&self->joints, g_array_unref);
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
      (actor->model != ORR_NONE && !self->roster) || (self->cabling && orr_stage_has_wires (self, index));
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

/* With its joints as they start. */
static OrrPose
get_local (const OrrStage *self, guint32 index, const OrrRole *role)
{
  const OrrActor *actor = orr_stage_get_actor (self, index);
  OrrPose pose = role->local;

  if (self->roster && orr_roster_get (self->roster, index)->index > 0)
    pose.position = orr_vec_add (pose.position,
                                 orr_vec_scale (role->spacing, orr_roster_get (self->roster, index)->index));
  for (guint i = 0; i < orr_actor_count_joints (actor); i++)
    pose = orr_pose_compose (pose, orr_joint_get_pose (&orr_actor_get_joint (actor, i)->joint,
                                                       orr_actor_get_joint (actor, i)->joint.start));
  return pose;
}

/* A spare, or what a run has made, is no part of the model that it is in. */
static gboolean
is_guest (const OrrStage *self, guint32 index)
{
  return self->roster && (orr_roster_get (self->roster, index)->spare == index ||
                          orr_roster_get (self->roster, index)->made == index);
}

/* How many models it is likely to hold. */
static guint
count_room (const OrrStage *self, guint32 index)
{
  guint count = 0;

  if (!self->roster)
    return orr_node_count_children (orr_stage_get_actor (self, index)->source);
  for (guint32 i = orr_roster_get (self->roster, index)->first_child; i != ORR_NONE;
       i = orr_roster_get (self->roster, i)->next)
    count += !is_guest (self, i);
  return count;
}

/* Sizes its body to what it holds, and tells its parent how much room it takes. */
static void
fit (OrrStage *self, guint32 index)
{
  OrrActor *actor = orr_stage_get_actor (self, index);
  OrrBox contents = actor->contents ? orr_box_tree_get_bounds (actor->contents) : ORR_BOX_EMPTY;
  OrrBox footprint = ORR_BOX_EMPTY;
  const OrrRole *role = orr_stage_get_role (self, actor);
  OrrActor *parent;

  actor->body = actor->cells ? actor->cells->grid.bounds : role->body;
  if (actor->is_platform)
    actor->body = size_platform (actor->body, contents);
  else if (!orr_box_is_empty (contents) && role->is_group)
    actor->body = contents;
  if (actor->parent == ORR_NONE || is_guest (self, index))
    return;

  parent = orr_stage_get_actor (self, actor->parent);
  if (!parent->contents)
    parent->contents = orr_box_tree_new (count_room (self, actor->parent));
  if (actor->seat == ORR_NONE)
    actor->seat = orr_box_tree_add (parent->contents);
  if (!actor->hidden)
    orr_box_add_box (&footprint, get_local (self, index, role), orr_box_unite (actor->body, contents));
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
read_joints (OrrActor *actor)
{
  for (const OrrNode *node = NULL; (node = orr_joint_find_next (actor->source, node));)
    {
      if (!actor->joints)
        actor->joints = orr_array_new (sizeof (OrrActorJoint), NULL);
      g_array_append_vals (actor->joints, &(OrrActorJoint){ node, orr_joint_read (node), ORR_NONE }, 1);
    }
}

static void
place (OrrStage *self, guint32 index)
{
  OrrActor *actor = orr_stage_get_actor (self, index);
  const OrrActor *parent = actor->parent != ORR_NONE ? orr_stage_get_actor (self, actor->parent) : NULL;
  const OrrActor *owner = is_guest (self, index) ? NULL : parent;
  const OrrRole *role = orr_stage_get_role (self, actor);

  actor->depth = parent ? parent->depth + 1 : 0;
  actor->hidden =
      role->hidden || (owner ? owner->hidden : actor->is_spare && actor->node->id != self->focus.revealed);
  actor->locked = role->locked || (owner && owner->locked);
  actor->is_inner = owner && (owner->is_inner || owner->source != owner->node);
  actor->is_platform = role->is_platform;
  g_clear_pointer (&actor->joints, g_array_unref);
  if (role->has_joints)
    read_joints (actor);
  actor->pose = orr_pose_compose (orr_stage_get_parent_frame (self, actor), get_local (self, index, role));
}

/* Where @actor keeps the number of a channel that moves it, or NULL for any other. */
static guint32 *
find_mover (OrrActor *actor, const char *name)
{
  for (guint i = 0; i < orr_actor_count_joints (actor); i++)
    if (g_str_equal (orr_node_get (orr_actor_get_joint (actor, i)->node, "name")->text, name))
      return &orr_actor_get_joint (actor, i)->channel;
  return g_str_equal (name, "position")   ? &actor->position
         : g_str_equal (name, "rotation") ? &actor->rotation
                                          : NULL;
}

/* Returns whether a run moves it. */
static gboolean
connect_to_run (const OrrStage *self, OrrActor *actor)
{
  const OrrTrace *trace = self->in.trace;
  guint n_channels = 0;
  const guint32 *channels = trace->run && actor->model != ORR_NONE
                                ? orr_trace_list_entity_channels (trace, actor->model, &n_channels)
                                : NULL;
  gboolean moves = FALSE;

  actor->position = actor->rotation = ORR_NONE;
  actor->has_lives = trace->run && actor->model != ORR_NONE &&
                     (orr_run_get_entity (trace->run, actor->model)->life != ORR_NONE ||
                      orr_run_get_entity (trace->run, actor->model)->made == actor->model);
  for (guint i = 0; i < n_channels; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, channels[i]);
      guint32 *mover = channel->kind == ORR_EVENT_VARIABLE ? find_mover (actor, channel->port) : NULL;

      if (mover)
        *mover = channels[i];
      moves |= mover != NULL;
    }
  return moves || actor->has_lives;
}

/* Returns whether a table moves it. */
static gboolean
connect_to_table (const OrrStage *self, OrrActor *actor)
{
  for (guint i = 0; actor->joints && i < actor->joints->len; i++)
    orr_actor_get_joint (actor, i)->lever =
        orr_course_find_lever (self, actor, orr_actor_get_joint (actor, i));
  return orr_actor_has_course (actor, self);
}

static void
dress (OrrStage *self, OrrActor *actor)
{
  actor->machine = orr_visual_get_own_machine (self->in.visual, actor->key);
  actor->is_carried = connect_to_run (self, actor) || (self->in.levers && connect_to_table (self, actor)) ||
                      (actor->machine && actor->machine->carries) ||
                      (actor->parent != ORR_NONE && orr_stage_get_actor (self, actor->parent)->is_carried);
  actor->channels = actor->model != ORR_NONE ? self->staging->channels->pdata[actor->model] : NULL;
  if (!actor->channels)
    actor->channels = self->staging->none;
  g_clear_pointer (&actor->cells, orr_cells_free);
  if (actor->node->type == &orr_cell_space_type)
    actor->cells = orr_cells_new (self, actor);
  orr_stage_share_looks (self, actor);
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

/* Returns whether what it holds must be renewed too. */
static gboolean
renew_own (OrrStage *self, guint32 index, const OrrMember *member, gboolean all)
{
  OrrActor *actor = orr_stage_get_actor (self, index);
  OrrActor old = *actor;

  self->staging->needs_wires |= old.model != ORR_NONE && !self->roster;
  actor->node = member->node;
  actor->source = member->body;
  actor->key = member->key;
  actor->parent = member->parent;
  actor->model = orr_visual_get_member_model (self->in.visual, member);
  actor->is_spare = member->spare != ORR_NONE;
  actor->is_made = member->made != ORR_NONE;
  actor->update = self->staging->update;
  place (self, index);
  dress (self, actor);
  touch (self, index);
  if (actor->is_made && actor->model != ORR_NONE)
    self->model_actors[actor->model] = index;
  if ((old.model != actor->model && !(actor->is_made && actor->model != ORR_NONE)) ||
      (orr_actor_needs_listing (actor) && (all || !actor->is_listed)))
    g_array_append_val (self->staging->recast, index);
  return all || !old.node || affects_children (&old, actor);
}

void
orr_stage_renew (OrrStage *self, const OrrNode *node, gboolean all)
{
  guint32 index = claim_slot (self, node->id);
  OrrMember member = orr_member_from_node (node, ORR_NONE);

  member.parent = orr_stage_find_home (self, node->parent);
  if (renew_own (self, index, &member, all))
    for (guint i = 0; i < orr_node_count_children (node); i++)
      if (orr_node_is_model (orr_node_get_child (node, i)))
        orr_stage_renew (self, orr_node_get_child (node, i), all);
  fit (self, index);
}

void
orr_stage_renew_actor (OrrStage *self, guint32 index)
{
  const OrrMember *member;

  if (!self->roster)
    {
      orr_stage_renew (self, orr_stage_get_actor (self, index)->node, FALSE);
      return;
    }
  member = orr_roster_get (self->roster, index);
  if (renew_own (self, index, member, FALSE))
    for (guint32 i = member->first_child; i < self->actors->len; i = orr_roster_get (self->roster, i)->next)
      orr_stage_renew_actor (self, i);
  fit (self, index);
}

void
orr_stage_take_in_members (OrrStage *self)
{
  guint32 first = self->actors->len;
  OrrActor vacancy = make_vacancy (self);

  while (self->actors->len < self->roster->members->len)
    g_array_append_val (self->actors, vacancy);
  for (guint32 i = first; i < self->actors->len; i++)
    if (!orr_stage_get_actor (self, i)->node)
      orr_stage_renew_actor (self, i);
}
