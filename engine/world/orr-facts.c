#include "world/orr-facts.h"

#include "base/orr-array.h"

struct _OrrFactMap
{
  GHashTable *objects; /* a set of Entries, which start with their ids */
  GStringChunk *names;
};

typedef struct
{
  OrrId object;
  GArray *facts;
} Entries;

OrrFacts *
orr_facts_new (void)
{
  OrrFacts *self = g_new (OrrFacts, 1);

  self->items = orr_array_new (sizeof (OrrFact), NULL);
  self->strings = g_string_chunk_new (4096);
  return self;
}

void
orr_facts_free (OrrFacts *self)
{
  g_array_unref (self->items);
  g_string_chunk_free (self->strings);
  g_free (self);
}

void
orr_facts_add (OrrFacts *self, OrrId object, const char *name, const char *value)
{
  OrrFact fact = { object, g_string_chunk_insert (self->strings, name),
                   value ? g_string_chunk_insert (self->strings, value) : NULL };

  g_array_append_val (self->items, fact);
}

/* Other names are few, and are kept once for good; but a run makes parts without end. */
static gboolean
is_of_part (const char *name)
{
  return g_str_has_prefix (name, ORR_FACT_READING) && strchr (name, '#');
}

static void
clear_fact (OrrFact *fact)
{
  if (is_of_part (fact->name))
    g_free ((char *) fact->name);
  g_free ((char *) fact->value);
}

static void
entries_free (Entries *self)
{
  g_array_unref (self->facts);
  g_free (self);
}

OrrFactMap *
orr_fact_map_new (void)
{
  OrrFactMap *self = g_new (OrrFactMap, 1);

  self->objects = g_hash_table_new_full (g_int64_hash, g_int64_equal, (GDestroyNotify) entries_free, NULL);
  self->names = g_string_chunk_new (1024);
  return self;
}

void
orr_fact_map_free (OrrFactMap *self)
{
  g_hash_table_unref (self->objects);
  g_string_chunk_free (self->names);
  g_free (self);
}

/* Leaves where it is, or would be, in @index. */
static OrrFact *
search (const Entries *entries, const char *name, guint *index)
{
  OrrFact *facts = entries ? (OrrFact *) entries->facts->data : NULL;
  guint count = entries ? entries->facts->len : 0;

  ORR_PARTITION (*index, count, strcmp (facts[*index].name, name) < 0);
  return *index < count && g_str_equal (facts[*index].name, name) ? &facts[*index] : NULL;
}

void
orr_fact_map_set (OrrFactMap *self, OrrId object, const char *name, const char *value)
{
  Entries *entries = g_hash_table_lookup (self->objects, &object);
  guint index;
  OrrFact *found = search (entries, name, &index);
  OrrFact fact = { object, NULL, g_strdup (value) };

  if (found)
    {
      g_free ((char *) found->value);
      found->value = fact.value;
      return;
    }
  if (!entries)
    {
      entries = g_new (Entries, 1);
      *entries = (Entries){ object, orr_array_new (sizeof (OrrFact), (GDestroyNotify) clear_fact) };
      g_hash_table_add (self->objects, entries);
    }
  fact.name = is_of_part (name) ? g_strdup (name) : g_string_chunk_insert_const (self->names, name);
  g_array_insert_val (entries->facts, index, fact);
}

void
orr_fact_map_remove (OrrFactMap *self, OrrId object, const char *name)
{
  Entries *entries = g_hash_table_lookup (self->objects, &object);
  guint index;

  if (search (entries, name, &index) && g_array_remove_index (entries->facts, index)->len == 0)
    orr_fact_map_remove_object (self, object);
}

void
orr_fact_map_remove_object (OrrFactMap *self, OrrId object)
{
  g_hash_table_remove (self->objects, &object);
}

void
orr_fact_map_apply (OrrFactMap *self, const OrrFact *change)
{
  if (!change->value)
    orr_fact_map_remove (self, change->object, change->name);
  else if (!orr_fact_is_event (change))
    orr_fact_map_set (self, change->object, change->name, change->value);
}

const OrrFact *
orr_fact_map_find (const OrrFactMap *self, OrrId object, const char *name)
{
  guint index;

  return search (g_hash_table_lookup (self->objects, &object), name, &index);
}

const char *
orr_fact_map_get (const OrrFactMap *self, OrrId object, const char *name)
{
  const OrrFact *fact = orr_fact_map_find (self, object, name);

  return fact ? fact->value : NULL;
}

const GArray *
orr_fact_map_list (const OrrFactMap *self, OrrId object)
{
  const Entries *entries = g_hash_table_lookup (self->objects, &object);

  return entries ? entries->facts : NULL;
}

GArray *
orr_fact_map_list_objects (const OrrFactMap *self)
{
  GArray *ids = orr_array_new (sizeof (OrrId), NULL);
  GHashTableIter iter;
  gpointer id;

  for (g_hash_table_iter_init (&iter, self->objects); g_hash_table_iter_next (&iter, &id, NULL);)
    g_array_append_vals (ids, id, 1);
  return ids;
}

gboolean
orr_fact_map_is_empty (const OrrFactMap *self)
{
  return g_hash_table_size (self->objects) == 0;
}
