/* Writes elements, one to a line. A tag stays open until it is known whether anything is in it. */

#include "formats/scxml/orr-scxml-private.h"
#include "model/orr-xml.h"

static gboolean
is_in_tag (const OrrScxml *self)
{
  return self->out->len > 0 && self->out->str[self->out->len - 1] != '\n';
}

static void
start_line (OrrScxml *self)
{
  g_string_append_printf (self->out, "%s%*s", is_in_tag (self) ? ">\n" : "", 2 * self->depth, "");
}

static void
open_tag (OrrScxml *self, const char *tag, va_list attributes)
{
  start_line (self);
  g_string_append_printf (self->out, "<%s", tag);
  self->depth++;
  /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): both callers start it */
  for (const char *name; (name = va_arg (attributes, const char *));)
    {
      const char *value = va_arg (attributes, const char *);

      if (value)
        orr_xml_append_attribute (self->out, name, value);
    }
}

void
orr_scxml_open (OrrScxml *self, const char *tag, ...)
{
  va_list attributes;

  va_start (attributes, tag);
  open_tag (self, tag, attributes);
  va_end (attributes);
}

void
orr_scxml_close (OrrScxml *self, const char *tag)
{
  self->depth--;
  if (is_in_tag (self))
    g_string_append (self->out, "/>\n");
  else
    g_string_append_printf (self->out, "%*s</%s>\n", 2 * self->depth, "", tag);
}

void
orr_scxml_add_leaf (OrrScxml *self, const char *tag, ...)
{
  va_list attributes;

  va_start (attributes, tag);
  open_tag (self, tag, attributes);
  va_end (attributes);
  orr_scxml_close (self, tag);
}

/* Ids and folders mean nothing outside the document, so those give way to names. */
static char *
format_property (const OrrScxml *self, const OrrProperty *property, OrrDatum value)
{
  const OrrNode *target =
      property->kind == ORR_KIND_REFERENCE ? orr_document_lookup (self->document, value.id) : NULL;

  if (target && orr_type_find (target->type, "name") >= 0)
    return g_strdup (orr_node_get (target, "name")->text);
  return property->kind == ORR_KIND_PATH ? g_path_get_basename (value.text)
                                         : orr_datum_format (property, value);
}

static void
add_properties (OrrScxml *self, const OrrNode *node, const char *prefix)
{
  for (guint i = 0; i < node->type->n_properties; i++)
    {
      const OrrProperty *property = &node->type->properties[i];
      g_autofree char *text = NULL;

      if ((property->flags & ORR_PROPERTY_INTERNAL) ||
          (!(property->flags & ORR_PROPERTY_ALWAYS_SAVED) &&
           orr_datum_equal (property, node->values[i], property->initial)))
        continue;
      text = format_property (self, property, node->values[i]);
      orr_xml_append_attribute (self->out, orr_scxml_print (self, "%s%s", prefix, property->name), text);
    }
}

void
orr_scxml_annotate (OrrScxml *self, const OrrNode *node)
{
  add_properties (self, node, "orr:");
}

void
orr_scxml_add_foreign (OrrScxml *self, const OrrNode *node)
{
  const char *tag = orr_scxml_print (self, "orr:%s", node->type->name);

  orr_scxml_open (self, tag, NULL);
  add_properties (self, node, "");
  orr_scxml_close (self, tag);
}

void
orr_scxml_add_assign (OrrScxml *self, const char *location, const char *value)
{
  orr_scxml_add_leaf (self, "assign", "location", location, "expr", value, NULL);
}

/* By the inner queue, so that it arrives before any other delay can end. */
void
orr_scxml_add_message (OrrScxml *self, const OrrScxmlPort *port, const char *value)
{
  orr_scxml_open (self, "send", "event", port->event, "target", "#_internal", NULL);
  orr_scxml_add_leaf (self, "param", "name", "value", "expr", value, NULL);
  orr_scxml_close (self, "send");
}

void
orr_scxml_add_script (OrrScxml *self, const char *script)
{
  g_auto (GStrv) lines = g_strsplit (script, "\n", -1);

  orr_scxml_open (self, "script", NULL);
  for (guint i = 0; lines[i]; i++)
    if (*lines[i])
      {
        start_line (self);
        orr_xml_append_text (self->out, lines[i]);
        g_string_append_c (self->out, '\n');
      }
  orr_scxml_close (self, "script");
}
