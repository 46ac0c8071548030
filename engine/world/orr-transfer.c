#include "world/orr-transfer.h"

#include "model/orr-extras.h"

#define OWN "own:"

/* The facts of one node on their way out. */
typedef struct
{
  const OrrNode *node; /* its values; for a setting, as they are at the end of the step */
  const OrrClass *class;
  GArray *bonds;
  const OrrChange *change; /* NULL for a description */
  OrrFactFunc func;
  gpointer data;
} Outlet;

static const char *
name_fact (const OrrClass *class, const char *property)
{
  g_autofree char *own =
      class && orr_fields_find (class->fields, property) ? g_strconcat (OWN, property, NULL) : NULL;

  return own ? g_intern_string (own) : property;
}

/* What a declared class gives a property of its base, in place of the usual default; or NULL. */
static const char *
find_default (const OrrClass *class, const char *property)
{
  const OrrField *field = class && !class->is_built_in ? orr_fields_find (class->matched, property) : NULL;

  return field ? field->initial : NULL;
}

static gboolean
is_kind (const Outlet *self, OrrChangeKind kind)
{
  return self->change && self->change->kind == kind;
}

/* Only the fields that changed are told, so that edits to different ones merge. */
static void
pass_extras (const Outlet *self, const OrrFact *fact)
{
  g_autoptr (GString) rest = g_string_new (fact->value);
  g_autoptr (GString) old_rest =
      g_string_new (is_kind (self, ORR_CHANGE_SET) ? self->change->old_value.text : NULL);
  gboolean is_whole = !is_kind (self, ORR_CHANGE_SET);

  for (guint i = 0; i < self->class->fields->len; i++)
    {
      const OrrField *field = self->class->fields->pdata[i];
      g_autofree char *old = orr_extras_dup (old_rest->str, field->key);
      g_autofree char *new = orr_extras_dup (rest->str, field->key);

      if ((is_whole || g_strcmp0 (old, new) != 0) &&
          !orr_bonds_cover (self->bonds, self->node, &field->property))
        self->func (&(OrrFact){ fact->object, field->name, new }, self->data);
      orr_extras_set (old_rest, field->key, NULL);
      orr_extras_set (rest, field->key, NULL);
    }
  if (is_whole || !g_string_equal (rest, old_rest))
    self->func (&(OrrFact){ fact->object, fact->name, rest->len > 0 ? rest->str : NULL }, self->data);
}

static void
pass_property (const Outlet *self, const OrrFact *fact, const OrrProperty *property)
{
  g_autofree char *usual =
      !fact->value && !is_kind (self, ORR_CHANGE_REMOVE) && find_default (self->class, fact->name)
          ? orr_datum_format (property, property->initial)
          : NULL;

  if (!orr_bonds_cover (self->bonds, self->node, property))
    self->func (&(OrrFact){ fact->object, name_fact (self->class, fact->name), usual ? usual : fact->value },
                self->data);
}

static void
pass (const OrrFact *fact, gpointer data)
{
  const Outlet *self = data;
  gboolean is_declared = self->class && !self->class->is_built_in;
  int index = orr_type_find (self->node->type, fact->name);

  if (is_declared && fact->value && g_str_equal (fact->name, ORR_FACT_CLASS))
    self->func (&(OrrFact){ fact->object, fact->name, self->class->name }, self->data);
  else if (index < 0)
    self->func (fact, self->data);
  else if (self->class && g_str_equal (fact->name, ORR_EXTRAS))
    pass_extras (self, fact);
  else if (!is_declared || !g_str_equal (fact->name, "class"))
    pass_property (self, fact, &self->node->type->properties[index]);
}

void
orr_transfer_translate (const OrrDocument *document, const OrrChange *change, OrrFactFunc func, gpointer data)
{
  const OrrNode *present = orr_document_lookup (document, change->id);
  gboolean stays = present && present->type == change->type && change->kind != ORR_CHANGE_REMOVE;
  const OrrNode *node = stays ? present : change->content;
  g_autoptr (GArray) bonds =
      stays && change->kind != ORR_CHANGE_MOVE ? orr_bonds_list_onto (document, node) : NULL;
  const OrrClass *class = node ? orr_classes_get (document, node) : NULL;

  if (orr_type_is_declaration (change->type))
    return;
  if (class || bonds)
    orr_rendition_translate (change, pass, &(Outlet){ node, class, bonds, change, func, data });
  else
    orr_rendition_translate (change, func, data);
}

static void
add_if_true (const OrrFact *fact, gpointer facts)
{
  if (fact->value)
    orr_facts_add (facts, fact->object, fact->name, fact->value);
}

/* A description leaves out defaults, which a class may have changed. */
static void
pass_defaults (const Outlet *self)
{
  for (guint i = 0; self->class && i < self->class->matched->len; i++)
    {
      int index = orr_type_find (self->node->type, ((const OrrField *) self->class->matched->pdata[i])->name);
      const OrrProperty *property = index >= 0 ? &self->node->type->properties[index] : NULL;

      if (property && orr_datum_equal (property, self->node->values[index], property->initial))
        pass_property (self, &(OrrFact){ self->node->id, property->name }, property);
    }
}

