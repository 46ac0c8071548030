#include "base/orr-array.h"
#include "model/orr-document-private.h"
#include "model/orr-order.h"

#define ROOT_ID 1

typedef struct
{
  OrrNodeTest test;
  guint count;
} Tally;

OrrDocument *
orr_document_new (void)
{
  OrrDocument *self = g_new0 (OrrDocument, 1);

  self->registry = orr_registry_new ();
  self->root = orr_node_new (&orr_scene_type, ROOT_ID);
  self->nodes = g_hash_table_new (g_int64_hash, g_int64_equal);
  orr_document_index (self, self->root);
  self->listeners = orr_array_new (sizeof (OrrListener), NULL);
  self->tallies = orr_array_new (sizeof (Tally), NULL);
  orr_document_init_history (self);
  return self;
}

void
orr_document_free (OrrDocument *self)
{
  g_datalist_clear (&self->attachments);
  g_array_unref (self->listeners);
  g_array_unref (self->tallies);
  orr_document_clear_history (self);
  g_hash_table_unref (self->nodes);
  orr_node_free (self->root);
  g_ptr_array_unref (self->registry);
  g_free (self);
}

void
orr_document_listen (OrrDocument *self, OrrChangeFunc func, gpointer data)
{
  g_array_append_vals (self->listeners, &(OrrListener){ func, NULL, data }, 1);
}

void
orr_document_listen_to_steps (OrrDocument *self, OrrStepFunc func, gpointer data)
{
  g_array_append_vals (self->listeners, &(OrrListener){ NULL, func, data }, 1);
}

void
orr_document_unlisten (OrrDocument *self, gpointer data)
{
  for (guint i = self->listeners->len; i-- > 0;)
    if (g_array_index (self->listeners, OrrListener, i).data == data)
      g_array_remove_index (self->listeners, i);
}

GData **
orr_document_get_attachments (const OrrDocument *self)
{
  return (GData **) &self->attachments;
}

GPtrArray *
orr_document_get_registry (const OrrDocument *self)
{
  return self->registry;
}

const OrrNode *
orr_document_get_root (const OrrDocument *self)
{
  return self->root;
}

guint
orr_document_count_nodes (const OrrDocument *self)
{
  return g_hash_table_size (self->nodes);
}

guint
orr_document_tally (const OrrDocument *self, OrrNodeTest test)
{
  Tally tally = { test };

  for (guint i = 0; i < self->tallies->len; i++)
    if (g_array_index (self->tallies, Tally, i).test == test)
      return g_array_index (self->tallies, Tally, i).count;
  for (const OrrNode *node = self->root; node; node = orr_node_walk (node, self->root))
    tally.count += test (node) != FALSE;
  g_array_append_val (self->tallies, tally);
  return tally.count;
}

static void
add_to_tallies (OrrDocument *self, const OrrNode *node, int amount)
{
  for (guint i = 0; i < self->tallies->len; i++)
    {
      Tally *tally = &g_array_index (self->tallies, Tally, i);

      tally->count += tally->test (node) ? amount : 0;
    }
}

static OrrNode *
lookup (const OrrDocument *self, OrrId id)
{
  return g_hash_table_lookup (self->nodes, &id);
}

const OrrNode *
orr_document_lookup (const OrrDocument *self, OrrId id)
{
  return lookup (self, id);
}

OrrId
orr_document_make_id (const OrrDocument *self)
{
  OrrId id;

  do
    id = (OrrId) g_random_int () << 32 | g_random_int ();
  while (id == 0 || lookup (self, id));
  return id;
}

/* Clients of a shared world can give two siblings the same key, and must still agree on their order. */
static gboolean
comes_before (const OrrNode *a, const OrrNode *b)
{
  int order = strcmp (a->key, b->key);

  return order < 0 || (order == 0 && a->id <= b->id);
}

static void
note_parameter (OrrNode *node)
{
  GPtrArray *all;
  guint index;

  if (node->type != &orr_parameter_type)
    return;
  all = node->parent->parameters = node->parent->parameters ? node->parent->parameters : g_ptr_array_new ();
  ORR_PARTITION (index, all->len, comes_before (all->pdata[index], node));
  g_ptr_array_insert (all, (int) index, node);
}

static void
attach (OrrNode *node, OrrNode *parent, const char *key)
{
  guint index;

  if (!parent->children)
    parent->children = g_ptr_array_new ();
  node->parent = parent;
  node->key = g_strdup (key);
  ORR_PARTITION (index, parent->children->len, comes_before (orr_node_get_child (parent, index), node));
  g_ptr_array_insert (parent->children, (int) index, node);
  note_parameter (node);
}

static void
attach_last (OrrNode *node, OrrNode *parent, char *key)
{
  if (!parent->children)
    parent->children = g_ptr_array_new ();
  g_ptr_array_add (parent->children, node);
  node->parent = parent;
  node->key = key;
  note_parameter (node);
}

void
orr_document_append (OrrNode *parent, OrrNode *node)
{
  guint count = orr_node_count_children (parent);

  attach_last (node, parent,
               orr_order_between (count > 0 ? orr_node_get_child (parent, count - 1)->key : NULL, NULL));
}

void
orr_document_index (OrrDocument *self, OrrNode *node)
{
  g_hash_table_add (self->nodes, node);
}

