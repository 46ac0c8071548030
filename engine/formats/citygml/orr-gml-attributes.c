#include "formats/citygml/orr-gml-reader.h"

#include <glib/gi18n-lib.h>

/* Attributes and materials. Any text in an object is an attribute, so those of extensions need no schema. */

static OrrSpan
get_text (const OrrGmlReader *self)
{
  return orr_span_trim ((OrrSpan){ self->text->str, self->text->str + self->text->len });
}

static const char *
join (OrrGmlReader *self, const char *label, OrrSpan name)
{
  g_autofree char *joined = g_strdup_printf ("%s%s%.*s", label ? label : "", label ? "." : "",
                                             (int) orr_span_length (name), name.start);

  return orr_gml_keep_text (self->gml, orr_span (joined));
}

/* Classes and the wrappers that schemas need say nothing to a reader. */
static gboolean
is_worth_naming (const char *name)
{
  return !g_ascii_isupper (*name) && !g_str_has_prefix (name, "adeOf") && !g_str_equal (name, "xalAddress") &&
         !g_str_equal (name, "genericAttribute");
}

/* From such as urn:adv:uom:m. */
static OrrSpan
shorten_unit (OrrSpan unit)
{
  for (const char *p = unit.start; p < unit.end; p++)
    if (*p == ':' || *p == '#')
      unit.start = p + 1;
  return unit;
}

void
orr_gml_open_attribute (OrrGmlReader *self, OrrGmlElement *element, const OrrGmlStart *start)
{
  OrrSpan name = orr_gml_start_get (start, "name");

  element->unit = orr_gml_keep_text (self->gml, shorten_unit (orr_gml_start_get (start, "uom")));
  if (element->kind == ORR_TAG_GENERIC && !orr_span_is_empty (name))
    {
      element->label = join (self, element[-1].is_generic ? element[-1].label : NULL, name);
      element->is_generic = TRUE;
    }
  else if (is_worth_naming (element->name) && !element->is_generic)
    element->label = element->name;
}

void
orr_gml_close_attribute (OrrGmlReader *self, OrrGmlElement *element)
{
  OrrGmlObject *object = orr_gml_get_object (self->gml, element->item.object);
  OrrGmlElement *parent = element - 1;
  OrrGmlAttribute attribute = { parent->label, .unit = element->unit };

  if (element->has_children || orr_span_is_empty (get_text (self)))
    return;

  /* In version 3, the name of a generic attribute is an element. */
  if (parent->kind == ORR_TAG_GENERIC && g_str_equal (element->name, "name"))
    {
      parent->label = join (self, parent->is_generic ? parent->label : NULL, get_text (self));
      parent->is_generic = TRUE;
      return;
    }
  if (element->kind == ORR_TAG_GENERIC)
    attribute.name = element->label;
  if (!attribute.name || (element->kind != ORR_TAG_GENERIC && !g_str_equal (element->name, "value")))
    attribute.name = join (self, parent->label, orr_span (element->name));
  attribute.name = orr_gml_keep_text (self->gml, orr_span (attribute.name));
  attribute.value = orr_gml_keep_text (self->gml, get_text (self));
  if (element->kind == ORR_TAG_NAME && parent->is_object && !object->name)
    object->name = attribute.value;
  g_array_append_val (object->attributes, attribute);
}

void
orr_gml_open_appearance (OrrGmlReader *self, const OrrGmlElement *element)
{
  if (element->kind != ORR_TAG_MATERIAL)
    return;
  self->material = (OrrColorParts){ 0.8, 0.8, 0.8, 1 };
  self->is_for_back = FALSE;
  self->first_paint = self->gml->paints->len;
}

static gboolean
read_shares (OrrGmlReader *self, double *shares, guint count)
{
  if (!orr_gml_read_numbers (self) || self->numbers->len != count)
    return FALSE;
  for (guint i = 0; i < count; i++)
    shares[i] = CLAMP (g_array_index (self->numbers, double, i), 0, 1);
  return TRUE;
}

static void
read_material (OrrGmlReader *self, const char *name)
{
  double shares[3];

  if (g_str_equal (name, "target"))
    g_array_append_vals (self->gml->paints, &(OrrGmlPaint){ orr_gml_hash_id (get_text (self)) }, 1);
  else if (g_str_equal (name, "isFront"))
    self->is_for_back = orr_span_is (get_text (self), "false") || orr_span_is (get_text (self), "0");
  else if (g_str_equal (name, "diffuseColor") && read_shares (self, shares, 3))
    self->material = (OrrColorParts){ shares[0], shares[1], shares[2], self->material.alpha };
  else if (g_str_equal (name, "transparency") && read_shares (self, shares, 1))
    self->material.alpha = fmax (1 - shares[0], 0.05);
}

void
orr_gml_close_appearance (OrrGmlReader *self, const OrrGmlElement *element)
{
  GArray *paints = self->gml->paints;

  if (element[-1].kind == ORR_TAG_MATERIAL)
    read_material (self, element->name);
  else if (element->kind == ORR_TAG_MATERIAL && self->is_for_back)
    g_array_set_size (paints, self->first_paint);
  else if (element->kind == ORR_TAG_MATERIAL)
    for (guint i = self->first_paint; i < paints->len; i++)
      g_array_index (paints, OrrGmlPaint, i).color = orr_color_join (self->material);
  else if (element->kind == ORR_TAG_TEXTURE)
    orr_losses_add (self->gml->omissions, _("Textures are not imported; their surfaces have plain colours"),
                                             NULL);
}