OrrFacts *
orr_transfer_convert (const OrrDocument *document, OrrFacts *facts)
{
  OrrFacts *converted;

  if (orr_classes_list (document)->len == 0 &&
      !orr_node_find_child (orr_document_get_root (document), &orr_class_type))
    return facts;
  converted = orr_facts_new ();
  for (guint i = 0; i < facts->items->len;)
    {
      const OrrNode *node = orr_document_lookup (document, orr_facts_get (facts, i)->object);
      g_autoptr (GArray) bonds = orr_bonds_list_onto (document, node);
      Outlet outlet = { node, orr_classes_get (document, node), bonds, NULL, add_if_true, converted };

      for (; i < facts->items->len && orr_facts_get (facts, i)->object == node->id; i++)
        if (!orr_type_is_declaration (node->type))
          pass (orr_facts_get (facts, i), &outlet);
      pass_defaults (&outlet);
    }
  orr_facts_free (facts);
  return converted;
}

const OrrType *
orr_transfer_find_type (const OrrDocument *document, const char *class)
{
  const OrrType *built_in = orr_classes_find_built_in (document, class);
  const OrrClass *declared = built_in ? NULL : orr_classes_find (document, class);

  return declared                                     ? declared->base
         : g_str_equal (class, orr_foreign_type.name) ? &orr_foreign_type
                                                      : built_in;
}

static const char *
get (const OrrInlet *self, const char *name)
{
  return self->source (self->node->id, name, self->data);
}

/* An object of a built-in class can name a declared one, as when it was pasted before that came. */
static const OrrClass *
find_class (const OrrInlet *self, const OrrDocument *document)
{
  const char *stored = get (self, ORR_FACT_CLASS);
  const char *named = orr_type_find (self->node->type, "class") >= 0 ? get (self, "class") : NULL;
  const OrrClass *class = stored ? orr_classes_find (document, stored) : NULL;

  if (class && !class->is_built_in)
    return class;
  class = named ? orr_classes_find (document, named) : NULL;
  return class && !class->is_built_in ? class : orr_classes_find (document, self->node->type->name);
}

OrrInlet
orr_inlet_start (const OrrDocument *document, const OrrNode *node, OrrFactSource source, gpointer data)
{
  OrrInlet self = { node, source, data };

  if (orr_classes_list (document)->len == 0 || node->type == &orr_mapping_type)
    return self;
  self.class = find_class (&self, document);
  if (orr_document_lookup (document, node->id) == node)
    self.bonds = orr_bonds_list_onto (document, node);
  return self;
}

void
orr_inlet_clear (OrrInlet *self)
{
  g_clear_pointer (&self->bonds, g_array_unref);
  if (self->extras)
    g_string_free (g_steal_pointer (&self->extras), TRUE);
}

static const char *
gather_extras (OrrInlet *self)
{
  self->extras = g_string_new (get (self, ORR_EXTRAS));
  for (guint i = 0; i < self->class->fields->len; i++)
    {
      const OrrField *field = self->class->fields->pdata[i];
      g_autofree char *result = orr_bonds_cover (self->bonds, self->node, &field->property)
                                    ? orr_extras_dup (orr_node_get_extras (self->node), field->key)
                                    : NULL;
      const char *text = result ? result : get (self, field->name);

      if (text)
        orr_extras_set (self->extras, field->key, text);
    }
  return self->extras->str;
}

gboolean
orr_inlet_read (OrrInlet *self, const OrrProperty *property, const char **text)
{
  if (self->class && g_str_equal (property->name, ORR_EXTRAS))
    *text = gather_extras (self);
  else if (self->class && !self->class->is_built_in && g_str_equal (property->name, "class"))
    *text = self->class->name;
  else if (!(*text = get (self, name_fact (self->class, property->name))))
    *text = find_default (self->class, property->name);
  return !orr_bonds_cover (self->bonds, self->node, property);
}

/* With its parameters, which a mapping may set for it. */
static void
tell_subject (const OrrNode *node, OrrDisturbedFunc func, gpointer data)
{
  if (node)
    func (node->id, data);
  for (guint i = 0; node && i < orr_node_count_children (node); i++)
    if (orr_bonds_get_subject (orr_node_get_child (node, i)) == node)
      func (orr_node_get_child (node, i)->id, data);
}

static void
tell_disturbed (const OrrDocument *document, const OrrChange *change, OrrDisturbedFunc func, gpointer data)
{
  const OrrNode *node = orr_document_lookup (document, change->id);
  const OrrNode *values = node ? node : change->content;
  const OrrClass *class = values ? orr_classes_get (document, values) : NULL;
  const OrrNode *holder = change->kind != ORR_CHANGE_SET
                              ? orr_document_lookup (document, change->old_place.parent)
                          : node ? node->parent
                                 : NULL;

  if (change->kind == ORR_CHANGE_SET && node && orr_bonds_get_subject (node) != node)
    tell_subject (holder, func, data);
  for (guint i = 0; class && change->kind != ORR_CHANGE_INSERT && i < class->mappings->len; i++)
    tell_subject (orr_mapping_is_aware (class->mappings->pdata[i]) ? holder : node, func, data);
}

gboolean
orr_transfer_list_disturbed (const OrrDocument *document, const GArray *changes, OrrDisturbedFunc func,
                             gpointer data)
{
  const OrrNode *root = orr_document_get_root (document);
  gboolean is_reshaped = FALSE, has_mappings = orr_classes_have_mappings (document);

  for (guint i = 0; i < changes->len; i++)
    {
      is_reshaped |= orr_type_shapes_classes (g_array_index (changes, OrrChange, i).type);
      if (has_mappings)
        tell_disturbed (document, &g_array_index (changes, OrrChange, i), func, data);
    }
  for (const OrrNode *node = root; is_reshaped && node; node = orr_node_walk (node, root))
    func (node->id, data);
  return is_reshaped;
}
