#include "world/orr-era.h"

#include "base/orr-array.h"
#include "world/orr-replica-past.h"

/* A change to the document. */
typedef struct
{
  guint change;
  gboolean was_applied;
  const char *before; /* known once it was */
} Edit;

static void
copy_readings (OrrFactMap *to, const OrrFactMap *from)
{
  g_autoptr (GArray) ids = orr_fact_map_list_objects (from);

  for (guint i = 0; i < ids->len; i++)
    {
      const GArray *facts = orr_fact_map_list (from, g_array_index (ids, OrrId, i));

      for (guint j = 0; j < facts->len; j++)
        if (orr_fact_is_reading (&g_array_index (facts, OrrFact, j)))
          orr_fact_map_apply (to, &g_array_index (facts, OrrFact, j));
    }
}

OrrEra *
orr_era_new (const OrrReplica *replica, OrrTime from)
{
  OrrEra *self = g_new (OrrEra, 1);

  *self = (OrrEra){
    .from = from,
    .until = ORR_TIME_END,
    .opening = orr_fact_map_new (),
    .changes = orr_facts_new (),
    .times = orr_array_new (sizeof (OrrTime), NULL),
    .overlay = orr_fact_map_new (),
    .replica = replica,
    .edits = orr_array_new (sizeof (Edit), NULL),
  };
  copy_readings (self->opening, orr_replica_get_facts (replica));
  return self;
}

void
orr_era_free (OrrEra *self)
{
  orr_fact_map_free (self->opening);
  orr_facts_free (self->changes);
  g_array_unref (self->times);
  orr_fact_map_free (self->overlay);
  g_array_unref (self->edits);
  g_free (self);
}

void
orr_era_forewarn (OrrEra *self, const OrrFact *change)
{
  const OrrFactMap *facts = orr_replica_get_facts (self->replica);
  const char *before = orr_fact_map_get (facts, change->object, change->name);

  /* Nothing is known of an object that is not loaded. */
  if (!before && !orr_fact_map_list (facts, change->object) && !g_str_equal (change->name, ORR_FACT_CLASS))
    return;
  if (!orr_fact_map_find (self->overlay, change->object, change->name))
    orr_fact_map_set (self->overlay, change->object, change->name, before);
}

void
orr_era_append (OrrEra *self, OrrTime time, const OrrFact *changes, guint count)
{
  for (const OrrFact *change = changes; change < changes + count; change++)
    {
      if (!orr_fact_is_reading (change) && !orr_fact_is_event (change))
        g_array_append_vals (self->edits, &(Edit){ self->times->len }, 1);
      orr_facts_add (self->changes, change->object, change->name, change->value);
      g_array_append_val (self->times, time);
    }
}

static void
append_page (OrrEra *self, const OrrRevisions *page)
{
  for (guint i = 0; i < page->revisions->len; i++)
    {
      const OrrRevision *revision = &g_array_index (page->revisions, OrrRevision, i);

      if (revision->count > 0)
        orr_era_append (self, revision->time, orr_facts_get (page->changes, revision->first),
                        revision->count);
    }
}

void
orr_era_fill (OrrEra *self, const OrrExcerpt *excerpt)
{
  self->from = excerpt->from;
  self->until = excerpt->until;
  for (guint i = 0; i < excerpt->difference->items->len; i++)
    {
      const OrrFact *fact = orr_facts_get (excerpt->difference, i);

      if (orr_fact_is_reading (fact))
        orr_fact_map_apply (self->opening, fact);
      else
        orr_fact_map_set (self->overlay, fact->object, fact->name, fact->value);
    }
  for (guint i = 0; i < excerpt->pages->len; i++)
    append_page (self, excerpt->pages->pdata[i]);
}

static OrrTime
get_edit_time (const OrrEra *self, guint edit)
{
  return g_array_index (self->times, OrrTime, g_array_index (self->edits, Edit, edit).change);
}

static guint
count_edits (const OrrEra *self, OrrTime time)
{
  guint count;

  ORR_PARTITION (count, self->edits->len, get_edit_time (self, count) <= time);
  return count;
}

static const char *
keep_value (OrrEra *self, const OrrFact *change)
{
  const OrrFact *fact = orr_fact_map_find (self->overlay, change->object, change->name);
  const char *value =
      fact ? fact->value
           : orr_fact_map_get (orr_replica_get_facts (self->replica), change->object, change->name);

  return value ? g_string_chunk_insert (self->changes->strings, value) : NULL;
}

void
orr_era_seek (OrrEra *self, OrrTime time, OrrReplica *replica)
{
  for (guint goal = count_edits (self, time); self->n_applied != goal;)
    {
      gboolean is_forward = self->n_applied < goal;
      Edit *edit = &g_array_index (self->edits, Edit, is_forward ? self->n_applied++ : --self->n_applied);
      const OrrFact *change = orr_facts_get (self->changes, edit->change);

      if (!edit->was_applied)
        *edit = (Edit){ edit->change, TRUE, keep_value (self, change) };
      orr_fact_map_set (self->overlay, change->object, change->name,
                        is_forward ? change->value : edit->before);
      if (replica)
        orr_replica_touch (replica, change->object);
    }
}

OrrTime
orr_era_find_stop (const OrrEra *self, OrrTime time, int direction)
{
  guint count = count_edits (self, direction > 0 ? time : time - 1);

  if (direction < 0)
    return count > 0 ? get_edit_time (self, count - 1) : self->from - 1;
  return count < self->edits->len ? get_edit_time (self, count) : self->until + (self->until < ORR_TIME_END);
}
