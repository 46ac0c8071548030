#include "model/orr-schema.h"

#include "model/orr-class-types.h"
#include "model/orr-xml-content.h"
#include "model/orr-xml.h"

static void
write_annotation (GString *out, const char *help, int indent)
{
  g_autofree char *escaped = g_markup_escape_text (help, -1);

  g_string_append_printf (out, "%*s<xs:annotation><xs:documentation>%s</xs:documentation></xs:annotation>\n",
                          indent, "", escaped);
}

static void
write_number_type (GString *out, const OrrProperty *property)
{
  g_string_append_printf (out, "<xs:restriction base=\"%s\">",
                          property->kind == ORR_KIND_INTEGER ? "xs:long" : "xs:double");
  if (property->min < property->max)
    g_string_append_printf (out, "<xs:minInclusive value=\"%s\"/><xs:maxInclusive value=\"%s\"/>",
                            orr_number_format (property->min).text, orr_number_format (property->max).text);
  g_string_append (out, "</xs:restriction>");
}

static void
write_value_type (GString *out, const OrrProperty *property)
{
  switch (property->kind)
    {
    case ORR_KIND_BOOLEAN:
      g_string_append (out, "<xs:restriction base=\"xs:boolean\"/>");
      break;
    case ORR_KIND_INTEGER:
    case ORR_KIND_REAL:
      write_number_type (out, property);
      break;
    case ORR_KIND_VECTOR:
      g_string_append (out, "<xs:restriction><xs:simpleType><xs:list><xs:simpleType>");
      write_number_type (out, property);
      g_string_append (out,
                       "</xs:simpleType></xs:list></xs:simpleType><xs:length value=\"3\"/></xs:restriction>");
      break;
    case ORR_KIND_COLOR:
      g_string_append (
          out,
          "<xs:restriction base=\"xs:token\"><xs:pattern value=\"(#([0-9a-fA-F]{3}){1,2})?\"/></xs:restriction>");
      break;
    case ORR_KIND_CHOICE:
      g_string_append (out, "<xs:restriction base=\"xs:token\">");
      for (const OrrChoice *choice = property->choices; choice->name; choice++)
        g_string_append_printf (out, "<xs:enumeration value=\"%s\"/>", choice->name);
      g_string_append (out, "</xs:restriction>");
      break;
    default:
      g_string_append (out, "<xs:restriction base=\"xs:string\"/>");
    }
}

static void
write_attribute (GString *out, const OrrProperty *property)
{
  g_autofree char *initial = orr_datum_format (property, property->initial);

  g_string_append_printf (out, "    <xs:attribute name=\"%s\"", property->name);
  if (*initial)
    orr_xml_append_attribute (out, "default", initial);
  g_string_append (out, ">\n");
  write_annotation (out, property->help, 6);
  g_string_append (out, "      <xs:simpleType>");
  write_value_type (out, property);
  g_string_append (out, "</xs:simpleType>\n    </xs:attribute>\n");
}

static void
write_complex_type (GString *out, const OrrType *type)
{
  g_string_append_printf (out, "  <xs:complexType name=\"%s\"%s>\n", type->name,
                          orr_type_find_content (type) >= 0 ? " mixed=\"true\"" : "");
  write_annotation (out, type->help, 4);
  g_string_append (out, "    <xs:choice minOccurs=\"0\" maxOccurs=\"unbounded\">\n");
  for (const char *const *child = type->children; child && *child; child++)
    g_string_append_printf (out, "      <xs:element name=\"%s\" type=\"%s\"/>\n", *child, *child);
  g_string_append (out, "      <xs:any namespace=\"##other\" processContents=\"skip\"/>\n    </xs:choice>\n");
  for (guint i = 0; i < type->n_properties; i++)
    if (!(type->properties[i].flags & (ORR_PROPERTY_INTERNAL | ORR_PROPERTY_CONTENT)))
      write_attribute (out, &type->properties[i]);
  g_string_append_printf (out,
                          "    <xs:attribute name=\"id\" type=\"xs:token\"/>\n"
                          "    <xs:anyAttribute namespace=\"%s\" processContents=\"skip\"/>\n"
                          "  </xs:complexType>\n",
                          type == &orr_object_type ? "##any" : "##other");
}

GString *
orr_schema_write_xsd (const GPtrArray *registry)
{
  GString *out = g_string_new (
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<!-- Made from the type tables by \"orrery-cli schema\". -->\n"
      "<xs:schema xmlns:xs=\"http://www.w3.org/2001/XMLSchema\">\n"
      "  <xs:element name=\"orrery\" type=\"orrery\">\n"
      "    <xs:unique name=\"ids\"><xs:selector xpath=\".//*\"/><xs:field xpath=\"@id\"/></xs:unique>\n"
      "  </xs:element>\n");

  for (guint i = 0; i < registry->len; i++)
    write_complex_type (out, registry->pdata[i]);
  return g_string_append (out, "</xs:schema>\n");
}

static void
write_table_row (GString *out, const OrrProperty *property)
{
  g_autofree char *values = orr_property_describe_values (property);
  g_autofree char *initial = orr_datum_format (property, property->initial);

  if (property->flags & ORR_PROPERTY_CONTENT)
    g_string_append_printf (out, "| between the tags | %s", values);
  else
    g_string_append_printf (out, "| `%s` | %s", property->name, values);
  if (property->unit)
    g_string_append_printf (out, " (%s)", property->unit);
  g_string_append_printf (out, " | %s | %s |\n",
                          *initial          ? initial
                          : property->unset ? property->unset
                                            : "",
                          property->help);
}

GString *
orr_schema_write_reference (const GPtrArray *registry)
{
  GString *out =
      g_string_new ("# Elements\n\nMade from the type tables by `orrery-cli schema --markdown`.\n");

  for (guint i = 0; i < registry->len; i++)
    {
      const OrrType *type = registry->pdata[i];

      g_string_append_printf (out, "\n## `<%s>`\n\n%s", type->name, type->help);
      for (const char *const *child = type->children; child && *child; child++)
        g_string_append_printf (out, "%s`%s`%s", child == type->children ? " It may hold " : ", ", *child,
                                child[1] ? "" : ".");
      g_string_append (out, "\n\n| attribute | values | default | meaning |\n|---|---|---|---|\n");
      for (guint p = 0; p < type->n_properties; p++)
        if (!(type->properties[p].flags & ORR_PROPERTY_INTERNAL))
          write_table_row (out, &type->properties[p]);
    }
  return out;
}
