/* Asks the database what is near, and then for its facts a slice at a time, so that frames are drawn and
 * edits sent in between. */

#include "base/orr-array.h"
#include "world/orr-replica-streaming.h"
#include "world/orr-store-private.h"

#define SLICE 64
#define SLICE_OF_EVERYTHING 512

/* A survey goes this much further than the reach, and holds until a point has moved as far. */
#define LEAD 0.125

/* Each is twice as wide as the one before, and so what is near comes first. */
#define N_RINGS 4

typedef struct
{
  OrrReplica *replica;
  GArray *points; /* for a survey */
  double reach;
  gint64 count; /* of extents; -1 unless that is asked for */
  GArray *ids;  /* that it found; or to read, if there are no points */
  OrrSnapshot *snapshot;
} Question;

OrrArea *
orr_area_new (void)
{
  OrrArea self = { .reach = INFINITY,
                   .points = orr_array_new (sizeof (OrrVec), NULL),
                   .nearby = orr_array_new (sizeof (OrrId), NULL),
                   .needed = orr_id_set_new (),
                   .missed = orr_id_set_new (),
                   .edited = orr_id_set_new () };

  return g_memdup2 (&self, sizeof self);
}

void
orr_area_free (OrrArea *self)
{
  g_array_unref (self->points);
  g_array_unref (self->nearby);
  g_hash_table_unref (self->needed);
  g_hash_table_unref (self->missed);
  g_hash_table_unref (self->edited);
  g_clear_pointer (&self->meanwhile, orr_facts_free);
  g_free (self);
}

void
orr_area_reset (OrrArea *self)
{
  g_clear_pointer (&self->meanwhile, orr_facts_free);
  g_hash_table_remove_all (self->missed);
  g_hash_table_remove_all (self->needed);
  self->is_partial = FALSE;
  self->should_unload = self->should_count = TRUE;
}

static gboolean
count_extents (OrrStore *store, gint64 *count, GError **error)
{
  return orr_store_ask_long (store, "SELECT count (*) FROM extent", ORR_SQL_NOTHING, orr_sql_take_integer,
                             count, error);
}

static void
take_extent (const OrrSqlRow *row, gpointer data)
{
  OrrExtent *all = data, one;

  if (orr_extent_parse (row->texts[0], &one))
    *all = (OrrExtent){ MIN (all->x0, one.x0), MIN (all->y0, one.y0), MAX (all->x1, one.x1),
                        MAX (all->y1, one.y1) };
}

OrrSnapshot *
orr_area_read_start (OrrArea *self, OrrStore *store, GError **error)
{
  gint64 count = 0;

  if (self && !count_extents (store, &count, error))
    return NULL;
  if (self)
    self->n_total = (guint) count;
  if (!self || count <= ORR_SMALL_WORLD)
    return orr_store_read (store, 0, ORR_SCOPE_ALL, error);
  self->reach = ORR_USUAL_REACH;
  self->is_partial = TRUE;
  self->bounds = (OrrExtent){ INFINITY, INFINITY, -INFINITY, -INFINITY };
  return orr_store_ask_long (store,
                             "SELECT value FROM extent CROSS JOIN property"
                             " WHERE property.object = extent.object AND name = '@extent'",
                             ORR_SQL_NOTHING, take_extent, &self->bounds, error)
             ? orr_store_read (store, 0, ORR_SCOPE_UNBOUNDED, error)
             : NULL;
}

static void
question_free (gpointer data)
{
  Question *self = data;

  g_clear_pointer (&self->points, g_array_unref);
  g_clear_pointer (&self->snapshot, orr_snapshot_free);
  g_array_unref (self->ids);
  g_free (self);
}

static gboolean
survey_square (Question *self, OrrStore *store, OrrVec middle, double reach, GHashTable *found,
               GError **error)
{
  g_autoptr (GArray) ids = orr_store_find_in_area (
      store, (double[]){ middle.x - reach, middle.y - reach, middle.x + reach, middle.y + reach }, error);

  for (guint i = 0; ids && i < ids->len; i++)
    if (!g_hash_table_contains (found, &g_array_index (ids, OrrId, i)))
      {
        orr_id_set_add (found, g_array_index (ids, OrrId, i));
        g_array_append_val (self->ids, g_array_index (ids, OrrId, i));
      }
  return ids != NULL;
}

static gboolean
survey (OrrStore *store, guint64 client, gpointer data, GError **error)
{
  Question *self = data;
  g_autoptr (GHashTable) found = orr_id_set_new ();
  double near = isinf (self->reach) ? ORR_USUAL_REACH : self->reach * (1 + LEAD);

  for (int ring = 1 - N_RINGS; ring <= 0; ring++)
    for (guint i = 0; i < self->points->len; i++)
      if (!survey_square (self, store, g_array_index (self->points, OrrVec, i), ldexp (near, ring), found,
                          error))
        return FALSE;
  return (!isinf (self->reach) || survey_square (self, store, (OrrVec){ 0 }, INFINITY, found, error)) &&
         (self->count < 0 || count_extents (store, &self->count, error));
}

static void
take_survey (const GError *error, gpointer data)
{
  const Question *question = data;
  OrrReplica *self = question->replica;
  OrrArea *area = self->area;

  area->is_asking = FALSE;
  if (error)
    {
      area->should_survey = area->should_count = TRUE;
      return;
    }
  if (question->count >= 0)
    area->n_total = (guint) question->count;
  g_array_set_size (area->nearby, 0);
  for (guint i = question->ids->len; i-- > 0;)
    if (!orr_replica_knows (self, g_array_index (question->ids, OrrId, i)))
      g_array_append_val (area->nearby, g_array_index (question->ids, OrrId, i));
  orr_replica_load (self);
  ORR_REPLICA_TELL (self, changed);
}

