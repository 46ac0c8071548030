#include "model/orr-slot.h"

#include "model/orr-parameters.h"
#include "model/orr-part-edit.h"

OrrSlot
orr_slot_find_built_in (const OrrNode *node, const char *name)
{
  int index = node ? orr_type_find (node->type, name) : -1;
  const OrrProperty *property = index >= 0 ? &node->type->properties[index] : NULL;

  /* Data must not be able to name files to read, or to change what its object is. */
  if (!property || property->kind > ORR_KIND_TEXT ||
      property->flags & (ORR_PROPERTY_INTERNAL | ORR_PROPERTY_UNLISTED))
    return (OrrSlot){ 0 };
  return (OrrSlot){ node, property };
}

static OrrSlot
find_field (const OrrDocument *document, const OrrNode *node, const char *name)
{
  const OrrClass *class = orr_classes_get (document, node);
  const OrrField *field = class ? orr_fields_find (class->fields, name) : NULL;

  return field ? (OrrSlot){ node, &field->property, field } : (OrrSlot){ 0 };
}

OrrSlot
orr_slot_find_stored (const OrrDocument *document, const OrrNode *node, const char *name)
{
  OrrSlot field = find_field (document, node, name);

  return field.node ? field : orr_slot_find_built_in (node, name);
}

OrrSlot
orr_slot_find_functional (const OrrDocument *document, const OrrNode *node, const char *name)
{
  const OrrNode *body = orr_component_get_body (document, node);
  OrrSlot built_in = orr_slot_find_built_in (node, name);

  for (guint i = 0; body->parameters && i < body->parameters->len; i++)
    {
      const OrrNode *parameter = body->parameters->pdata[i];

      if (g_str_equal (orr_node_get (parameter, "name")->text, name))
        return orr_slot_find_built_in (body == node ? parameter : orr_override_find (node, parameter),
                                       "value");
    }
  return built_in.node ? built_in : find_field (document, node, name);
}

char *
orr_slot_dup_text (OrrSlot self)
{
  g_autofree char *text =
      !self.node   ? NULL
      : self.field ? orr_field_dup_text (self.field, self.node)
                   : orr_datum_format (self.property, *orr_node_get (self.node, self.property->name));

  return text && *text ? g_steal_pointer (&text) : NULL;
}

static gboolean
parse (OrrSlot self, const char *text, OrrDatum *out, GError **error)
{
  return self.field ? orr_field_parse (self.field, text, out, error)
                    : orr_datum_parse (self.property, text, out, error);
}

char *
orr_slot_normalize (OrrSlot self, const char *text, GError **error)
{
  OrrDatum value;

  return parse (self, text, &value, error) ? orr_datum_format (self.property, value) : NULL;
}

void
orr_slot_set_text (OrrSlot self, OrrDocument *document, const char *text)
{
  OrrDatum value = self.property->initial;

  if (text && !parse (self, text, &value, NULL))
    return;
  if (self.field)
    orr_field_set_text (self.field, document, self.node, text);
  else
    orr_document_set (document, self.node, self.property->name, value);
}
