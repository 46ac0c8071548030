#include "project/orr-playbill.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "base/orr-problems.h"
#include "sim/orr-routes.h"
#include "visual/orr-roster.h"

/* The entities that one made model after another has. */
typedef struct
{
  OrrWho who;
  guint32 first, count;
  GQueue *pool; /* where it waits while it is vacant */
  gboolean is_vacant;
} Place;

struct _OrrPlaybill
{
  const OrrDocument *document;
  OrrRecorder *recorder;
  guint32 n_entities;
  OrrIdMap keys, nodes; /* the entity of each key, and one of each node */
  GHashTable *places;   /* by their latest models */
  GHashTable *pools;    /* GQueue of vacant places, by definition and holder */
  GHashTable *missed;   /* keys that were asked for in vain */
  gboolean is_stale, is_spoilt;

  /* These are made again after a change. */
  OrrPopulation *population;
  OrrKernel *kernel;
  OrrRoutes *routes;
  GArray *numbers;   /* guint32: the recorder's for each entity of the population */
  OrrIdMap sources;  /* the reverse, from one past the recorder's number */
  guint32 first_new; /* couplings among the entities before it are recorded already */
};

static guint32
get_number (const OrrPlaybill *self, guint32 entity)
{
  return entity != ORR_NONE ? g_array_index (self->numbers, guint32, entity) : ORR_NONE;
}

static void
add_link (gpointer data, guint32 from, const char *from_port, gboolean from_input, guint32 to,
          const char *to_port, gboolean to_input)
{
  OrrPlaybill *self = data;

  from = get_number (self, from);
  to = get_number (self, to);
  if (MAX (from, to) >= self->first_new)
    orr_recorder_add_link (self->recorder, from, from_port, from_input, to, to_port, to_input);
}

static guint32
add_entity (OrrPlaybill *self, const OrrEntity *entity, guint32 made)
{
  g_autoptr (GString) name = g_string_new (NULL);

  orr_entity_append_name (entity, name);
  orr_recorder_add_entity (
      self->recorder,
      &(OrrRunEntity){ entity->key, entity->node->id, entity->body->id, entity->index, entity->count, made },
      name->str, get_number (self, entity->parent));
  if (made == ORR_NONE)
    orr_id_map_insert (&self->keys, entity->key, self->n_entities);
  orr_id_map_insert (&self->nodes, entity->node->id, self->n_entities);
  return self->n_entities++;
}

/* Takes in the entities that the population has gained. @made is as in OrrRunEntity. */
static void
add_entities (OrrPlaybill *self, guint32 made)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();

  self->first_new = self->n_entities;
  for (guint32 i = self->numbers->len; i < self->population->entities->len; i++)
    {
      const OrrEntity *entity = orr_population_get (self->population, i);
      guint32 number = made == ORR_NONE ? orr_id_map_lookup (&self->keys, entity->key) : ORR_NONE;

      if (number == ORR_NONE)
        number = add_entity (self, entity, made);
      g_array_append_val (self->numbers, number);
      orr_id_map_insert (&self->sources, number + 1, i);
    }
  orr_routes_add_models (self->routes);
  orr_routes_connect (self->routes, problems);
}

static void
populate (OrrPlaybill *self)
{
  self->population = orr_population_new (self->document, NULL);
  self->kernel = orr_kernel_new (FALSE, &(OrrKernelHooks){ 0 });
  self->routes = orr_routes_new (self->population, self->kernel, add_link, self);
  self->numbers = orr_array_new (sizeof (guint32), NULL);
  orr_id_map_init (&self->sources);
  add_entities (self, ORR_NONE);
}

static void
depopulate (OrrPlaybill *self)
{
  orr_id_map_clear (&self->sources);
  g_array_unref (self->numbers);
  orr_routes_free (self->routes);
  orr_kernel_free (self->kernel);
  orr_population_free (self->population);
}

OrrPlaybill *
orr_playbill_new (const OrrDocument *document, OrrRecorder *recorder)
{
  OrrPlaybill *self = g_new0 (OrrPlaybill, 1);

  self->document = document;
  self->recorder = recorder;
  orr_id_map_init (&self->keys);
  orr_id_map_init (&self->nodes);
  self->places = g_hash_table_new_full (orr_who_hash, orr_who_equal, NULL, g_free);
  self->pools = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, (GDestroyNotify) g_queue_free);
  self->missed = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  populate (self);
  return self;
}

void
orr_playbill_free (OrrPlaybill *self)
{
  depopulate (self);
  orr_id_map_clear (&self->keys);
  orr_id_map_clear (&self->nodes);
  g_hash_table_unref (self->places);
  g_hash_table_unref (self->pools);
  g_hash_table_unref (self->missed);
  g_free (self);
}

