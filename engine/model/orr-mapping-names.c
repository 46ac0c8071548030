#include "model/orr-mapping-names.h"

#include "model/orr-edit.h"
#include "model/orr-geo-types.h"
#include "model/orr-part-edit.h"
#include "model/orr-slot.h"

#include <glib/gi18n-lib.h>

gboolean
orr_mapping_names_by (const OrrProperty *property)
{
  int index = orr_type_find (&orr_mapping_type, property->name);

  return index >= 0 && property == &orr_mapping_type.properties[index] &&
         g_strv_contains ((const char *[]){ "of", "key", "from", "to", NULL }, property->name);
}

static void
add_name (GPtrArray *names, const char *name)
{
  if (*name && !g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
    g_ptr_array_add (names, g_strdup (name));
}

static void
add_classes (GPtrArray *names, const OrrDocument *document)
{
  const GPtrArray *classes = orr_classes_list (document);

  for (guint i = 0; i < classes->len; i++)
    add_name (names, ((const OrrClass *) classes->pdata[i])->name);
  add_name (names, orr_attribute_type.name);
  add_name (names, orr_model_type.name);
}

static void
add_attributes (GPtrArray *names, const OrrClass *class, const OrrType *base)
{
  g_autoptr (OrrNode) sample = orr_node_new (base, 0);

  for (guint i = 0; class && i < class->fields->len; i++)
    add_name (names, ((const OrrField *) class->fields->pdata[i])->name);
  for (guint i = 0; i < base->n_properties; i++)
    if (!(base->properties[i].flags & ORR_PROPERTY_DIAGRAM) &&
        orr_slot_find_built_in (sample, base->properties[i].name).node)
      add_name (names, base->properties[i].name);
}

static void
add_parameters (GPtrArray *names, const OrrNode *root)
{
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (node->type == &orr_parameter_type)
      add_name (names, orr_node_get (node, "name")->text);
}

GPtrArray *
orr_mapping_list_names (const OrrDocument *document, const OrrNode *mapping, const OrrProperty *property)
{
  const OrrClass *class = orr_classes_find (document, orr_node_get (mapping, "of")->text);
  gboolean is_target = g_str_equal (property->name, "to");
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  if (is_target && (orr_mapping_is_aware (mapping) || (class && class->base == &orr_model_type)))
    add_parameters (names, orr_document_get_root (document));
  if (g_str_equal (property->name, "of"))
    add_classes (names, document);
  else if (is_target && orr_mapping_is_aware (mapping))
    add_attributes (names, orr_classes_find (document, orr_model_type.name), &orr_model_type);
  else if (class)
    add_attributes (names, class, class->base);
  return names;
}

static void
set_text (OrrDocument *document, const OrrNode *node, const char *name, const char *text)
{
  orr_document_set (document, node, name, (OrrDatum){ .text = text });
}

static void
suit (OrrDocument *document, const OrrNode *mapping, const OrrNode *selection)
{
  const OrrNode *class = selection->type == &orr_field_type ? selection->parent : selection;

  set_text (document, mapping, "of",
            class->type == &orr_class_type ? orr_node_get (class, "name")->text
                                           : orr_node_get_class_name (selection));
  if (selection->type == &orr_field_type)
    set_text (document, mapping, "from", orr_node_get (selection, "name")->text);
  if (selection->type != &orr_attribute_type)
    return;
  orr_document_set (document, mapping, "schema", (OrrDatum){ .integer = TRUE });
  set_text (document, mapping, "of", orr_attribute_type.name);
  set_text (document, mapping, "meaning", orr_node_get (selection, "name")->text);
  set_text (document, mapping, "from", "value");
}

const OrrNode *
orr_edit_add_mapping (OrrDocument *document, const OrrNode *selection)
{
  const OrrNode *mapping;

  orr_edit_begin (document, _("Add %s"), _(orr_mapping_type.label));
  mapping = orr_edit_add_part (document, &orr_mapping_type, orr_document_get_root (document));
  if (selection)
    suit (document, mapping, selection);
  orr_document_commit (document);
  return mapping;
}