static void
ask (OrrReplica *self, Question question, OrrErrandFunc func, OrrErrandDone done)
{
  question.replica = self;
  self->area->is_asking = TRUE;
  orr_uplink_run (self->link, func, done, g_memdup2 (&question, sizeof question), question_free);
}

static void
ask_what_is_near (OrrReplica *self)
{
  OrrArea *area = self->area;

  ask (self,
       (Question){ .points = g_array_copy (area->points),
                   .reach = area->reach,
                   .count = area->should_count ? 0 : -1,
                   .ids = orr_array_new (sizeof (OrrId), NULL) },
       survey, take_survey);
  area->should_survey = area->should_count = FALSE;
}

static gboolean
read_slice (OrrStore *store, guint64 client, gpointer data, GError **error)
{
  Question *self = data;

  g_clear_pointer (&self->snapshot, orr_snapshot_free);
  self->snapshot = orr_store_read_objects (store, self->ids, error);
  return self->snapshot != NULL;
}

/* The revisions that the slice has seen come before it, unless the link was cut in between. */
static void
take_slice (const GError *error, gpointer data)
{
  const Question *question = data;
  OrrReplica *self = question->replica;
  g_autoptr (OrrFacts) meanwhile = g_steal_pointer (&self->area->meanwhile);

  self->area->is_asking = FALSE;
  if (error || question->snapshot->revision > self->revision)
    {
      orr_id_set_add_all (self->area->needed, question->ids);
      return;
    }
  if (meanwhile)
    orr_replica_merge (self, question->snapshot, meanwhile);
  self->area->should_unload = TRUE;
  orr_replica_proceed (self);
  orr_replica_load (self);
}

static gboolean
ask_for_slice (OrrReplica *self)
{
  OrrArea *area = self->area;
  g_autoptr (GArray) ids = orr_array_new (sizeof (OrrId), NULL);
  guint size = isinf (area->reach) ? SLICE_OF_EVERYTHING : SLICE;
  GHashTableIter iter;
  gpointer id;

  for (g_hash_table_iter_init (&iter, area->needed);
       ids->len < size && g_hash_table_iter_next (&iter, &id, NULL); g_hash_table_iter_remove (&iter))
    if (!orr_replica_knows (self, *(OrrId *) id))
      g_array_append_vals (ids, id, 1);
  for (; ids->len < size && area->nearby->len > 0; g_array_set_size (area->nearby, area->nearby->len - 1))
    if (!orr_replica_knows (self, g_array_index (area->nearby, OrrId, area->nearby->len - 1)))
      g_array_append_val (ids, g_array_index (area->nearby, OrrId, area->nearby->len - 1));
  if (ids->len == 0)
    return FALSE;
  area->meanwhile = orr_facts_new ();
  ask (self, (Question){ .ids = g_steal_pointer (&ids) }, read_slice, take_slice);
  return TRUE;
}

void
orr_replica_load (OrrReplica *self)
{
  OrrArea *area = self->area;

  if (!area || !area->is_partial || area->is_asking || self->state != ORR_REPLICA_ONLINE ||
      ask_for_slice (self))
    return;
  if (area->should_survey || area->should_count)
    ask_what_is_near (self);
  else if (isinf (area->reach))
    area->is_partial = FALSE;
}

static gboolean
has_moved (const OrrArea *self, const GArray *points)
{
  for (guint i = 0; points->len == self->points->len && i < points->len; i++)
    {
      OrrVec now = g_array_index (points, OrrVec, i), then = g_array_index (self->points, OrrVec, i);

      if (MAX (fabs (now.x - then.x), fabs (now.y - then.y)) > LEAD * MIN (self->reach, ORR_USUAL_REACH))
        return TRUE;
    }
  return points->len != self->points->len;
}

void
orr_replica_move_to (OrrReplica *self, const GArray *points)
{
  OrrArea *area = self->area;

  if (has_moved (area, points))
    {
      g_array_set_size (area->points, 0);
      g_array_append_vals (area->points, points->data, points->len);
      area->should_survey = area->should_unload = TRUE;
    }

  /* What was near the place before can wait. */
  if (area->should_survey && !isinf (area->reach))
    g_array_set_size (area->nearby, 0);
  orr_replica_load (self);
}

double
orr_replica_get_reach (const OrrReplica *self)
{
  return self->area ? self->area->reach : INFINITY;
}

void
orr_replica_set_reach (OrrReplica *self, double reach)
{
  g_return_if_fail (self->area && reach > 0);

  self->area->reach = reach;
  self->area->should_survey = self->area->should_unload = TRUE;
  orr_replica_load (self);
  ORR_REPLICA_TELL (self, changed);
}

gboolean
orr_replica_is_loading (const OrrReplica *self)
{
  const OrrArea *area = self->area;

  return orr_courier_is_fetching (self->courier) || orr_reconciler_has_work (self->reconciler) ||
         (area && area->is_partial &&
          (area->is_asking || area->should_survey || area->nearby->len > 0 ||
           g_hash_table_size (area->needed) > 0));
}

gboolean
orr_replica_is_whole (const OrrReplica *self)
{
  return !self->area || !self->area->is_partial;
}
