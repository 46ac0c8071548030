#include "visual/orr-roster.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "base/orr-problems.h"
#include "model/orr-parameters.h"

/* Definitions that use each other could multiply without bound. Past this, spares are only their own nodes.
 */
#define MAX_SPARE_ENTITIES 100000

static gboolean
is_component (const OrrNode *model)
{
  return orr_node_get (model, "definition")->integer || orr_node_get (model, "instance-of")->id ||
         *orr_node_get (model, "count")->text;
}

gboolean
orr_roster_is_upset_by (const OrrRoster *self, const OrrChange *change)
{
  static const char *const properties[] = { "definition", "instance-of", "count", NULL };

  if (change->type == &orr_parameter_type || change->type == &orr_override_type ||
      change->type == &orr_requirement_type)
    return TRUE;
  if (!orr_type_is_model (change->type))
    return FALSE;
  if (change->kind == ORR_CHANGE_SET)
    return g_strv_contains (properties, change->property->name);
  return self || (change->kind == ORR_CHANGE_INSERT && change->type == &orr_model_type &&
                  is_component (change->content));
}

OrrMember
orr_member_from_node (const OrrNode *node, guint32 model)
{
  return (OrrMember){ node->id,
                      node,
                      node,
                      model,
                      .entity = ORR_NONE,
                      .parent = ORR_NONE,
                      .first_child = ORR_NONE,
                      .last_child = ORR_NONE,
                      .next = ORR_NONE,
                      .spare = ORR_NONE,
                      .made = ORR_NONE };
}

OrrVec
orr_member_get_position (const OrrMember *self)
{
  return orr_entity_get_position (&(OrrEntity){ .node = self->node, .index = self->index });
}

char *
orr_member_dup_name (const OrrMember *self)
{
  GString *name = g_string_new (NULL);

  orr_entity_append_name (&(OrrEntity){ .node = self->node, .index = self->index, .count = self->count },
                          name);
  return g_string_free (name, FALSE);
}

static void
insert_first (OrrIdMap *map, OrrId id, guint32 member)
{
  if (orr_id_map_lookup (map, id) == ORR_NONE)
    orr_id_map_insert (map, id, member);
}

static void
add_member (OrrRoster *self, OrrMember member)
{
  guint32 index = self->members->len;
  OrrMember *parent = member.parent != ORR_NONE ? orr_roster_get (self, member.parent) : NULL;
  guint32 *last = parent ? &parent->last_child : &self->last;

  *(*last != ORR_NONE ? &orr_roster_get (self, *last)->next
    : parent          ? &parent->first_child
                      : &self->first) = index;
  *last = index;
  g_array_append_val (self->members, member);

  orr_id_map_insert (&self->keys, member.key, index);
  if (member.made == ORR_NONE && member.parent == orr_roster_find_home (self, member.node->parent->id) &&
      (parent || !member.node->parent->parent))
    insert_first (&self->homes, member.node->id, index);
  if (member.spare != ORR_NONE)
    return;
  insert_first (&self->performers, member.node->id, index);
  insert_first (&self->performers, member.body->id, index);
}

/* Adds the entities from @first up to @end. They take the spare and the made model of @like, and its parent
 * where theirs is not among them. */
static void
add_entities (OrrRoster *self, const OrrPopulation *population, guint32 first, guint32 end, OrrMember like)
{
  guint32 base = self->members->len;

  for (guint32 i = first; i < end; i++)
    {
      const OrrEntity *entity = orr_population_get (population, i);
      OrrMember member = like;

      member.node = entity->node;
      member.body = entity->body;
      member.index = entity->index;
      member.count = entity->count;
      member.population = population;
      member.entity = i;
      if (i > first && entity->parent >= first)
        member.parent = base + entity->parent - first;
      /* Spares and made models are both numbered from the end of the authored ones. */
      member.key = like.spare != ORR_NONE ? orr_hash_mix (~like.key, i - first) : entity->key;
      add_member (self, member);
    }
}

/* The entity among the spares' that gives parameters to a definition within @member. */
static guint32
find_spare_holder (const OrrRoster *self, guint32 member)
{
  while (member != ORR_NONE && !orr_roster_get (self, member)->population)
    member = orr_roster_get (self, member)->parent;
  return member != ORR_NONE ? orr_roster_get (self, member)->entity : 0;
}

/* A population of their own keeps the numbers of the other one those of the run. */
static guint32
make_spare_entity (OrrRoster *self, const OrrNode *definition, guint32 parent)
{
  if (!self->spares)
    self->spares = orr_population_new (self->population->document, NULL);
  if (self->spares->entities->len - self->spares->n_authored > MAX_SPARE_ENTITIES)
    return ORR_NONE;
  return orr_population_add (self->spares, definition, find_spare_holder (self, parent), NULL);
}

static void
add_spare (OrrRoster *self, const OrrNode *node)
{
  OrrMember member = orr_member_from_node (node, ORR_NONE);
  gboolean is_definition = orr_component_is_definition (node);
  guint32 entity;

  member.parent = orr_roster_find_home (self, node->parent->id);
  if (!is_definition && member.parent != ORR_NONE)
    member.spare = orr_roster_get (self, member.parent)->spare;
  if (member.spare == ORR_NONE)
    member.spare = self->members->len;
  entity = is_definition ? make_spare_entity (self, node, member.parent) : ORR_NONE;
  if (entity != ORR_NONE)
    add_entities (self, self->spares, entity, self->spares->entities->len, member);
  else
    add_member (self, member);
}

