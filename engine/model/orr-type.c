#include "model/orr-type.h"

#include "base/orr-error.h"
#include "base/orr-hash.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <stdatomic.h>

#define GUESS_BITS 14

/* Nearly every name is a literal, so its address remembers the answer. A guess is always checked, which lets
 * threads share them. */
int
orr_type_find (const OrrType *self, const char *name)
{
  static _Atomic guint8 guesses[1 << GUESS_BITS];
  _Atomic guint8 *guess = &guesses[orr_hash_mix ((guintptr) self, (guintptr) name) >> (64 - GUESS_BITS)];
  guint index = atomic_load_explicit (guess, memory_order_relaxed);

  if (index < self->n_properties &&
      (self->properties[index].name == name || strcmp (self->properties[index].name, name) == 0))
    return (int) index;
  for (index = 0; index < self->n_properties; index++)
    if (self->properties[index].name[0] == name[0] && strcmp (self->properties[index].name, name) == 0)
      {
        atomic_store_explicit (guess, (guint8) index, memory_order_relaxed);
        return (int) index;
      }
  return -1;
}

gboolean
orr_type_can_hold (const OrrType *self, const OrrType *child)
{
  return self->children && g_strv_contains (self->children, child->name);
}

OrrDatum
orr_datum_copy (const OrrProperty *property, OrrDatum datum)
{
  if (orr_property_has_text (property))
    datum.text = datum.text && *datum.text ? g_strdup (datum.text) : "";
  return datum;
}

void
orr_datum_clear (const OrrProperty *property, OrrDatum *datum)
{
  if (!orr_property_has_text (property))
    return;
  if (*datum->text)
    g_free ((char *) datum->text);
  datum->text = "";
}

gboolean
orr_datum_equal (const OrrProperty *property, OrrDatum a, OrrDatum b)
{
  if (orr_property_has_text (property))
    return g_str_equal (a.text ? a.text : "", b.text ? b.text : "");
  if (property->kind == ORR_KIND_VECTOR)
    return a.vector[0] == b.vector[0] && a.vector[1] == b.vector[1] && a.vector[2] == b.vector[2];
  return property->kind == ORR_KIND_REAL ? a.real == b.real : a.integer == b.integer;
}

static double
clamp_number (const OrrProperty *property, double number)
{
  if (!isfinite (number))
    number = 0;
  return property->min < property->max ? CLAMP (number, property->min, property->max) : number;
}

static int
count_choices (const OrrProperty *property)
{
  int count = 0;

  while (property->choices[count].name)
    count++;
  return count;
}

OrrDatum
orr_datum_clamp (const OrrProperty *property, OrrDatum datum)
{
  if (property->kind == ORR_KIND_INTEGER)
    datum.integer = (gint64) clamp_number (property, (double) datum.integer);
  else if (property->kind == ORR_KIND_REAL)
    datum.real = clamp_number (property, datum.real);
  else if (property->kind == ORR_KIND_BOOLEAN)
    datum.integer = datum.integer != 0;
  else if (property->kind == ORR_KIND_CHOICE)
    datum.integer = CLAMP (datum.integer, 0, count_choices (property) - 1);
  for (guint i = 0; property->kind == ORR_KIND_VECTOR && i < 3; i++)
    datum.vector[i] = clamp_number (property, datum.vector[i]);
  return datum;
}

char *
orr_datum_format (const OrrProperty *property, OrrDatum datum)
{
  switch (property->kind)
    {
    case ORR_KIND_BOOLEAN:
      return g_strdup (datum.integer ? "true" : "false");
    case ORR_KIND_INTEGER:
      return g_strdup_printf ("%" G_GINT64_FORMAT, datum.integer);
    case ORR_KIND_REAL:
      return g_strdup (orr_number_format (datum.real).text);
    case ORR_KIND_VECTOR:
      return g_strjoin (" ", orr_number_format (datum.vector[0]).text,
                        orr_number_format (datum.vector[1]).text, orr_number_format (datum.vector[2]).text,
                        NULL);
    case ORR_KIND_COLOR:
      return g_strdup (datum.integer ? orr_color_format ((OrrColor) datum.integer).text : "");
    case ORR_KIND_CHOICE:
      return g_strdup (property->choices[datum.integer].name);
    case ORR_KIND_REFERENCE:
      return datum.id ? g_strdup_printf ("%016" G_GINT64_MODIFIER "x", datum.id) : g_strdup ("");
    default:
      return g_strdup (datum.text ? datum.text : "");
    }
}

