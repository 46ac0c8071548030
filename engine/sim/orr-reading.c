#include "sim/orr-reading.h"

#include "base/orr-hash.h"

static gboolean
is_plain (const OrrEntity *entity)
{
  return entity->key == entity->node->id && entity->body == entity->node;
}

OrrId
orr_population_get_object (const OrrPopulation *self, guint32 entity)
{
  const OrrEntity *outer = orr_population_get (self, entity);

  while (outer->parent != ORR_NONE && !is_plain (orr_population_get (self, outer->parent)))
    outer = orr_population_get (self, outer->parent);
  return outer->node->id;
}

guint
orr_who_hash (gconstpointer who)
{
  const OrrWho *self = who;

  return (guint) orr_hash_mix (orr_hash_mix (self->key, self->serial), self->part);
}

gboolean
orr_who_equal (gconstpointer a, gconstpointer b)
{
  const OrrWho *one = a, *other = b;

  return one->key == other->key && one->serial == other->serial && one->part == other->part &&
         (one->serial == 0 || one->object == other->object);
}