static void
add_spares (OrrRoster *self)
{
  const OrrNode *root = orr_document_get_root (self->population->document);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (orr_node_is_model (node) && orr_roster_find_home (self, node->id) == ORR_NONE)
      add_spare (self, node);
}

static guint32
get_model_member (const OrrRoster *self, guint32 model)
{
  return model < self->models->len ? g_array_index (self->models, guint32, model) : ORR_NONE;
}

/* Returns its member, or ORR_NONE if its definition is gone. */
static guint32
add_made (OrrRoster *self, const OrrTrace *trace, guint32 model)
{
  const OrrNode *node =
      orr_document_lookup (self->population->document, orr_run_get_entity (trace->run, model)->node);
  guint32 near = get_model_member (self, orr_trace_get_model (trace, model)->parent);
  guint32 entity;
  OrrMember like;

  if (!node || node->type != &orr_model_type)
    return ORR_NONE;
  entity = orr_population_add (self->population, node,
                               near != ORR_NONE ? orr_roster_get (self, near)->entity : 0, NULL);
  if (entity == ORR_NONE)
    return ORR_NONE;
  like = orr_member_from_node (node, ORR_NONE);
  like.parent = near;
  like.made = self->members->len;
  add_entities (self, self->population, entity, self->population->entities->len, like);
  return like.made;
}

/* What was made with a model follows it in the same order on both sides, unless its definition has changed.
 */
static guint32
find_made (OrrRoster *self, const OrrTrace *trace, guint32 model)
{
  const OrrRunEntity *entity = orr_run_get_entity (trace->run, model);
  guint32 root =
      entity->made == model ? add_made (self, trace, model) : get_model_member (self, entity->made);
  guint32 member = root + (model - entity->made);

  if (root == ORR_NONE || member >= self->members->len || orr_roster_get (self, member)->made != root ||
      orr_roster_get (self, member)->node->id != entity->node)
    return ORR_NONE;
  return member;
}

void
orr_roster_extend (OrrRoster *self, const OrrTrace *trace)
{
  for (guint32 model = self->models->len; trace->run && model < trace->run->entities->len; model++)
    {
      const OrrRunEntity *entity = orr_run_get_entity (trace->run, model);
      guint32 member =
          entity->made != ORR_NONE ? find_made (self, trace, model) : orr_roster_find_key (self, entity->key);

      if (member != ORR_NONE && orr_roster_get (self, member)->spare != ORR_NONE)
        member = ORR_NONE;
      if (member != ORR_NONE)
        orr_roster_get (self, member)->model = model;
      g_array_append_val (self->models, member);
    }
}

OrrRoster *
orr_roster_new (const OrrDocument *document, const OrrTrace *trace)
{
  OrrRoster *self;

  if (!trace->run && !orr_population_is_needed (document))
    return NULL;
  self = g_new0 (OrrRoster, 1);
  self->members = orr_array_new (sizeof (OrrMember), NULL);
  self->first = self->last = ORR_NONE;
  self->problems = orr_problems_new ();
  self->population = orr_population_new (document, self->problems);
  self->models = orr_array_new (sizeof (guint32), NULL);
  orr_id_map_init (&self->keys);
  orr_id_map_init (&self->homes);
  orr_id_map_init (&self->performers);

  add_entities (self, self->population, 1, self->population->n_authored,
                orr_member_from_node (orr_document_get_root (document), ORR_NONE));
  add_spares (self);
  self->n_authored = self->members->len;
  orr_roster_extend (self, trace);
  return self;
}

void
orr_roster_free (OrrRoster *self)
{
  g_array_unref (self->members);
  g_ptr_array_unref (self->problems);
  orr_population_free (self->population);
  g_clear_pointer (&self->spares, orr_population_free);
  g_array_unref (self->models);
  orr_id_map_clear (&self->keys);
  orr_id_map_clear (&self->homes);
  orr_id_map_clear (&self->performers);
  g_free (self);
}

guint32
orr_roster_find_key (const OrrRoster *self, OrrId key)
{
  return orr_id_map_lookup (&self->keys, key);
}

guint32
orr_roster_find_home (const OrrRoster *self, OrrId node)
{
  return orr_id_map_lookup (&self->homes, node);
}

guint32
orr_roster_find_performer (const OrrRoster *self, OrrId node)
{
  guint32 member = orr_id_map_lookup (&self->performers, node);

  return member != ORR_NONE ? member : orr_roster_find_home (self, node);
}

guint32
orr_roster_walk (const OrrRoster *self, guint32 member, guint32 root)
{
  if (member == ORR_NONE)
    return root != ORR_NONE ? root : self->first;
  if (orr_roster_get (self, member)->first_child != ORR_NONE)
    return orr_roster_get (self, member)->first_child;
  for (; member != root; member = orr_roster_get (self, member)->parent)
    if (orr_roster_get (self, member)->next != ORR_NONE)
      return orr_roster_get (self, member)->next;
  return ORR_NONE;
}
