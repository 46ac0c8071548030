#include "model/orr-mapper.h"

#include "model/orr-class-edit.h"
#include "model/orr-conversion.h"
#include "model/orr-extras.h"

/* What a step did to one subject. */
typedef struct
{
  OrrId id;
  GArray *slots;          /* OrrSlot: those of it and of its children that were set */
  gboolean is_rearranged; /* its bonds may be other ones */
} Subject;

typedef struct
{
  OrrDocument *document;
  GHashTable *subjects; /* a set */
  GPtrArray *order;     /* owns them */
} Mapper;

static void
subject_free (gpointer data)
{
  g_array_unref (((Subject *) data)->slots);
  g_free (data);
}

static Subject *
note_subject (Mapper *self, OrrId id)
{
  Subject *subject = g_hash_table_lookup (self->subjects, &id);

  if (subject)
    return subject;
  subject = g_memdup2 (&(Subject){ id, g_array_new (FALSE, FALSE, sizeof (OrrSlot)) }, sizeof (Subject));
  g_hash_table_add (self->subjects, subject);
  g_ptr_array_add (self->order, subject);
  return subject;
}

static void
note_slots (Subject *subject, const OrrClass *class, const OrrNode *node, const OrrChange *change)
{
  g_array_append_vals (subject->slots, &(OrrSlot){ node, change->property }, 1);
  for (guint i = 0; class && g_str_equal (change->property->name, ORR_EXTRAS) && i < class->fields->len; i++)
    {
      const OrrField *field = class->fields->pdata[i];
      g_autofree char *old = orr_extras_dup (change->old_value.text, field->key);
      g_autofree char *new = orr_extras_dup (change->new_value.text, field->key);

      if (g_strcmp0 (old, new) != 0)
        g_array_append_vals (subject->slots, &(OrrSlot){ node, &field->property }, 1);
    }
}

static gboolean
has_aware_mapping (const OrrClass *class)
{
  for (guint i = 0; class && i < class->mappings->len; i++)
    if (orr_mapping_is_aware (class->mappings->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
note_setting (Mapper *self, const OrrNode *node, const OrrChange *change)
{
  const OrrClass *class = orr_classes_get (self->document, node);
  const OrrNode *holder = orr_bonds_get_subject (node);
  Subject *subject = note_subject (self, holder->id);
  const char *name = change->property->name;

  note_slots (subject, class, node, change);
  subject->is_rearranged |= holder != node ? !g_str_equal (name, "value")
                                           : g_str_equal (name, "class") || g_str_equal (name, "instance-of");
  if (!node->parent || !has_aware_mapping (class))
    return;
  subject = note_subject (self, node->parent->id);
  note_slots (subject, class, node, change);
  subject->is_rearranged = TRUE;
}

static void
note_change (Mapper *self, const OrrChange *change)
{
  const OrrNode *node = orr_document_lookup (self->document, change->id);
  const OrrNode *values = node ? node : change->content;

  if (change->kind == ORR_CHANGE_SET && node && node->type == change->type)
    note_setting (self, node, change);
  if (change->kind == ORR_CHANGE_INSERT)
    note_subject (self, change->id)->is_rearranged = TRUE;
  if (change->kind == ORR_CHANGE_SET || !values ||
      (!has_aware_mapping (orr_classes_get (self->document, values)) && change->type != &orr_parameter_type &&
       change->type != &orr_override_type))
    return;
  note_subject (self, change->old_place.parent)->is_rearranged = TRUE;
  note_subject (self, change->new_place.parent)->is_rearranged = TRUE;
}

static gboolean
was_set (const Subject *self, const OrrSlot *slots, guint count)
{
  for (guint i = 0; i < self->slots->len; i++)
    for (guint n = 0; n < count; n++)
      if (orr_slot_equal (g_array_index (self->slots, OrrSlot, i), slots[n]))
        return TRUE;
  return FALSE;
}

/* If a step set both sides, the source stands. */
static void
write_back (OrrDocument *document, const OrrNode *node, Subject *subject)
{
  g_autoptr (GArray) bonds = orr_bonds_list (document, node);

  for (guint i = 0; bonds && i < bonds->len; i++)
    {
      const OrrBond *bond = &g_array_index (bonds, OrrBond, i);
      g_autofree char *text = NULL;

      if (!orr_mapping_is_two_way (bond->mapping) || !was_set (subject, bond->targets, bond->n_targets) ||
          was_set (subject, &bond->source, 1) || orr_bond_is_in_step (bond) ||
          (!bond->results[0] && orr_bonds_cover (bonds, bond->targets[0].node, bond->targets[0].property)) ||
          !orr_conversion_backward (bond, document, &text))
        continue;
      orr_slot_set_text (bond->source, document, text);
      g_array_append_val (subject->slots, bond->source);
    }
}

/* For a @subject of NULL, all of them. */
static void
derive (OrrDocument *document, const OrrNode *node, const Subject *subject)
{
  g_autoptr (GArray) bonds = orr_bonds_list (document, node);

  for (guint i = 0; bonds && i < bonds->len; i++)
    {
      const OrrBond *bond = &g_array_index (bonds, OrrBond, i);

      if (bond->results[0] && (!subject || subject->is_rearranged || was_set (subject, &bond->source, 1)))
        for (guint target = 0; target < bond->n_targets; target++)
          orr_slot_set_text (bond->targets[target], document, bond->results[target]);
    }
}

static void
derive_all (OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);

  for (const OrrNode *node = root; node && orr_classes_have_mappings (document);
       node = orr_node_walk (node, root))
    derive (document, node, NULL);
}

static void
follow (OrrDocument *document, const GArray *changes, OrrOrigin origin)
{
  g_autoptr (GHashTable) subjects = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GPtrArray) order = g_ptr_array_new_with_free_func (subject_free);

  for (guint i = 0; i < changes->len; i++)
    note_change (&(Mapper){ document, subjects, order }, &g_array_index (changes, OrrChange, i));
  for (guint i = 0; i < order->len; i++)
    {
      Subject *subject = order->pdata[i];
      const OrrNode *node = orr_document_lookup (document, subject->id);

      if (node && origin == ORR_ORIGIN_USER)
        write_back (document, node, subject);
      if (node)
        derive (document, node, subject);
    }
}

static G_DEFINE_QUARK (orr - mapper - leaves - types, leaving)

void
orr_mapper_leave_types (OrrDocument *document, gboolean leave)
{
  g_datalist_id_set_data (orr_document_get_attachments (document), leaving_quark (), leave ? document : NULL);
}

void
orr_mapper_complete (OrrDocument *document, const GArray *changes, OrrOrigin origin)
{
  gboolean is_reshaped = FALSE;

  if (changes->len == 0 || orr_classes_list (document)->len == 0)
    return;
  for (guint i = 0; i < changes->len; i++)
    is_reshaped |= orr_type_shapes_classes (g_array_index (changes, OrrChange, i).type);
  if (orr_classes_have_mappings (document))
    follow (document, changes, origin);
  if (is_reshaped && origin == ORR_ORIGIN_USER &&
      !g_datalist_id_get_data (orr_document_get_attachments (document), leaving_quark ()))
    orr_edit_promote_objects (document);
  if (is_reshaped)
    derive_all (document);
}

void
orr_mapper_start (OrrDocument *document)
{
  if (orr_classes_list (document)->len == 0)
    return;
  orr_document_begin (document, NULL, ORR_ORIGIN_IMPORT);
  orr_edit_promote_objects (document);
  derive_all (document);
  orr_document_commit (document);
}
