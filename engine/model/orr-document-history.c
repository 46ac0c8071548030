#include "base/orr-array.h"
#include "model/orr-document-private.h"
#include "model/orr-extras.h"
#include "model/orr-mapper.h"
#include "model/orr-retract.h"

typedef struct _OrrTransaction
{
  char *label;
  OrrOrigin origin;
  GArray *changes;
  guint64 gesture;
  guint64 revision; /* of the document once it is made */
} Transaction;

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

void
orr_document_init_history (OrrDocument *self)
{
  self->marks = orr_array_new (sizeof (guint), NULL);
  self->undo = g_ptr_array_new_with_free_func ((GDestroyNotify) transaction_free);
  self->redo = g_ptr_array_new_with_free_func ((GDestroyNotify) transaction_free);
}

void
orr_document_clear_history (OrrDocument *self)
{
  g_clear_pointer (&self->open, transaction_free);
  g_ptr_array_unref (self->undo);
  g_ptr_array_unref (self->redo);
  g_array_unref (self->marks);
}

static void
tell_step (const OrrDocument *self, const Transaction *done)
{
  for (guint i = 0; i < self->listeners->len; i++)
    {
      const OrrListener *listener = &g_array_index (self->listeners, OrrListener, i);

      if (listener->on_step && done->changes->len > 0)
        listener->on_step (done->changes, done->label, done->origin, listener->data);
    }
}

static guint
get_mark (const OrrDocument *self)
{
  return self->marks->len > 0 ? g_array_index (self->marks, guint, self->marks->len - 1) : 0;
}

/* Makes @change, which it takes, as part of @transaction. */
static gboolean
record (OrrDocument *self, Transaction *transaction, OrrChange change)
{
  GArray *changes = transaction->changes;
  OrrChange *last =
      changes->len > get_mark (self) ? &g_array_index (changes, OrrChange, changes->len - 1) : NULL;

  change.origin = transaction->origin;
  if (!orr_document_make (self, &change))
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

static gboolean
is_at (const OrrNode *node, OrrPlace place)
{
  return node->parent->id == place.parent && g_str_equal (node->key, place.key);
}

/* Whether someone else has since changed what @change did. Theirs then stands. */
static gboolean
is_overtaken (const OrrNode *node, const OrrChange *change)
{
  if (!node || node->type != change->type)
    return change->kind != ORR_CHANGE_REMOVE;
  if (change->kind == ORR_CHANGE_SET)
    return !orr_datum_equal (change->property, *orr_node_get (node, change->property->name),
                             change->new_value);
  return change->kind == ORR_CHANGE_MOVE && !is_at (node, change->new_place);
}

/* The values of fields share a property, but are each someone's own edit. */
static void
take_back_extras (OrrDocument *self, const OrrNode *node, const OrrChange *change)
{
  g_autofree char *extras =
      orr_extras_revert (orr_node_get_extras (node), change->old_value.text, change->new_value.text);

  orr_document_set (self, node, ORR_EXTRAS, (OrrDatum){ .text = extras });
}

static void
take_back (OrrDocument *self, Transaction *inverse, const OrrChange *change)
{
  const OrrNode *node = orr_document_lookup (self, change->id);
  OrrChange present = *change;

  if (node && node->type == change->type && change->kind == ORR_CHANGE_SET &&
      g_str_equal (change->property->name, ORR_EXTRAS))
    {
      take_back_extras (self, node, change);
      return;
    }
  if (is_overtaken (node, change))
    return;
  /* Redoing brings the node back as it is now. */
  if (change->kind == ORR_CHANGE_INSERT)
    {
      present.content = (OrrNode *) node;
      present.new_place = (OrrPlace){ node->parent->id, node->key };
    }
  record (self, inverse, orr_change_invert (&present));
}

/* Takes back @done by a new transaction, and returns that. */
static Transaction *
reverse (OrrDocument *self, const Transaction *done)
{
  Transaction *inverse = transaction_new (done->label, ORR_ORIGIN_UNDO);

  inverse->revision = done->revision;
  self->open = inverse;
  for (guint i = done->changes->len; i-- > 0;)
    take_back (self, inverse, &g_array_index (done->changes, OrrChange, i));
  orr_mapper_complete (self, inverse->changes, inverse->origin);
  return g_steal_pointer (&self->open);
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

  if (self->marks->len == 1)
    orr_mapper_complete (self, self->open->changes, self->open->origin);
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
      orr_document_make (self, &inverse);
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
orr_document_retract (OrrDocument *self)
{
  orr_document_undo (self);
  g_ptr_array_set_size (self->redo, 0);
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