static OrrNode *
copy_tree (OrrDocument *into, const OrrNode *node)
{
  OrrNode *copy = orr_node_copy (node);

  orr_document_index (into, copy);
  for (guint i = 0; i < orr_node_count_children (node); i++)
    attach_last (copy_tree (into, orr_node_get_child (node, i)), copy,
                 g_strdup (orr_node_get_child (node, i)->key));
  return copy;
}

OrrDocument *
orr_document_copy (const OrrDocument *self)
{
  OrrDocument *copy = orr_document_new ();
  g_autoptr (OrrNode) empty_root = copy->root;

  g_ptr_array_set_size (copy->registry, 0);
  g_ptr_array_extend (copy->registry, self->registry, NULL, NULL);
  copy->root = copy_tree (copy, self->root);
  return copy;
}

static void
detach (OrrNode *node)
{
  g_ptr_array_remove_index (node->parent->children, orr_node_get_index (node));
  if (node->type == &orr_parameter_type)
    g_ptr_array_remove (node->parent->parameters, node);
  g_clear_pointer (&node->key, g_free);
}

gboolean
orr_document_make (OrrDocument *self, const OrrChange *change)
{
  OrrNode *node = lookup (self, change->id);
  OrrNode *parent = lookup (self, change->new_place.parent);

  if (change->kind == ORR_CHANGE_INSERT && !node && parent)
    {
      node = orr_node_copy (change->content);
      orr_document_index (self, node);
      attach (node, parent, change->new_place.key);
      add_to_tallies (self, node, 1);
    }
  else if (change->kind == ORR_CHANGE_REMOVE && node && orr_node_count_children (node) == 0)
    {
      add_to_tallies (self, node, -1);
      detach (node);
      g_hash_table_remove (self->nodes, &node->id);
      orr_node_free (node);
    }
  else if (change->kind == ORR_CHANGE_MOVE && node && parent && !orr_node_is_within (parent, node))
    {
      detach (node);
      attach (node, parent, change->new_place.key);
    }
  else if (change->kind == ORR_CHANGE_SET && node && node->type == change->type)
    {
      add_to_tallies (self, node, -1);
      orr_node_init (node, change->property->name, change->new_value);
      add_to_tallies (self, node, 1);
    }
  else
    return FALSE;

  for (guint i = 0; i < self->listeners->len; i++)
    {
      const OrrListener *listener = &g_array_index (self->listeners, OrrListener, i);

      if (listener->on_change)
        listener->on_change (change, listener->data);
    }
  return TRUE;
}

static OrrPlace
make_place (const OrrNode *parent, const OrrNode *before)
{
  guint index = before ? orr_node_get_index (before) : orr_node_count_children (parent);

  return (OrrPlace){ parent->id,
                     orr_order_between (index > 0 ? orr_node_get_child (parent, index - 1)->key : NULL,
                                        before ? before->key : NULL) };
}

static OrrPlace
get_place (const OrrNode *node)
{
  return (OrrPlace){ node->parent->id, g_strdup (node->key) };
}

const OrrNode *
orr_document_insert (OrrDocument *self, OrrNode *node, const OrrNode *parent, const OrrNode *before)
{
  OrrId id = node->id;

  g_return_val_if_fail (self->open && id != 0 && !lookup (self, id) && (!before || before->parent == parent),
                        NULL);

  orr_document_apply (self, (OrrChange){ .kind = ORR_CHANGE_INSERT,
                                         .id = id,
                                         .type = node->type,
                                         .new_place = make_place (parent, before),
                                         .content = node });
  return lookup (self, id);
}

void
orr_document_remove (OrrDocument *self, const OrrNode *node)
{
  g_return_if_fail (self->open && node->parent);

  while (orr_node_count_children (node) > 0)
    orr_document_remove (self, orr_node_get_child (node, orr_node_count_children (node) - 1));
  orr_document_apply (self, (OrrChange){ .kind = ORR_CHANGE_REMOVE,
                                         .id = node->id,
                                         .type = node->type,
                                         .old_place = get_place (node),
                                         .content = orr_node_copy (node) });
}

void
orr_document_move (OrrDocument *self, const OrrNode *node, const OrrNode *parent, const OrrNode *before)
{
  g_return_if_fail (self->open && node->parent && parent && (!before || before->parent == parent));
  g_return_if_fail (!orr_node_is_within (parent, node));

  if (before != node)
    orr_document_apply (self, (OrrChange){ .kind = ORR_CHANGE_MOVE,
                                           .id = node->id,
                                           .type = node->type,
                                           .old_place = get_place (node),
                                           .new_place = make_place (parent, before) });
}

void
orr_document_set (OrrDocument *self, const OrrNode *node, const char *name, OrrDatum value)
{
  int index = orr_type_find (node->type, name);
  const OrrProperty *property;

  g_return_if_fail (self->open && index >= 0);

  property = &node->type->properties[index];
  value = orr_datum_clamp (property, value);
  if (!orr_datum_equal (property, node->values[index], value))
    orr_document_apply (self, (OrrChange){ .kind = ORR_CHANGE_SET,
                                           .id = node->id,
                                           .type = node->type,
                                           .property = property,
                                           .old_value = orr_datum_copy (property, node->values[index]),
                                           .new_value = orr_datum_copy (property, value) });
}
