
#include "base/orr-output.h"
#include "base/orr-path.h"
#include "model/orr-xml-content.h"
#include "model/orr-xml-idle.h"
#include "model/orr-xml.h"

/* The layout is fixed, one element to a line, so that a changed property is a changed line. libxml2's writer
 * cannot keep to that around comments and kept elements. */

typedef struct
{
  const OrrDocument *document;
  const char *folder;
  GString *out;
} Writer;

void
orr_xml_append_text (GString *out, const char *value)
{
  g_autofree char *mended = g_utf8_validate (value, -1, NULL) ? NULL : g_utf8_make_valid (value, -1);

  for (const char *p = mended ? mended : value; *p; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (c == '&')
        g_string_append (out, "&amp;");
      else if (c == '<')
        g_string_append (out, "&lt;");
      else if (c == '>')
        g_string_append (out, "&gt;");
      else if (c == '"')
        g_string_append (out, "&quot;");
      else if (c == '\t' || c == '\n' || c == '\r')
        g_string_append_printf (out, "&#%u;", c);
      else
        g_string_append_unichar (out, c < ' ' || c == 0xfffe || c == 0xffff ? 0xfffd
                                                                            : c); /* XML cannot hold those */
    }
}

void
orr_xml_append_attribute (GString *out, const char *name, const char *value)
{
  g_string_append (g_string_append (g_string_append_c (out, ' '), name), "=\"");
  orr_xml_append_text (out, value);
  g_string_append_c (out, '"');
}

static char *
format_id (const Writer *self, OrrId id)
{
  static const OrrProperty as_reference = { .kind = ORR_KIND_REFERENCE };
  const OrrNode *node = orr_document_lookup (self->document, id);

  if (node && node->type != &orr_foreign_type && *orr_node_get (node, "#id")->text)
    return g_strdup (orr_node_get (node, "#id")->text);
  return orr_datum_format (&as_reference, (OrrDatum){ .id = id });
}

/* An id that is a word would be read as the name of a nearer node, if one has come to have it. */
static gboolean
is_shadowed (Writer *self, const OrrNode *node, OrrId id)
{
  const OrrNode *target = orr_document_lookup (self->document, id);
  const char *word = target && target->type != &orr_foreign_type ? orr_node_get (target, "#id")->text : "";
  const OrrNode *scope = *word && !orr_type_can_hold (node->type, target->type) ? node->parent : node;

  return *word && target->parent != scope && orr_node_find_named_child (scope, target->type, word);
}

/* A choice that leaves a value idle is written even as its default, so that the reader can tell this from a
 * slip. */
static gboolean
disables_value (const OrrNode *node, const OrrProperty *choice)
{
  for (guint i = 0; choice->kind == ORR_KIND_CHOICE && (choice->flags & ORR_PROPERTY_BEHAVIOR) &&
                    i < node->type->n_properties;
       i++)
    {
      const OrrProperty *property = &node->type->properties[i];

      if (orr_xml_find_disabler (node, property) == choice &&
          !orr_datum_equal (property, node->values[i], property->initial))
        return TRUE;
    }
  return FALSE;
}

static void
write_property (Writer *self, const OrrNode *node, const OrrProperty *property, OrrDatum value)
{
  g_autofree char *text = NULL;

  if (property->flags & (ORR_PROPERTY_INTERNAL | ORR_PROPERTY_CONTENT))
    return;
  if (!(property->flags & ORR_PROPERTY_ALWAYS_SAVED) &&
      orr_datum_equal (property, value, property->initial) && !disables_value (node, property))
    return;
  if (property->kind == ORR_KIND_PATH && *value.text)
    text = orr_path_make_relative (self->folder, value.text);
  else
    text = property->kind == ORR_KIND_REFERENCE && !is_shadowed (self, node, value.id)
               ? format_id (self, value.id)
               : orr_datum_format (property, value);
  orr_xml_append_attribute (self->out, property->name, text);
}

static void
write_node (Writer *self, const OrrNode *node, int indent)
{
  int content = orr_type_find_content (node->type);
  const char *text = content >= 0 ? node->values[content].text : "";
  gboolean is_empty = orr_node_count_children (node) == 0 && !*text;

  if (node->type == &orr_foreign_type)
    {
      g_string_append_printf (self->out, "%*s%s\n", indent, "", orr_node_get (node, "#xml")->text);
      return;
    }
  g_string_append_printf (self->out, "%*s<%s", indent, "", node->type->name);
  for (guint i = 0; i < node->type->n_properties; i++)
    write_property (self, node, &node->type->properties[i], node->values[i]);
  if (node->parent)
    {
      g_autofree char *id = format_id (self, node->id);

      orr_xml_append_attribute (self->out, "id", id);
    }
  g_string_append (self->out, orr_node_get (node, "#attributes")->text);
  g_string_append (self->out, is_empty ? "/>\n" : ">\n");
  for (guint i = 0; i < orr_node_count_children (node); i++)
    write_node (self, orr_node_get_child (node, i), indent + 2);
  if (*text)
    orr_xml_content_append (self->out, text, indent);
  if (!is_empty)
    g_string_append_printf (self->out, "%*s</%s>\n", indent, "", node->type->name);
}

GString *
orr_xml_write (const OrrDocument *document, const char *folder)
{
  const OrrNode *root = orr_document_get_root (document);
  Writer writer = { document, folder, g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n") };

  g_string_append (writer.out, orr_node_get (root, "#before")->text);
  write_node (&writer, root, 0);
  return g_string_append (writer.out, orr_node_get (root, "#after")->text);
}

gboolean
orr_xml_save (const OrrDocument *document, const char *path, GError **error)
{
  g_autofree char *folder = orr_path_dup_folder (path);
  g_autoptr (GString) text = orr_xml_write (document, folder);
  return orr_xml_check_replaceable (path, error) && orr_output_save (path, text->str, text->len, error);
}
