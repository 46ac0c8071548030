#include "base/orr-quantity.h"

#include "base/orr-error.h"
#include "base/orr-number.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_DEPTH 32

static const struct
{
  const char *name, *base;
  double size;
} units[] = {
  { "km", "m", 1e3 },    { "m", "m", 1 },
  { "cm", "m", 1e-2 },   { "mm", "m", 1e-3 },
  { "um", "m", 1e-6 },   { "µm", "m", 1e-6 },
  { "in", "m", 0.0254 }, { "\"", "m", 0.0254 },
  { "ft", "m", 0.3048 }, { "'", "m", 0.3048 },
  { "yd", "m", 0.9144 }, { "°", "°", 1 },
  { "deg", "°", 1 },     { "rad", "°", 180 / G_PI },
  { "turn", "°", 360 },  { "h", "s", 3600 },
  { "min", "s", 60 },    { "s", "s", 1 },
  { "ms", "s", 1e-3 },   { "us", "s", 1e-6 },
  { "µs", "s", 1e-6 },   { "%", "", 1e-2 },
};

typedef struct
{
  const char *at;
  const char *unit; /* "" for none */
  guint depth;
  gboolean after_unit;
  gboolean failed;
} Parser;

static gboolean
accept (Parser *self, const char *token)
{
  gsize length = strlen (token);

  while (g_ascii_isspace (*self->at))
    self->at++;
  if (g_ascii_strncasecmp (self->at, token, length) != 0 ||
      (g_ascii_isalpha (token[length - 1]) && g_ascii_isalpha (self->at[length])))
    return FALSE;
  self->at += length;
  return TRUE;
}

/* The size of the unit that comes next, or 1. */
static double
read_unit (Parser *self)
{
  self->after_unit = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_equal (units[i].base, self->unit) && accept (self, units[i].name))
      return units[i].size;
  self->after_unit = *self->unit && accept (self, self->unit);
  return 1;
}

static double read_sum (Parser *self);

static double
read_term (Parser *self)
{
  const char *start;
  double value = 0;

  if (++self->depth > MAX_DEPTH)
    self->failed = TRUE;
  else if (accept (self, "-") || accept (self, "−"))
    value = -read_term (self);
  else if (accept (self, "+"))
    value = read_term (self);
  else if (accept (self, "pi") || accept (self, "π"))
    value = G_PI;
  else if (accept (self, "("))
    {
      value = read_sum (self);
      self->failed |= !accept (self, ")");
    }
  else
    {
      if (orr_is_digit (*(start = self->at)) || *start == '.')
        value = g_ascii_strtod (start, (char **) &self->at);
      self->failed |= self->at == start;
    }
  self->depth--;
  return value;
}

/* A unit is that of the whole product, so "1/2 in" is half an inch. */
static double
read_product (Parser *self)
{
  double value = read_term (self);

  while (!self->failed)
    {
      value *= read_unit (self);
      if (accept (self, "*") || accept (self, "×"))
        value *= read_term (self);
      else if (accept (self, "/") || accept (self, "÷"))
        value /= read_term (self);
      else
        break;
    }
  return value;
}

static double
read_sum (Parser *self)
{
  double last = read_product (self);
  double sum = last;

  while (!self->failed)
    {
      if (accept (self, "+"))
        last = read_product (self);
      else if (accept (self, "-") || accept (self, "−"))
        last = -read_product (self);
      else if (self->after_unit && orr_is_digit (*self->at))
        last = copysign (read_product (self), last); /* as in "1 m 20 cm" */
      else
        break;
      sum += last;
    }
  return sum;
}

static gboolean
refuse (const Parser *self, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (guint i = 0; *self->unit && i < G_N_ELEMENTS (units); i++)
    if (g_str_equal (units[i].base, self->unit) && g_ascii_isalpha (*units[i].name))
      g_string_append_printf (known, known->len ? ", %s" : "%s", units[i].name);
  if (!self->failed && known->len > 0 && g_ascii_isalpha (*self->at))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("The unit must be one of %s"), known->str);
  return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("Type a number, or a sum such as 3*1.5"));
}

gboolean
orr_quantity_parse (const char *text, const char *unit, OrrAdjustment *out, GError **error)
{
  g_autofree char *copy = g_strdelimit (g_strstrip (g_strdup (text)), ",", '.');
  int operation = *copy && copy[1] == '=' && strchr ("+-*/", *copy) ? *copy : 0;
  Parser parser = { operation ? copy + 2 : copy, unit ? unit : "" };
  double value = read_sum (&parser);

  if (parser.failed || *parser.at)
    return refuse (&parser, error);
  *out = operation == '*'   ? (OrrAdjustment){ value, 0 }
         : operation == '/' ? (OrrAdjustment){ 1 / value, 0 }
                            : (OrrAdjustment){ operation != 0, operation == '-' ? -value : value };
  if (!isfinite (out->factor) || !isfinite (out->offset))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("That is too large, or divides by zero"));
  return TRUE;
}

double
orr_adjustment_apply (OrrAdjustment self, double number)
{
  double result = number * self.factor + self.offset;

  if (fabs (result) < fabs (self.offset) * 1e-12)
    return 0;
  return g_ascii_strtod (orr_number_format_rounded (result, self.factor == 0 ? 15 : 13).text, NULL);
}
