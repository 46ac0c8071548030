/* Keeps extents right. An edit carries the extents that it changes. Those that edits at the same time or
 * plain SQL have left wrong are mended by any editor who has the object. */

#include "base/orr-array.h"
#include "world/orr-replica-streaming.h"

static const OrrNode *
get_root (const OrrReplica *self)
{
  return orr_document_get_root (self->document);
}

static gboolean
has_extents (const OrrReplica *self)
{
  return orr_replica_get_fact (self, get_root (self)->id, ORR_FACT_BY_AREA) != NULL;
}

static void
doubt (OrrReplica *self, OrrId id)
{
  const OrrNode *node = orr_document_lookup (self->document, id);

  while (node && node->parent && node->parent->parent)
    node = node->parent;
  if (node && node->parent)
    orr_id_set_add (self->doubted, node->id);
}

/* Undoing may bring a reference back, so an edit keeps what it referred to before as well. */
static void
follow_reference (OrrReplica *self, OrrId target, gboolean is_own)
{
  if (target == 0)
    return;
  doubt (self, target);
  if (self->area && is_own)
    orr_id_set_add (self->area->edited, target);
  else if (self->area)
    orr_replica_need (self, target);
}

void
orr_replica_doubt_extents (OrrReplica *self, const OrrChange *change, gboolean is_own)
{
  OrrId ids[] = { change->id, change->old_place.parent, change->new_place.parent };

  if (!self->area && !has_extents (self))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      doubt (self, ids[i]);
      if (self->area && is_own)
        orr_id_set_add (self->area->edited, ids[i]);
    }
  if (change->kind == ORR_CHANGE_SET && change->property->kind == ORR_KIND_REFERENCE)
    {
      follow_reference (self, change->new_value.id, is_own);
      follow_reference (self, is_own ? change->old_value.id : 0, TRUE);
    }
  for (guint i = 0; change->content && i < change->type->n_properties; i++)
    if (change->type->properties[i].kind == ORR_KIND_REFERENCE)
      follow_reference (self, change->content->values[i].id, is_own);
  if (is_own && change->old_place.parent == get_root (self)->id)
    orr_replica_note (&(OrrFact){ change->id, ORR_FACT_EXTENT }, self);
}

/* Returns whether that is an edit. */
static gboolean
remeasure (OrrReplica *self, const OrrNode *node, gboolean only_if_wrong)
{
  OrrExtent real, told;
  gboolean is_told = orr_extent_parse (orr_replica_get_fact (self, node->id, ORR_FACT_EXTENT), &told);
  gboolean is_still = (is_told || !only_if_wrong) && orr_extent_measure (self->document, node, &real);
  g_autofree char *text = NULL;

  if (only_if_wrong && (!is_told || (is_still && orr_extent_covers (told, real))))
    return FALSE;
  text = is_still ? orr_extent_format (real) : NULL;
  orr_replica_note (&(OrrFact){ node->id, ORR_FACT_EXTENT, text }, self);
  return TRUE;
}

static gboolean
remeasure_doubted (OrrReplica *self, gboolean only_if_wrong)
{
  g_autoptr (GArray) ids = orr_array_new (sizeof (OrrId), NULL);
  gboolean is_edited = FALSE;

  orr_id_set_drain (self->doubted, ids);
  for (guint i = 0; i < ids->len; i++)
    {
      const OrrNode *node = orr_document_lookup (self->document, g_array_index (ids, OrrId, i));

      if (node)
        is_edited |= remeasure (self, node, only_if_wrong);
    }
  return is_edited;
}

/* As when a city is added. */
static gboolean
is_large_addition (const OrrReplica *self, const GArray *changes)
{
  guint count = 0;

  for (guint i = 0; i < changes->len; i++)
    count += g_array_index (changes, OrrChange, i).new_place.parent == get_root (self)->id;
  return count >= ORR_EXTENTS_THRESHOLD;
}

void
orr_replica_send_extents (OrrReplica *self, const GArray *changes)
{
  g_autoptr (OrrFacts) facts = NULL;

  if (has_extents (self))
    remeasure_doubted (self, FALSE);
  else if (is_large_addition (self, changes))
    orr_extents_describe (self->document, facts = orr_facts_new ());
  for (guint i = 0; facts && i < facts->items->len; i++)
    orr_replica_note (orr_facts_get (facts, i), self);
  g_hash_table_remove_all (self->doubted);
}

static gboolean
may_edit (const OrrReplica *self)
{
  for (guint i = 0; self->presence && i < self->presence->clients->len; i++)
    if (g_array_index (self->presence->clients, OrrClient, i).id == self->options.client)
      return g_array_index (self->presence->clients, OrrClient, i).rights >= ORR_RIGHTS_EDITOR;
  return FALSE;
}

void
orr_replica_mend_extents (OrrReplica *self)
{
  if (g_hash_table_size (self->doubted) > 0 && !self->past && may_edit (self) &&
      remeasure_doubted (self, TRUE))
    orr_replica_proceed (self);
  g_hash_table_remove_all (self->doubted);
}
