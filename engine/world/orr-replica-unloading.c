/* Lets go of what is far away, and says how much of the world is left. */

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "world/orr-replica-streaming.h"

#define SLICE 256

/* In reaches. Going to and fro by less than the difference loads nothing twice. */
#define FAR 1.5

/* A query by area also finds what is a metre or two beyond it. */
#define SLACK 4

static gboolean
is_far (const OrrArea *self, OrrExtent extent)
{
  double far = FAR * self->reach + SLACK;

  for (guint i = 0; i < self->points->len; i++)
    {
      OrrVec point = g_array_index (self->points, OrrVec, i);

      if (orr_extent_meets (extent,
                            (OrrExtent){ point.x - far, point.y - far, point.x + far, point.y + far }))
        return FALSE;
    }
  return TRUE;
}

static gboolean
has_readings (const OrrReplica *self, OrrId object)
{
  const GArray *facts = orr_fact_map_list (self->facts, object);

  for (guint i = 0; facts && i < facts->len; i++)
    if (orr_fact_is_reading (&g_array_index (facts, OrrFact, i)))
      return TRUE;
  return FALSE;
}

static gboolean
may_go (const OrrReplica *self, const OrrNode *top, GHashTable *held)
{
  OrrExtent extent, real;

  if (!orr_extent_parse (orr_fact_map_get (self->facts, top->id, ORR_FACT_EXTENT), &extent) ||
      !is_far (self->area, extent))
    return FALSE;
  for (const OrrNode *node = top; node; node = orr_node_walk (node, top))
    if (g_hash_table_contains (held, &node->id) || g_hash_table_contains (self->area->edited, &node->id) ||
        orr_replica_has_unsent_for (self, node->id) || has_readings (self, node->id))
      return FALSE;

  /* It may have come to be referred to. And with a wrong extent, it would not be found again. */
  return orr_extent_measure (self->document, top, &real) && orr_extent_covers (extent, real);
}

static GHashTable *
list_held (const OrrReplica *self, const GArray *kept)
{
  GHashTable *held = orr_id_set_new ();

  orr_id_set_add_all (held, kept);
  for (guint i = 0; self->presence && i < self->presence->clients->len; i++)
    orr_id_set_add_all (held, g_array_index (self->presence->clients, OrrClient, i).leases);
  return held;
}

static void
forget (OrrReplica *self, const OrrNode *top)
{
  for (const OrrNode *node = top; node; node = orr_node_walk (node, top))
    orr_fact_map_remove_object (self->facts, node->id);
  orr_reconciler_touch (self->reconciler, top->id);
}

/* The nodes go at once, so that no edit can come between. */
static guint
unload (OrrReplica *self, const GArray *kept)
{
  g_autoptr (GHashTable) held = list_held (self, kept);
  const OrrNode *root = orr_document_get_root (self->document);
  guint count = 0;

  for (guint i = 0; i < orr_node_count_children (root) && count < SLICE; i++)
    if (may_go (self, orr_node_get_child (root, i), held))
      {
        forget (self, orr_node_get_child (root, i));
        count++;
      }
  self->area->should_unload = count == SLICE;
  if (count == 0)
    return 0;
  self->area->is_partial = TRUE;
  orr_replica_show (self);
  ORR_REPLICA_TELL (self, changed);
  return count;
}

/* The document must show just what the facts say. Offline, nothing that went could come back. */
static gboolean
can_unload (const OrrReplica *self)
{
  return !isinf (self->area->reach) && !self->area->meanwhile && !self->past &&
         self->state == ORR_REPLICA_ONLINE && !orr_document_is_editing (self->document) &&
         !orr_reconciler_has_work (self->reconciler);
}

guint
orr_replica_roam (OrrReplica *self, const GArray *points, const GArray *kept)
{
  guint64 hash = kept->len > 0 ? orr_hash_bytes (kept->data, kept->len * sizeof (OrrId), 0) : 0;

  if (!orr_replica_can_roam (self))
    return 0;
  self->area->should_unload |= hash != self->area->kept_hash;
  self->area->kept_hash = hash;
  orr_replica_move_to (self, points);
  return self->area->should_unload && can_unload (self) ? unload (self, kept) : 0;
}

gboolean
orr_replica_can_roam (const OrrReplica *self)
{
  return self->area &&
         (self->area->is_partial ||
          orr_replica_get_fact (self, orr_document_get_root (self->document)->id, ORR_FACT_BY_AREA));
}

OrrCoverage
orr_replica_get_coverage (const OrrReplica *self)
{
  const OrrNode *root = orr_document_get_root (self->document);
  OrrCoverage coverage = { 0 };

  for (guint i = 0; i < orr_node_count_children (root); i++)
    coverage.n_loaded +=
        orr_fact_map_get (self->facts, orr_node_get_child (root, i)->id, ORR_FACT_EXTENT) != NULL;
  coverage.n_total = coverage.n_loaded;
  if (self->area && self->area->is_partial)
    {
      coverage.n_total = MAX (coverage.n_loaded, self->area->n_total);
      coverage.bounds = self->area->bounds;
    }
  return coverage;
}
