#include "formats/scxml/orr-scxml-terms.h"

#include "base/orr-number.h"

#include <glib/gi18n-lib.h>

const char *
orr_scxml_quote (OrrScxml *self, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *out = g_string_new ("'");

  for (const char *p = valid; *p; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (c < ' ' || c == 0x2028 || c == 0x2029 || c == 0xfffe || c == 0xffff)
        g_string_append_printf (out, "\\u%04x", c);
      else
        g_string_append_unichar (g_string_append (out, c == '\'' || c == '\\' ? "\\" : ""), c);
    }
  return orr_scxml_take (self, g_string_free (g_string_append_c (out, '\''), FALSE));
}

static const char *
spell_real (OrrScxml *self, double real)
{
  return orr_scxml_print (self, "%s",
                          isfinite (real) ? orr_number_format (real).text
                          : real > 0      ? "Infinity"
                                          : "-Infinity");
}

static const char *
spell_list (OrrScxml *self, OrrExprValue value)
{
  gboolean is_record = value.kind == ORR_EXPR_RECORD;
  g_autoptr (GString) out = g_string_new (NULL);

  for (guint i = 0; i < value.length; i++)
    {
      g_string_append (out, i > 0 ? ", " : "");
      if (is_record)
        g_string_append_printf (out, "%s: ", orr_scxml_quote (self, value.fields[i].name));
      g_string_append (out, orr_scxml_spell (self, is_record ? value.fields[i].value : value.items[i]));
    }
  return orr_scxml_print (self, is_record ? "({%s})" : "[%s]", out->str);
}

const char *
orr_scxml_spell (OrrScxml *self, OrrExprValue value)
{
  switch (value.kind)
    {
    case ORR_EXPR_BOOLEAN:
      return value.integer ? "true" : "false";
    case ORR_EXPR_INTEGER:
      if (fabs ((double) value.integer) > 0x1p53)
        orr_losses_add (self->losses, _("Integers beyond 2⁵³ are rounded"), NULL);
      return orr_scxml_print (self, "%" G_GINT64_FORMAT, value.integer);
    case ORR_EXPR_REAL:
      return spell_real (self, value.real);
    case ORR_EXPR_ENUM:
      return orr_scxml_quote (self, value.enumeration->members[value.length]);
    case ORR_EXPR_STRING:
      return orr_scxml_quote (self, orr_scxml_take (self, orr_span_dup (orr_expr_get_text (value))));
    case ORR_EXPR_KEY:
      return orr_scxml_quote (self, value.text);
    case ORR_EXPR_COLOR:
      return orr_scxml_quote (self, orr_color_format ((OrrColor) value.integer).text);
    case ORR_EXPR_VECTOR:
      return orr_scxml_print (self, "({x: %s, y: %s, z: %s})", spell_real (self, value.parts[0]),
                              spell_real (self, value.parts[1]), spell_real (self, value.parts[2]));
    case ORR_EXPR_ARRAY:
    case ORR_EXPR_RECORD:
      return spell_list (self, value);
    default:
      return "undefined";
    }
}

const char *
orr_term_enclose (OrrScxml *chart, OrrTerm self, OrrBinds binds)
{
  return self.binds >= binds ? self.text : orr_scxml_print (chart, "(%s)", self.text);
}

const char *
orr_term_join (OrrScxml *chart, const OrrTerm *terms, guint n_terms)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < n_terms; i++)
    g_string_append (g_string_append (out, i > 0 ? ", " : ""), terms[i].text);
  return orr_scxml_take (chart, g_string_free (out, FALSE));
}

OrrTerm
orr_term_from_constant (OrrScxml *chart, const OrrExprValue *value)
{
  OrrTerm self = orr_term_make (orr_scxml_spell (chart, *value),
                                value->kind == ORR_EXPR_UNDEFINED ? ORR_EXPR_ANY : value->kind);

  self.constant = value;
  self.type.enumeration = value->kind == ORR_EXPR_ENUM ? value->enumeration : NULL;
  return self;
}

static const char *
list_members (OrrScxml *chart, const OrrExprEnum *enumeration)
{
  g_autoptr (GString) out = g_string_new (NULL);

  for (guint i = 0; i < enumeration->n_members; i++)
    g_string_append_printf (out, "%s%s", i > 0 ? ", " : "", orr_scxml_quote (chart, enumeration->members[i]));
  return orr_scxml_print (chart, "[%s]", out->str);
}

OrrTerm
orr_term_convert (OrrScxml *chart, OrrTerm self, OrrExprType type)
{
  const char *text;

  if (self.type.kind == type.kind || (self.constant && self.constant->kind == ORR_EXPR_UNDEFINED))
    return self;
  if (type.kind == ORR_EXPR_BOOLEAN)
    text = orr_scxml_print (chart, "Boolean(%s)", self.text);
  else if (type.kind == ORR_EXPR_INTEGER)
    text = orr_scxml_print (chart, "orr.round(%s)", self.text);
  else if (type.kind == ORR_EXPR_VECTOR)
    text = orr_scxml_print (chart, "orr.vector(%s)", self.text);
  else if (type.kind == ORR_EXPR_ENUM && self.type.kind != ORR_EXPR_STRING)
    text = orr_scxml_print (chart, "orr.member(%s, %s)", self.text, list_members (chart, type.enumeration));
  else
    return self;
  return (OrrTerm){ text, type, ORR_BINDS_WHOLE };
}

OrrTerm
orr_term_ask_host (OrrScxmlSite site, const char *verb, const char *arguments, const char *subject)
{
  orr_losses_add (site.chart->losses,
                  _("What needs the scene is left to the function orr.host(), which does nothing"), subject);
  return orr_term_make (orr_scxml_print (site.chart, "orr.host('%s', %s)", verb, arguments), ORR_EXPR_ANY);
}