char *
orr_property_describe_values (const OrrProperty *property)
{
  g_autoptr (GString) choices = g_string_new (NULL);
  OrrDigits min = orr_number_format (property->min);
  OrrDigits max = orr_number_format (property->max);
  gboolean limited = property->min < property->max;

  for (const OrrChoice *choice = property->choices; choice && choice->name; choice++)
    g_string_append_printf (choices, "%s%s", choices->len ? ", " : "", choice->name);
  switch (property->kind)
    {
    case ORR_KIND_BOOLEAN:
      return g_strdup (_("true or false"));
    case ORR_KIND_INTEGER:
      return g_strdup_printf (_("a whole number from %s to %s"), min.text, max.text);
    case ORR_KIND_REAL:
      return limited ? g_strdup_printf (_("a number from %s to %s"), min.text, max.text)
                     : g_strdup (_("a number"));
    case ORR_KIND_VECTOR:
      return g_strdup_printf (_("three numbers from %s to %s"), min.text, max.text);
    case ORR_KIND_COLOR:
      return g_strdup (_("a colour such as #e69f00"));
    case ORR_KIND_CHOICE:
      return g_strdup_printf (_("one of %s"), choices->str);
    case ORR_KIND_PATH:
      return g_strdup (_("a path from the document’s folder"));
    case ORR_KIND_REFERENCE:
      return g_strdup_printf (_("the id or name of a %s"), property->target);
    default:
      return g_strdup (_("text"));
    }
}

static gboolean
parse_numbers (const OrrProperty *property, OrrSpan text, double *numbers, guint count)
{
  for (guint i = 0; i < count; i++)
    {
      if (!orr_number_parse (orr_span_split (&text, ' '), &numbers[i]) ||
          clamp_number (property, numbers[i]) != numbers[i])
        return FALSE;
      text = orr_span_trim (text);
    }
  return orr_span_is_empty (text);
}

static gboolean
parse_word (const OrrProperty *property, OrrSpan text, OrrDatum *out)
{
  char word[64];
  gsize length = MIN (orr_span_length (text), sizeof word - 1);
  OrrColor color = 0;
  double number;

  for (gsize i = 0; i < length; i++)
    word[i] = g_ascii_isupper (text.start[i]) ? g_ascii_tolower (text.start[i]) : text.start[i];
  word[length] = '\0';

  if (property->kind == ORR_KIND_BOOLEAN)
    {
      out->integer = g_str_equal (word, "true") || g_str_equal (word, "1");
      return out->integer || g_str_equal (word, "false") || g_str_equal (word, "0");
    }
  if (property->kind == ORR_KIND_INTEGER)
    {
      if (!parse_numbers (property, text, &number, 1) || number != floor (number))
        return FALSE;
      out->integer = (gint64) number;
      return TRUE;
    }
  if (property->kind == ORR_KIND_COLOR)
    {
      if (*word && !orr_color_parse (word, &color))
        return FALSE;
      out->integer = color;
      return TRUE;
    }
  for (out->integer = 0; property->choices && property->choices[out->integer].name; out->integer++)
    if (g_str_equal (property->choices[out->integer].name, word))
      return TRUE;
  return FALSE;
}

gboolean
orr_datum_parse (const OrrProperty *property, const char *text, OrrDatum *out, GError **error)
{
  OrrSpan span = orr_span_trim (orr_span (text));
  g_autofree char *expected = NULL;
  gboolean valid = TRUE;

  if (orr_property_has_text (property))
    out->text = text;
  else if (property->kind == ORR_KIND_REAL)
    valid = parse_numbers (property, span, &out->real, 1);
  else if (property->kind == ORR_KIND_VECTOR)
    valid = parse_numbers (property, span, out->vector, 3);
  else
    valid = parse_word (property, span, out);
  if (valid)
    return TRUE;
  expected = orr_property_describe_values (property);
  return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                   _("“%s” must be %s, not “%s”"), property->name, expected, text);
}
