#include "visual/orr-parts.h"

/* Up to this many children are simply gone through. */
#define FEW_CHILDREN 64

struct _OrrParts
{
  const OrrDocument *document;
  GHashTable *crowded; /* by the id of a model that has had more, a set of the ids of its parts */
  GPtrArray *listed;
};

static gpointer
dup_id (OrrId id)
{
  return g_memdup2 (&id, sizeof id);
}

OrrParts *
orr_parts_new (const OrrDocument *document)
{
  OrrParts *self = g_new (OrrParts, 1);

  *self = (OrrParts){ document,
                      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free,
                                             (GDestroyNotify) g_hash_table_unref),
                      g_ptr_array_new () };
  return self;
}

void
orr_parts_free (OrrParts *self)
{
  g_hash_table_unref (self->crowded);
  g_ptr_array_unref (self->listed);
  g_free (self);
}

void
orr_parts_follow (OrrParts *self, const OrrChange *change)
{
  GHashTable *ids;

  if (change->kind == ORR_CHANGE_REMOVE)
    g_hash_table_remove (self->crowded, &change->id);
  if (change->kind == ORR_CHANGE_SET || !orr_type_is_machine_part (change->type))
    return;
  ids = change->kind != ORR_CHANGE_INSERT ? g_hash_table_lookup (self->crowded, &change->old_place.parent)
                                          : NULL;
  if (ids)
    g_hash_table_remove (ids, &change->id);
  ids = change->kind != ORR_CHANGE_REMOVE ? g_hash_table_lookup (self->crowded, &change->new_place.parent)
                                          : NULL;
  if (ids)
    g_hash_table_add (ids, dup_id (change->id));
}

static GHashTable *
get_ids (OrrParts *self, const OrrNode *model)
{
  GHashTable *ids = g_hash_table_lookup (self->crowded, &model->id);

  if (ids)
    return ids;
  ids = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  for (guint i = 0; i < orr_node_count_children (model); i++)
    if (orr_type_is_machine_part (orr_node_get_child (model, i)->type))
      g_hash_table_add (ids, dup_id (orr_node_get_child (model, i)->id));
  g_hash_table_insert (self->crowded, dup_id (model->id), ids);
  return ids;
}

const GPtrArray *
orr_parts_list (OrrParts *self, const OrrNode *model)
{
  GHashTableIter iter;
  gpointer id;

  if (model->children && model->children->len <= FEW_CHILDREN)
    return model->children;
  if (self->listed->len > 0)
    g_ptr_array_set_size (self->listed, 0);
  if (!model->children)
    return self->listed;
  for (g_hash_table_iter_init (&iter, get_ids (self, model)); g_hash_table_iter_next (&iter, &id, NULL);)
    g_ptr_array_add (self->listed, (gpointer) orr_document_lookup (self->document, *(const OrrId *) id));
  g_ptr_array_sort (self->listed, orr_node_compare_pointers);
  return self->listed;
}
