#include "world/orr-rendition.h"

#include "base/orr-error.h"
#include "world/orr-file-names.h"

#include <glib/gi18n-lib.h>

char *
orr_rendition_format_value (const OrrProperty *property, OrrDatum value)
{
  if (orr_datum_equal (property, value, property->initial))
    return NULL;
  return property->kind == ORR_KIND_PATH && *value.text ? orr_file_name_from_path (value.text)
                                                        : orr_datum_format (property, value);
}

static gboolean
parse_path (const OrrProperty *property, const char *text, OrrDatum *value, GError **error)
{
  const char *path = orr_file_name_to_path (text);

  *value = (OrrDatum){ .text = path ? path : "" };
  return path || orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                           _("%s: “%s” is not one of the world’s files"), property->name, text);
}

gboolean
orr_rendition_parse_value (const OrrProperty *property, const char *text, OrrDatum *value, GError **error)
{
  if (text && *text && property->kind == ORR_KIND_PATH)
    return parse_path (property, text, value, error);
  if (text && property->kind == ORR_KIND_REFERENCE)
    *value = (OrrDatum){ .id = g_ascii_strtoull (text, NULL, 16) };
  else if (!text || !orr_datum_parse (property, text, value, error))
    {
      *value = property->initial;
      if (orr_property_has_text (property) && !value->text)
        value->text = "";
      return !text;
    }
  return TRUE;
}

char *
orr_rendition_format_place (OrrId parent, const char *key)
{
  return g_strdup_printf ("%" G_GINT64_FORMAT " %s", (gint64) parent, key);
}

gboolean
orr_rendition_parse_place (const char *text, OrrId *parent, const char **key)
{
  char *end;

  if (!text)
    return FALSE;
  *parent = (OrrId) g_ascii_strtoll (text, &end, 10);
  *key = *end == ' ' ? end + 1 : "";
  return **key && !(*key)[strspn (*key, "0123456789abcdef")];
}

/* @content is NULL for an object that ends. */
static void
tell_object (OrrId id, const OrrType *type, const OrrNode *content, OrrPlace place, OrrFactFunc func,
             gpointer data)
{
  g_autofree char *where = place.key ? orr_rendition_format_place (place.parent, place.key) : NULL;

  func (&(OrrFact){ id, ORR_FACT_CLASS, content ? type->name : NULL }, data);
  func (&(OrrFact){ id, ORR_FACT_PLACE, where }, data);
  for (guint i = 0; i < type->n_properties; i++)
    {
      g_autofree char *text =
          content ? orr_rendition_format_value (&type->properties[i], content->values[i]) : NULL;

      func (&(OrrFact){ id, type->properties[i].name, text }, data);
    }
}

static void
add_if_true (const OrrFact *fact, gpointer facts)
{
  if (fact->value)
    orr_facts_add (facts, fact->object, fact->name, fact->value);
}

void
orr_rendition_describe (const OrrNode *root, OrrFacts *facts)
{
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    tell_object (node->id, node->type, node,
                 node->parent ? (OrrPlace){ node->parent->id, node->key } : (OrrPlace){ 0 }, add_if_true,
                 facts);
}

void
orr_rendition_translate (const OrrChange *change, OrrFactFunc func, gpointer data)
{
  g_autofree char *text = NULL;

  switch (change->kind)
    {
    case ORR_CHANGE_INSERT:
      tell_object (change->id, change->type, change->content, change->new_place, func, data);
      break;
    case ORR_CHANGE_REMOVE:
      tell_object (change->id, change->type, NULL, (OrrPlace){ 0 }, func, data);
      break;
    case ORR_CHANGE_MOVE:
      text = orr_rendition_format_place (change->new_place.parent, change->new_place.key);
      func (&(OrrFact){ change->id, ORR_FACT_PLACE, text }, data);
      break;
    default:
      text = orr_rendition_format_value (change->property, change->new_value);
      func (&(OrrFact){ change->id, change->property->name, text }, data);
    }
}
