#include "expr/orr-expr-lexer.h"

#include <glib/gi18n-lib.h>

static gboolean
is_letter (const char *p)
{
  return g_ascii_isalpha (*p) || *p == '_' ||
         ((guchar) *p >= 0x80 && g_unichar_isalnum (g_utf8_get_char_validated (p, -1)));
}

static const char *
skip_word (const char *p)
{
  while (is_letter (p) || orr_is_digit (*p))
    p = g_utf8_next_char (p);
  return p;
}

static const char *
skip_digits (const char *p)
{
  return p + strspn (p, "0123456789");
}

static OrrToken
literal (OrrSpan text, OrrExprValue value)
{
  return (OrrToken){ ORR_TOKEN_LITERAL, text, value };
}

static OrrToken
fault (OrrSpan text, const char *message)
{
  return (OrrToken){ ORR_TOKEN_FAULT, text, .fault = message };
}

/* A time is a real number of seconds. */
static gboolean
convert_time (double number, OrrSpan unit, double *seconds)
{
  static const struct
  {
    const char *name;
    double seconds, parts;
  } units[] = { { "ns", 1, 1e9 }, { "us", 1, 1e6 }, { "µs", 1, 1e6 }, { "ms", 1, 1e3 },
                { "s", 1, 1 },    { "min", 60, 1 }, { "h", 3600, 1 }, { "d", 86400, 1 } };

  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (orr_span_is (unit, units[i].name))
      {
        *seconds = number * units[i].seconds / units[i].parts;
        return TRUE;
      }
  return FALSE;
}

static OrrToken
read_number (const char *start)
{
  const char *whole = skip_digits (start);
  const char *end = *whole == '.' && orr_is_digit (whole[1]) ? skip_digits (whole + 1) : whole;
  g_autofree char *digits = NULL;
  OrrSpan text, unit;
  gint64 integer;
  double seconds;

  if (*end == 'e' || *end == 'E')
    {
      const char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');

      end = orr_is_digit (*exponent) ? skip_digits (exponent) : end;
    }
  digits = orr_span_dup ((OrrSpan){ start, end });
  text = (OrrSpan){ start, skip_word (end) };
  unit.start = end + (*end == ' ');
  unit.end = skip_word (unit.start);
  if (convert_time (g_ascii_strtod (digits, NULL), unit, &seconds))
    return literal ((OrrSpan){ start, unit.end }, orr_expr_real (seconds));
  if (text.end != end)
    return fault (text, _("A number can end only in a unit of time: ns, us, ms, s, min, h or d"));
  if (end != whole)
    return literal (text, orr_expr_real (g_ascii_strtod (digits, NULL)));
  if (!g_ascii_string_to_signed (digits, 10, 0, G_MAXINT64, &integer, NULL))
    return fault (text, _("This integer is too large"));
  return literal (text, orr_expr_integer (integer));
}

static OrrToken
read_color (const char *start)
{
  OrrSpan text = { start, skip_word (start + 1) };
  g_autofree char *digits = orr_span_dup (text);
  OrrColor color;

  return orr_color_parse (digits, &color) ? literal (text, orr_expr_color (color))
                                          : fault (text, _("A colour is written as #rrggbb or #rgb"));
}

static OrrToken
read_quoted (const char *start)
{
  const char *p = start + 1;

  while (*p && *p != *start)
    p += *p == '\\' && p[1] ? 2 : 1;
  if (!*p)
    return fault ((OrrSpan){ start, p }, _("The closing quote is missing"));
  return (OrrToken){ *start == '`' ? ORR_TOKEN_NAME : ORR_TOKEN_STRING, { start, p + 1 } };
}

static OrrToken
read_word (const char *start)
{
  static const char *const keywords[] = { "and", "or", "not", "if", "else" };
  OrrSpan text = { start, skip_word (start) };

  if (orr_span_is (text, "true") || orr_span_is (text, "false"))
    return literal (text, orr_expr_boolean (*start == 't'));
  if (orr_span_is (text, "undefined"))
    return literal (text, ORR_EXPR_NOTHING);
  for (guint i = 0; i < G_N_ELEMENTS (keywords); i++)
    if (orr_span_is (text, keywords[i]))
      return (OrrToken){ ORR_TOKEN_SIGN, text };
  return (OrrToken){ ORR_TOKEN_NAME, text };
}

static OrrToken
read_sign (const char *start)
{
  const char *end = start + 1;

  if ((start[1] == '=' && strchr ("=!<>+-*/", *start)) || (start[1] == *start && strchr ("&|?", *start)))
    return (OrrToken){ ORR_TOKEN_SIGN, { start, start + 2 } };
  if (strchr ("+-*/%^=!<>?:;,.()[]{}", *start))
    return (OrrToken){ ORR_TOKEN_SIGN, { start, end } };
  while (((guchar) *end & 0xc0) == 0x80)
    end++;
  return fault ((OrrSpan){ start, end }, *start == '&' ? _("Write && for “and”")
                                                       : *start == '|'
                ? _("Write || for “or”")
                : _("This character has no meaning here"));
}

OrrToken
orr_token_read (const char *text)
{
  while (*text && orr_is_blank (*text))
    text++;
  if (!*text)
    return (OrrToken){ ORR_TOKEN_END, { text, text } };
  if (orr_is_digit (*text) || (*text == '.' && orr_is_digit (text[1])))
    return read_number (text);
  if (*text == '"' || *text == '\'' || *text == '`')
    return read_quoted (text);
  if (*text == '#')
    return read_color (text);
  return is_letter (text) ? read_word (text) : read_sign (text);
}

char *
orr_token_dup_content (OrrToken self)
{
  GString *content;

  if (self.kind == ORR_TOKEN_NAME && *self.text.start != '`')
    return orr_span_dup (self.text);
  content = g_string_new (NULL);
  for (const char *p = self.text.start + 1; p < self.text.end - 1; p++)
    {
      gboolean is_escaped = *p == '\\';

      p += is_escaped;
      g_string_append_c (content, is_escaped && *p == 'n' ? '\n' : *p);
    }
  return g_string_free (content, FALSE);
}
