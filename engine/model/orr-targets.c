#include "model/orr-targets.h"

#include "base/orr-hash.h"
#include "model/orr-edit.h"
#include "model/orr-part-edit.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define NOT_SHARED 0x80

struct _OrrTargets
{
  OrrDocument *document;
  GArray *ids;
  guint64 hash;
  OrrNode *placeholder;
  OrrMakeNodeFunc make;
  gpointer make_data;
  const OrrField *field; /* or NULL */
  GPtrArray *stand_ins;  /* for the nodes, if there is a field; they keep their addresses */

  /* As of the last refresh. */
  GPtrArray *nodes;
  GByteArray *differences; /* for each row of the leader: mixed bits, or NOT_SHARED */
  gboolean one_model;
};

OrrTargets *
orr_targets_new (void)
{
  OrrTargets *self = g_new0 (OrrTargets, 1);

  self->ids = g_array_new (FALSE, FALSE, sizeof (OrrId));
  self->nodes = g_ptr_array_new ();
  self->stand_ins = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_node_free);
  self->differences = g_byte_array_new ();
  return self;
}

void
orr_targets_free (OrrTargets *self)
{
  g_array_unref (self->ids);
  g_ptr_array_unref (self->nodes);
  g_ptr_array_unref (self->stand_ins);
  g_byte_array_unref (self->differences);
  g_clear_pointer (&self->placeholder, orr_node_free);
  g_free (self);
}

/* The index of the row of @type that is like @property, or -1. */
static int
find_like (const OrrType *type, const OrrProperty *property)
{
  int index = orr_type_find (type, property->name);
  const OrrProperty *like = index >= 0 ? &type->properties[index] : NULL;

  return like && like->kind == property->kind && like->choices == property->choices &&
                 like->hint == property->hint && g_strcmp0 (like->target, property->target) == 0
             ? index
             : -1;
}

static inline guint8
compare (const OrrProperty *property, const OrrDatum *a, const OrrDatum *b)
{
  if (property->kind == ORR_KIND_VECTOR)
    return (a->vector[0] != b->vector[0]) | (a->vector[1] != b->vector[1]) << 1 |
           (a->vector[2] != b->vector[2]) << 2;
  return a->integer != b->integer && !orr_datum_equal (property, *a, *b);
}

/* Node by node, so that each is fetched from memory once. */
static void
summarize (OrrTargets *self)
{
  const OrrNode *leader = orr_targets_get_leader (self);
  guint n_rows = leader ? leader->type->n_properties : 0;
  g_autofree int *likes = g_new0 (int, n_rows + 1);
  guint8 *differences = g_byte_array_set_size (self->differences, n_rows + 1)->data;
  const OrrType *type = NULL;

  memset (differences, 0, n_rows);
  self->one_model = TRUE;
  for (guint n = 0; leader && n + 1 < self->nodes->len; n++)
    {
      const OrrNode *node = self->nodes->pdata[n];

      for (guint i = 0; node->type != type && i < n_rows; i++)
        likes[i] = find_like (node->type, &leader->type->properties[i]);
      type = node->type;
      self->one_model = self->one_model && orr_node_get_model (node) == orr_node_get_model (leader);
      for (guint i = 0; i < n_rows; i++)
        if (likes[i] < 0)
          differences[i] = NOT_SHARED;
        else if (!differences[i] || leader->type->properties[i].kind == ORR_KIND_VECTOR)
          differences[i] |=
              compare (&leader->type->properties[i], &leader->values[i], &node->values[likes[i]]);
    }
}

void
orr_targets_set_field (OrrTargets *self, const OrrField *field)
{
  self->field = field;
}

static void
use_stand_ins (OrrTargets *self)
{
  for (guint i = 0; self->field && i < self->nodes->len; i++)
    {
      const OrrNode *node = self->nodes->pdata[i];
      g_autofree char *text = orr_field_dup_text (self->field, node);
      OrrNode *stand_in;
      OrrDatum value;

      if (i == self->stand_ins->len)
        g_ptr_array_add (self->stand_ins, orr_node_new (&self->field->type, 0));
      if (!text || !orr_field_parse (self->field, text, &value, NULL))
        value = self->field->property.initial;
      self->nodes->pdata[i] = stand_in = self->stand_ins->pdata[i];
      stand_in->id = node->id;
      orr_node_init (stand_in, self->field->property.name, value);
    }
}

static void
put (OrrTargets *self, const OrrNode *node, const OrrProperty *property, OrrDatum value)
{
  if (self->field)
    orr_field_edit (self->field, self->document, orr_document_lookup (self->document, node->id), value);
  else
    orr_edit_set (self->document, node, property->name, value, FALSE);
}

static void
find_nodes (OrrTargets *self)
{
  g_ptr_array_set_size (self->nodes, 0);
  for (guint i = 0; i < self->ids->len; i++)
    {
      const OrrNode *node = orr_document_lookup (self->document, g_array_index (self->ids, OrrId, i));

      if (node)
        g_ptr_array_add (self->nodes, (gpointer) node);
    }
  use_stand_ins (self);
}

void
orr_targets_refresh (OrrTargets *self)
{
  find_nodes (self);
  summarize (self);
}

