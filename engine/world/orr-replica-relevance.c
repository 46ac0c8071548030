/* Which changes matter to a replica that has only a part of the world, and how more of it joins that part. */

#include "world/orr-rendition.h"
#include "world/orr-replica-streaming.h"

gboolean
orr_replica_knows (const OrrReplica *self, OrrId object)
{
  return orr_fact_map_list (self->facts, object) || orr_replica_has_unsent_for (self, object);
}

void
orr_replica_need (OrrReplica *self, OrrId object)
{
  if (self->area->is_partial && !orr_replica_knows (self, object))
    orr_id_set_add (self->area->needed, object);
}

static gboolean
is_scene (const OrrReplica *self, OrrId object)
{
  return object == orr_document_get_root (self->document)->id;
}

static gboolean
find_parent (const char *place, OrrId *parent)
{
  const char *key;

  return orr_rendition_parse_place (place, parent, &key);
}

/* @news is what one revision says of the classes, places and extents of unknown objects. A new object is
 * taken at once if its parent is, unless it has an extent: a survey then decides. */
static gboolean
is_relevant (const OrrReplica *self, const OrrFactMap *news, OrrId object)
{
  for (guint depth = 0; !orr_replica_knows (self, object); depth++)
    {
      OrrId parent;

      if (depth > ORR_MAX_DEPTH || !orr_fact_map_get (news, object, ORR_FACT_CLASS) ||
          !find_parent (orr_fact_map_get (news, object, ORR_FACT_PLACE), &parent) ||
          (is_scene (self, parent) && orr_fact_map_get (news, object, ORR_FACT_EXTENT)))
        return FALSE;
      object = parent;
    }
  return TRUE;
}

/* A move over the edge of what is loaded brings in what is on the other side. */
static void
follow_move (OrrReplica *self, const OrrFactMap *news, const OrrFact *change, gboolean is_loaded)
{
  OrrId parent;

  if (!find_parent (change->value, &parent) || is_loaded == is_relevant (self, news, parent))
    return;
  if (is_loaded)
    orr_replica_need (self, parent);
  else if (!is_scene (self, parent) || !orr_fact_map_get (news, change->object, ORR_FACT_EXTENT))
    orr_replica_need (self, change->object);
}

/* Plain SQL moves an object without its extent, so it is loaded to be measured again. */
static gboolean
outdates_extent (const OrrRevision *revision, const OrrFact *change)
{
  static const char *const names[] = { ORR_FACT_PLACE, "position", "rotation", "size", NULL };

  return revision->client == 0 && g_strv_contains (names, change->name);
}

static void
pass_over (OrrReplica *self, const OrrFactMap *news, const OrrRevision *revision, const OrrFact *change)
{
  const OrrFact *class = orr_fact_map_find (news, change->object, ORR_FACT_CLASS);
  gboolean is_extent = g_str_equal (change->name, ORR_FACT_EXTENT);

  if (class && !class->value)
    {
      g_hash_table_remove (self->area->missed, &change->object);
      return;
    }
  if (!class)
    orr_id_set_add (self->area->missed, change->object);
  if (is_extent && change->value)
    self->area->should_survey = TRUE;
  else if (is_extent || outdates_extent (revision, change))
    orr_replica_need (self, change->object);
}

static OrrFactMap *
gather_news (OrrReplica *self, const OrrFact *changes, guint count)
{
  OrrFactMap *news = orr_fact_map_new ();

  for (const OrrFact *change = changes; change < changes + count; change++)
    {
      if (self->area->meanwhile)
        orr_facts_add (self->area->meanwhile, change->object, change->name, change->value);
      if (g_str_equal (change->name, ORR_FACT_EXTENT))
        self->area->should_count = self->area->should_unload = TRUE;
      if (change->name[0] == '@' && !orr_replica_knows (self, change->object))
        orr_fact_map_set (news, change->object, change->name, change->value);
    }
  return news;
}

gboolean *
orr_replica_sift (OrrReplica *self, const OrrRevision *revision, const OrrFact *changes)
{
  g_autoptr (OrrFactMap) news = self->area ? gather_news (self, changes, revision->count) : NULL;
  gboolean *verdicts;

  if (!self->area || !self->area->is_partial)
    return NULL;
  verdicts = g_new (gboolean, revision->count);
  for (guint i = 0; i < revision->count; i++)
    {
      const OrrFact *change = &changes[i];

      verdicts[i] = is_relevant (self, news, change->object);
      if (g_str_equal (change->name, ORR_FACT_PLACE))
        follow_move (self, news, change, verdicts[i]);
      if (!verdicts[i] && !orr_fact_is_reading (change) && !orr_fact_is_event (change))
        pass_over (self, news, revision, change);
    }
  return verdicts;
}

/* Some of the changes are older than the snapshot. That does no harm, since the later ones follow them. */
static OrrFactMap *
bring_up_to_date (const OrrReplica *self, const OrrSnapshot *snapshot, const OrrFacts *meanwhile)
{
  g_autoptr (GHashTable) ids = orr_id_set_new ();
  OrrFactMap *facts = orr_fact_map_new ();

  for (guint i = 0; i < snapshot->facts->items->len; i++)
    {
      const OrrFact *fact = orr_facts_get (snapshot->facts, i);

      if (orr_fact_map_list (self->facts, fact->object))
        continue;
      orr_id_set_add (ids, fact->object);
      orr_fact_map_apply (facts, fact);
    }
  for (guint i = 0; i < meanwhile->items->len; i++)
    if (g_hash_table_contains (ids, &orr_facts_get (meanwhile, i)->object))
      orr_fact_map_apply (facts, orr_facts_get (meanwhile, i));
  return facts;
}

/* Returns whether what was worked out about the object's past lacks something. */
static gboolean
adopt (OrrReplica *self, OrrId object, const GArray *facts)
{
  for (guint i = 0; i < facts->len; i++)
    orr_fact_map_apply (self->facts, &g_array_index (facts, OrrFact, i));
  orr_reconciler_touch (self->reconciler, object);
  return g_hash_table_remove (self->area->missed, &object) ||
         (self->past && orr_fact_map_list (self->past, object));
}

void
orr_replica_merge (OrrReplica *self, const OrrSnapshot *snapshot, const OrrFacts *meanwhile)
{
  g_autoptr (OrrFactMap) facts = bring_up_to_date (self, snapshot, meanwhile);
  g_autoptr (GArray) ids = orr_fact_map_list_objects (facts);
  gboolean has_missed = FALSE;
  OrrId parent;

  for (guint i = 0; i < ids->len; i++)
    has_missed |=
        adopt (self, g_array_index (ids, OrrId, i), orr_fact_map_list (facts, g_array_index (ids, OrrId, i)));
  for (guint i = 0; i < ids->len; i++)
    if (find_parent (orr_fact_map_get (facts, g_array_index (ids, OrrId, i), ORR_FACT_PLACE), &parent))
      orr_replica_need (self, parent);
  for (guint i = 0; i < meanwhile->items->len; i++)
    {
      const OrrFact *change = orr_facts_get (meanwhile, i);

      if (g_str_equal (change->name, ORR_FACT_PLACE) && find_parent (change->value, &parent) &&
          orr_fact_map_list (facts, parent))
        orr_replica_need (self, change->object);
    }
  if (has_missed)
    ORR_REPLICA_TELL (self, reloaded);
}
