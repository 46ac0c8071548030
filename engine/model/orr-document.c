#include "base/orr-array.h"
#include "model/orr-document-private.h"
#include "model/orr-order.h"

#define ROOT_ID 1

typedef struct
{
  char *label;
  OrrOrigin origin;
  GArray *changes;
  guint64 gesture;
  guint64 revision; /* of the document once it is made */
} Transaction;

typedef struct
{
  OrrChangeFunc on_change;
  OrrStepFunc on_step;
  gpointer data;
} Listener;

struct _OrrDocument
{
  GPtrArray *registry;
  OrrNode *root;
  GHashTable *nodes; /* a set; a node starts with its id */
  GArray *listeners;
  Transaction *open;
  GArray *marks; /* guint: how many changes came before each open transaction */
  GPtrArray *undo, *redo;
  guint64 last_revision;
  GData *attachments;
};

static Transaction *
transaction_new (const char *label, OrrOrigin origin)
{
  Transaction *self = g_new0 (Transaction, 1);

  self->label = g_strdup (label);
  self->origin = origin;
  self->changes = orr_array_new (sizeof (OrrChange), (GDestroyNotify) orr_change_clear);
  return self;
}

static void
transaction_free (Transaction *self)
{
  g_free (self->label);
  g_array_unref (self->changes);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Transaction, transaction_free)

OrrDocument *
orr_document_new (void)
{
  OrrDocument *self = g_new0 (OrrDocument, 1);

  self->registry = orr_registry_new ();
  self->root = orr_node_new (&orr_scene_type, ROOT_ID);
  self->nodes = g_hash_table_new (g_int64_hash, g_int64_equal);
  orr_document_index (self, self->root);
  self->listeners = orr_array_new (sizeof (Listener), NULL);
  self->marks = orr_array_new (sizeof (guint), NULL);
  self->undo = g_ptr_array_new_with_free_func ((GDestroyNotify) transaction_free);
  self->redo = g_ptr_array_new_with_free_func ((GDestroyNotify) transaction_free);
  return self;
}

void
orr_document_free (OrrDocument *self)
{
  g_datalist_clear (&self->attachments);
  g_clear_pointer (&self->open, transaction_free);
  g_ptr_array_unref (self->undo);
  g_ptr_array_unref (self->redo);
  g_array_unref (self->listeners);
  g_array_unref (self->marks);
  g_hash_table_unref (self->nodes);
  orr_node_free (self->root);
  g_ptr_array_unref (self->registry);
  g_free (self);
}

void
orr_document_listen (OrrDocument *self, OrrChangeFunc func, gpointer data)
{
  g_array_append_vals (self->listeners, &(Listener){ func, NULL, data }, 1);
}

void
orr_document_listen_to_steps (OrrDocument *self, OrrStepFunc func, gpointer data)
{
  g_array_append_vals (self->listeners, &(Listener){ NULL, func, data }, 1);
}

void
orr_document_unlisten (OrrDocument *self, gpointer data)
{
  for (guint i = self->listeners->len; i-- > 0;)
    if (g_array_index (self->listeners, Listener, i).data == data)
      g_array_remove_index (self->listeners, i);
}