void
orr_playbill_follow (OrrPlaybill *self, const OrrChange *change)
{
  gboolean is_set = change->kind == ORR_CHANGE_SET;
  gboolean is_renamed =
      change->kind == ORR_CHANGE_MOVE || (is_set && g_str_equal (change->property->name, "name"));
  gboolean is_wiring = change->type == &orr_coupling_type || change->type == &orr_port_type;

  self->is_stale |= !is_set || is_renamed || orr_roster_is_upset_by (NULL, change);
  self->is_spoilt |= (is_wiring && !(is_set && (change->property->flags & ORR_PROPERTY_DIAGRAM))) ||
                     (is_renamed && (change->type == &orr_state_type ||
                                     orr_id_map_lookup (&self->nodes, change->id) != ORR_NONE));
}

gboolean
orr_playbill_is_current (const OrrPlaybill *self)
{
  return !self->is_stale && !self->is_spoilt;
}

static gboolean
has_come (gpointer key, gpointer value, gpointer data)
{
  const OrrPlaybill *self = data;
  OrrId id = *(OrrId *) key;

  return orr_id_map_lookup (&self->keys, id) != ORR_NONE || orr_document_lookup (self->document, id);
}

OrrPlaybillNews
orr_playbill_update (OrrPlaybill *self)
{
  guint32 n_before = self->n_entities;

  if (self->is_stale && !self->is_spoilt)
    {
      depopulate (self);
      populate (self);
      self->is_stale = FALSE;
      self->is_spoilt = g_hash_table_find (self->missed, has_come, self) != NULL;
    }
  return self->is_spoilt               ? ORR_PLAYBILL_SPOILT
         : self->n_entities > n_before ? ORR_PLAYBILL_LONGER
                                       : ORR_PLAYBILL_SAME;
}

static guint32
miss (OrrPlaybill *self, OrrId key)
{
  if (key && !g_hash_table_contains (self->missed, &key) && !orr_document_lookup (self->document, key))
    g_hash_table_add (self->missed, g_memdup2 (&key, sizeof key));
  return ORR_NONE;
}

guint32
orr_playbill_find (OrrPlaybill *self, const OrrWho *who)
{
  const Place *place;
  guint32 entity;

  if (who->serial == 0)
    {
      entity = who->key ? orr_id_map_lookup (&self->keys, who->key) : ORR_NONE;
      return entity != ORR_NONE ? entity : miss (self, who->key);
    }
  place = g_hash_table_lookup (self->places, &(OrrWho){ who->object, who->key, who->serial });
  return place && who->part < place->count ? place->first + who->part : ORR_NONE;
}

static GQueue *
get_pool (OrrPlaybill *self, OrrId definition, guint32 holder)
{
  guint64 key = orr_hash_mix (definition, holder);

  if (!g_hash_table_contains (self->pools, &key))
    g_hash_table_insert (self->pools, g_memdup2 (&key, sizeof key), g_queue_new ());
  return g_hash_table_lookup (self->pools, &key);
}

/* NULL if the definition or its holder is gone. */
static Place *
add_place (OrrPlaybill *self, OrrId id, guint32 holder)
{
  const OrrNode *definition = orr_document_lookup (self->document, id);
  guint32 near = orr_id_map_lookup (&self->sources, holder + 1);
  Place place = { .first = self->n_entities, .pool = get_pool (self, id, holder) };

  if (!definition || definition->type != &orr_model_type || near == ORR_NONE ||
      orr_population_add (self->population, definition, near, NULL) == ORR_NONE)
    {
      miss (self, id);
      return NULL;
    }
  add_entities (self, place.first);
  place.count = self->n_entities - place.first;
  return g_memdup2 (&place, sizeof place);
}

guint32
orr_playbill_admit (OrrPlaybill *self, const OrrReading *life)
{
  guint32 entity = orr_playbill_find (self, &life->who), holder;
  Place *place;

  if (entity != ORR_NONE || life->who.serial == 0 || life->who.part != 0 || !life->other.key ||
      (holder = orr_playbill_find (self, &life->holder)) == ORR_NONE)
    return entity;
  if ((place = g_queue_pop_head (get_pool (self, life->who.key, holder))))
    g_hash_table_steal (self->places, &place->who);
  else if (!(place = add_place (self, life->who.key, holder)))
    return ORR_NONE;
  place->who = life->who;
  place->is_vacant = FALSE;
  g_hash_table_insert (self->places, &place->who, place);
  return place->first;
}

void
orr_playbill_dismiss (OrrPlaybill *self, const OrrWho *who)
{
  Place *place = g_hash_table_lookup (self->places, who);

  if (!place || place->is_vacant)
    return;
  place->is_vacant = TRUE;
  g_queue_push_tail (place->pool, place);
}
