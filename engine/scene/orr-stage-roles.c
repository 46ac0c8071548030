#include "base/orr-array.h"
#include "scene/orr-stage-private.h"

/* Replicas and instances make many actors of one node, which is read once for them all. */

static OrrRole
read_role (const OrrStage *self, const OrrActor *actor)
{
  gboolean is_model = actor->source->type == &orr_model_type;

  return (OrrRole){
    .local = orr_placement_get_local (actor->node),
    .spacing = is_model && self->roster ? orr_vec_load (orr_node_get (actor->node, "spacing")->vector)
                                        : (OrrVec){ 0 },
    .body = is_model ? orr_stage_measure (self, actor->source) : ORR_BOX_EMPTY,
    .hidden = orr_node_get (actor->node, "hidden")->integer != 0,
    .locked = orr_node_get (actor->node, "locked")->integer != 0,
    .is_platform = orr_placement_is_platform (actor->source),
    .is_group = is_model && orr_node_get (actor->source, "shape")->integer == ORR_SHAPE_NONE,
    .has_joints = orr_joint_find_next (actor->source, NULL) != NULL,
  };
}

void
orr_role_free (OrrRole *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->looks); i++)
    g_clear_pointer (&self->looks[i], g_array_unref);
  g_free (self);
}

static gboolean
is_shared (const OrrActor *actor)
{
  return actor->key != actor->node->id;
}

OrrRole *
orr_stage_get_role (OrrStage *self, const OrrActor *actor)
{
  struct _OrrStaging *staging = self->staging;
  OrrRole *role = is_shared (actor) ? g_hash_table_lookup (staging->roles, actor->node) : NULL;

  if (role)
    return role;
  if (staging->loner != actor->node)
    staging->lone = read_role (self, actor);
  staging->loner = actor->node;
  if (!is_shared (actor))
    return &staging->lone;
  role = g_memdup2 (&staging->lone, sizeof *role);
  g_hash_table_insert (staging->roles, (gpointer) actor->node, role);
  return role;
}

void
orr_stage_share_looks (OrrStage *self, OrrActor *actor)
{
  GArray **shared =
      is_shared (actor) && !actor->cells
          ? &orr_stage_get_role (self, actor)->looks[actor->machine ? 1 + actor->machine->automatic : 0]
          : NULL;

  g_clear_pointer (&actor->looks, g_array_unref);
  if (shared && *shared)
    {
      actor->looks = g_array_ref (*shared);
      return;
    }
  actor->looks = orr_array_new (sizeof (OrrLook), NULL);
  orr_stage_add_looks (self, actor);
  if (shared)
    *shared = g_array_ref (actor->looks);
}