void
orr_targets_set_nodes (OrrTargets *self, OrrDocument *document, const OrrNode *const *nodes, guint count)
{
  self->document = document;
  g_array_set_size (self->ids, count);
  g_ptr_array_set_size (self->nodes, (int) count);
  for (guint i = 0; i < count; i++)
    {
      g_array_index (self->ids, OrrId, i) = nodes[i]->id;
      self->nodes->pdata[i] = (gpointer) nodes[i];
    }
  self->hash = count > 0 ? orr_hash_bytes (self->ids->data, count * sizeof (OrrId), 0) : 0;
  use_stand_ins (self);
  summarize (self);
}

void
orr_targets_set_placeholder (OrrTargets *self, const OrrType *type, OrrMakeNodeFunc make, gpointer data)
{
  g_clear_pointer (&self->placeholder, orr_node_free);
  self->placeholder = orr_node_new (type, 0);
  self->make = make;
  self->make_data = data;
  orr_targets_refresh (self);
}

guint
orr_targets_count (const OrrTargets *self)
{
  return self->nodes->len;
}

const OrrNode *
orr_targets_get_leader (const OrrTargets *self)
{
  return self->nodes->len > 0 ? self->nodes->pdata[self->nodes->len - 1] : self->placeholder;
}

guint64
orr_targets_hash (const OrrTargets *self)
{
  return self->placeholder ? 0 : self->hash;
}

guint
orr_targets_get_mixed (const OrrTargets *self, const OrrProperty *property)
{
  return self->differences->data[property - orr_targets_get_leader (self)->type->properties];
}

gboolean
orr_targets_share (const OrrTargets *self, const OrrProperty *property)
{
  const OrrNode *leader = orr_targets_get_leader (self);
  int choice = leader && property->when ? orr_type_find (leader->type, property->when) : -1;

  if (!leader || (orr_targets_get_mixed (self, property) & NOT_SHARED) || !orr_node_uses (leader, property))
    return FALSE;
  if (self->nodes->len > 1 &&
      (g_str_equal (property->name, "name") || g_str_equal (property->name, "logged-as")))
    return FALSE;

  /* A part, such as a state, can only be referred to within its model. */
  if (property->target && !self->one_model && !g_str_equal (property->target, orr_model_type.name))
    return FALSE;
  for (guint i = 0; choice >= 0 && self->differences->data[choice] && i < self->nodes->len; i++)
    {
      const OrrNode *node = self->nodes->pdata[i];

      if (!orr_node_uses (node, &node->type->properties[find_like (node->type, property)]))
        return FALSE;
    }
  return TRUE;
}

static void
begin_step (OrrTargets *self, const OrrProperty *property)
{
  orr_edit_begin (self->document, _("Change %s"), _(property->label));
  find_nodes (self);
  if (self->nodes->len == 0 && self->make)
    {
      const OrrNode *node = self->make (self->make_data);

      orr_targets_set_nodes (self, self->document, &node, 1);
    }
}

void
orr_targets_set (OrrTargets *self, const OrrProperty *property, OrrDatum value)
{
  /* It may be the very text that is replaced. */
  value = orr_datum_copy (property, value);
  begin_step (self, property);
  for (guint i = 0; i < self->nodes->len; i++)
    {
      const OrrNode *node = self->nodes->pdata[i];

      if (find_like (node->type, property) >= 0)
        put (self, node, property, value);
      if (node->type == &orr_controller_type && g_str_equal (property->name, "drives"))
        orr_edit_suit_subject (self->document, node);
    }
  orr_document_commit (self->document);
  orr_datum_clear (property, &value);
}

gboolean
orr_targets_adjust (OrrTargets *self, const OrrProperty *property, guint part, OrrAdjustment adjustment,
                    double min, double max, guint64 gesture)
{
  gboolean fits = TRUE;

  begin_step (self, property);
  for (guint i = 0; i < self->nodes->len; i++)
    {
      const OrrNode *node = self->nodes->pdata[i];
      int index = find_like (node->type, property);
      OrrDatum value = index >= 0 ? node->values[index] : property->initial;
      double wanted = orr_adjustment_apply (adjustment, orr_datum_get_number (property, value, part));
      double number = min < max ? CLAMP (wanted, min, max) : wanted;

      if (index < 0 || !isfinite (number))
        continue;
      fits &= number == wanted;
      if (property->kind == ORR_KIND_INTEGER)
        value.integer = llround (CLAMP (number, -1e18, 1e18));
      else if (property->kind == ORR_KIND_REAL)
        value.real = number;
      else
        value.vector[part] = number;
      put (self, node, property, value);
    }
  orr_document_commit_gesture (self->document, gesture);
  return fits;
}

void
orr_draft_withdraw (OrrDraft *self, OrrDocument *document)
{
  if (self->has_step && self->revision == orr_document_get_revision (document))
    orr_document_undo (document);
  *self = (OrrDraft){ FALSE, orr_document_get_revision (document) };
}

void
orr_draft_note (OrrDraft *self, const OrrDocument *document)
{
  *self = (OrrDraft){ self->revision != orr_document_get_revision (document),
                      orr_document_get_revision (document) };
}