static void
tell_step (const OrrDocument *self, const Transaction *done)
{
  for (guint i = 0; i < self->listeners->len; i++)
    {
      const Listener *listener = &g_array_index (self->listeners, Listener, i);

      if (listener->on_step && done->changes->len > 0)
        listener->on_step (done->changes, done->label, done->origin, listener->data);
    }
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

static void
attach (OrrNode *node, OrrNode *parent, const char *key)
{
  guint index;

  if (!parent->children)
    parent->children = g_ptr_array_new ();
  ORR_PARTITION (index, parent->children->len, strcmp (orr_node_get_child (parent, index)->key, key) <= 0);
  g_ptr_array_insert (parent->children, (int) index, node);
  node->parent = parent;
  node->key = g_strdup (key);
}

static void
attach_last (OrrNode *node, OrrNode *parent, char *key)
{
  if (!parent->children)
    parent->children = g_ptr_array_new ();
  g_ptr_array_add (parent->children, node);
  node->parent = parent;
  node->key = key;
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
  g_clear_pointer (&node->key, g_free);
}

static guint
get_mark (const OrrDocument *self)
{
  return self->marks->len > 0 ? g_array_index (self->marks, guint, self->marks->len - 1) : 0;
}

/* An import can overtake the history, for instance by bringing back a model that was deleted. A change that
 * no longer fits is then passed over. */
static gboolean
apply (OrrDocument *self, const OrrChange *change)
{
  OrrNode *node = lookup (self, change->id);
  OrrNode *parent = lookup (self, change->new_place.parent);

  if (change->kind == ORR_CHANGE_INSERT && !node && parent)
    {
      node = orr_node_copy (change->content);
      orr_document_index (self, node);
      attach (node, parent, change->new_place.key);
    }
  else if (change->kind == ORR_CHANGE_REMOVE && node && orr_node_count_children (node) == 0)
    {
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
    orr_node_init (node, change->property->name, change->new_value);
  else
    return FALSE;

  for (guint i = 0; i < self->listeners->len; i++)
    {
      const Listener *listener = &g_array_index (self->listeners, Listener, i);

      if (listener->on_change)
        listener->on_change (change, listener->data);
    }
  return TRUE;
}

/* Makes @change, which it takes, as part of @transaction. */
static gboolean
record (OrrDocument *self, Transaction *transaction, OrrChange change)
{
  GArray *changes = transaction->changes;
  OrrChange *last =
      changes->len > get_mark (self) ? &g_array_index (changes, OrrChange, changes->len - 1) : NULL;

  change.origin = transaction->origin;
  if (!apply (self, &change))
    {
      orr_change_clear (&change);
      return FALSE;
    }
  if (last && change.property && last->property == change.property && last->id == change.id)
    {
      /* A drag keeps only its first and last value. */
      orr_datum_clear (last->property, &last->new_value);
      orr_datum_clear (change.property, &change.old_value);
      last->new_value = change.new_value;
      if (orr_datum_equal (last->property, last->old_value, last->new_value))
        g_array_set_size (changes, changes->len - 1);
    }
  else
    g_array_append_val (changes, change);
  return TRUE;
}

/* Takes back @done by a new transaction, and returns that. */
static Transaction *
reverse (OrrDocument *self, const Transaction *done)
{
  Transaction *inverse = transaction_new (done->label, ORR_ORIGIN_UNDO);

  inverse->revision = done->revision;
  for (guint i = done->changes->len; i-- > 0;)
    record (self, inverse, orr_change_invert (&g_array_index (done->changes, OrrChange, i)));
  return inverse;
}

static Transaction *
peek (const GPtrArray *stack)
{
  return stack->len > 0 ? stack->pdata[stack->len - 1] : NULL;
}

void
orr_document_begin (OrrDocument *self, const char *label, OrrOrigin origin)
{
  if (!self->open)
    self->open = transaction_new (label, origin);
  g_array_append_val (self->marks, self->open->changes->len);
}

/* Closes the innermost transaction, and returns it if it was the outermost. */
static Transaction *
leave (OrrDocument *self)
{
  g_return_val_if_fail (self->open != NULL, NULL);

  g_array_set_size (self->marks, self->marks->len - 1);
  return self->marks->len == 0 ? g_steal_pointer (&self->open) : NULL;
}

void
orr_document_commit_gesture (OrrDocument *self, guint64 gesture)
{
  g_autoptr (Transaction) done = leave (self);
  Transaction *last = peek (self->undo);

  if (!done)
    return;
  tell_step (self, done);
  if (done->changes->len == 0 || done->origin != ORR_ORIGIN_USER)
    return;
  if (gesture != 0 && last && last->gesture == gesture && self->redo->len == 0)
    {
      g_array_append_vals (last->changes, done->changes->data, done->changes->len);
      g_array_set_clear_func (done->changes, NULL);
    }
  else
    {
      last = g_steal_pointer (&done);
      g_ptr_array_add (self->undo, last);
    }
  last->gesture = gesture;
  last->revision = ++self->last_revision;
  g_ptr_array_set_size (self->redo, 0);
}

void
orr_document_commit (OrrDocument *self)
{
  orr_document_commit_gesture (self, 0);
}

void
orr_document_rewind (OrrDocument *self)
{
  g_return_if_fail (self->open != NULL);

  for (GArray *changes = self->open->changes; changes->len > get_mark (self);
       g_array_set_size (changes, changes->len - 1))
    {
      OrrChange inverse = orr_change_invert (&g_array_index (changes, OrrChange, changes->len - 1));

      inverse.origin = ORR_ORIGIN_UNDO;
      apply (self, &inverse);
      orr_change_clear (&inverse);
    }
}

void
orr_document_cancel (OrrDocument *self)
{
  orr_document_rewind (self);
  orr_document_commit (self);
}

gboolean
orr_document_apply (OrrDocument *self, OrrChange change)
{
  g_return_val_if_fail (self->open != NULL, FALSE);

  return record (self, self->open, change);
}

gboolean
orr_document_is_editing (const OrrDocument *self)
{
  return self->open != NULL;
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

  record (self, self->open,
          (OrrChange){ .kind = ORR_CHANGE_INSERT,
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
  record (self, self->open,
          (OrrChange){ .kind = ORR_CHANGE_REMOVE,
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
    record (self, self->open,
            (OrrChange){ .kind = ORR_CHANGE_MOVE,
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
    record (self, self->open,
            (OrrChange){ .kind = ORR_CHANGE_SET,
                         .id = node->id,
                         .type = node->type,
                         .property = property,
                         .old_value = orr_datum_copy (property, node->values[index]),
                         .new_value = orr_datum_copy (property, value) });
}

const char *
orr_document_get_undo_label (const OrrDocument *self)
{
  return peek (self->undo) ? peek (self->undo)->label : NULL;
}

const char *
orr_document_get_redo_label (const OrrDocument *self)
{
  return peek (self->redo) ? peek (self->redo)->label : NULL;
}

static void
step (OrrDocument *self, GPtrArray *from, GPtrArray *to)
{
  g_autoptr (Transaction) done = NULL;

  g_return_if_fail (self->open == NULL);

  if (from->len == 0)
    return;
  done = g_ptr_array_steal_index (from, from->len - 1);
  g_ptr_array_add (to, reverse (self, done));
  tell_step (self, peek (to));
}

void
orr_document_undo (OrrDocument *self)
{
  step (self, self->undo, self->redo);
}

void
orr_document_redo (OrrDocument *self)
{
  step (self, self->redo, self->undo);
}

guint64
orr_document_get_revision (const OrrDocument *self)
{
  return peek (self->undo) ? peek (self->undo)->revision : 0;
}
