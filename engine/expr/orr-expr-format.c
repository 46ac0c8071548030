#include "expr/orr-expr-format.h"

#include "base/orr-text.h"
#include "base/orr-time.h"

#define MAX_WIDTH 40
#define MAX_PRECISION 17

static gboolean
take (OrrSpan *text, char c)
{
  gboolean found = !orr_span_is_empty (*text) && *text->start == c;

  text->start += found;
  return found;
}

static guint
take_count (OrrSpan *text)
{
  guint count = 0;

  while (!orr_span_is_empty (*text) && orr_is_digit (*text->start) && count <= MAX_WIDTH)
    count = count * 10 + (guint) (*text->start++ - '0');
  return count;
}

gboolean
orr_expr_format_parse (OrrSpan text, OrrExprFormat *out)
{
  guint width, precision;

  text = orr_span_trim (text);
  *out = ORR_EXPR_PLAIN;
  out->has_sign = take (&text, '+');
  out->has_zeros = take (&text, '0');
  out->width = width = take_count (&text);
  out->has_precision = take (&text, '.');
  out->precision = precision = take_count (&text);
  if (orr_span_length (text) == 1 && strchr ("dfeg%xt", *text.start))
    out->style = (guchar) *text.start++;
  return orr_span_is_empty (text) && width <= MAX_WIDTH && precision <= MAX_PRECISION;
}

static void
append_real (GString *out, double number, char style, guint precision)
{
  char pattern[8];
  char digits[DBL_MAX_10_EXP + MAX_PRECISION + 8];
  gboolean is_minus_zero;

  g_snprintf (pattern, sizeof pattern, "%%.%u%c", precision, style);
  g_ascii_formatd (digits, sizeof digits, pattern, number);
  is_minus_zero = digits[0] == '-' && digits[strspn (digits, "-0.")] == '\0';
  g_string_append (out, digits + is_minus_zero);
}

static void
append_digits (GString *out, OrrExprValue value, OrrExprFormat format)
{
  double number = orr_expr_get_real (value);
  guint precision = format.has_precision ? format.precision : format.style == '%' ? 0 : 6;

  if (isinf (number))
    g_string_append (out, number < 0 ? "-inf" : "inf");
  else if (format.style == 't' && number >= 0 && number * ORR_SECOND <= ORR_TIME_MAX)
    g_string_append (out, orr_time_format (llround (number * ORR_SECOND)).text);
  else if (format.style == 'x' && value.kind == ORR_EXPR_INTEGER && number >= 0)
    g_string_append_printf (out, "%" G_GINT64_MODIFIER "x", value.integer);
  else if (format.style == '%')
    {
      append_real (out, number * 100, 'f', precision);
      g_string_append_c (out, '%');
    }
  else if (format.style == 'e' || format.style == 'g')
    append_real (out, number, (char) format.style, precision);
  else if (format.style == 'f' || (!format.style && format.has_precision))
    append_real (out, number, 'f', precision);
  else if (value.kind == ORR_EXPR_INTEGER)
    g_string_append_printf (out, "%" G_GINT64_FORMAT, value.integer);
  else if (format.style == 'r' && fabs (number) < 1e6)
    g_string_append (out, orr_number_format_rounded (number, fabs (number) < 1e5 ? 6 : 7).text);
  else if (format.style == 'd' || (format.style == 'r' && fabs (number) < 1e15))
    append_real (out, round (number), 'f', 0);
  else /* 15 digits hide the error of 0.1 + 0.2 */
    g_string_append (out, orr_number_format_rounded (number, 15).text);
}

static void
append_number (GString *out, OrrExprValue value, OrrExprFormat format)
{
  gsize start = out->len;
  gsize padding_at;

  append_digits (out, value, format);
  if (format.has_sign && out->str[start] != '-')
    g_string_insert_c (out, (gssize) start, '+');
  padding_at = start + (format.has_zeros && (out->str[start] == '-' || out->str[start] == '+'));
  while (out->len - start < format.width)
    g_string_insert_c (out, (gssize) padding_at, format.has_zeros ? '0' : ' ');
}

static guint
count_parts (OrrExprValue value)
{
  return value.kind == ORR_EXPR_VECTOR ? 3 : value.length;
}

static OrrExprValue
get_part (OrrExprValue value, guint index)
{
  return value.kind == ORR_EXPR_VECTOR ? orr_expr_real (value.parts[index]) : value.items[index];
}

static void
append_parts (GString *out, OrrExprValue value, OrrExprFormat format)
{
  g_string_append_c (out, value.kind == ORR_EXPR_VECTOR ? '(' : '[');
  for (guint i = 0; i < count_parts (value) && out->len <= ORR_EXPR_MAX_STRING; i++)
    {
      g_string_append (out, i > 0 ? ", " : "");
      orr_expr_append (out, get_part (value, i), format);
    }
  g_string_append_c (out, value.kind == ORR_EXPR_VECTOR ? ')' : ']');
}

static void
append_fields (GString *out, OrrExprValue record, OrrExprFormat format)
{
  g_string_append_c (out, '{');
  for (guint i = 0; i < record.length && out->len <= ORR_EXPR_MAX_STRING; i++)
    {
      g_string_append_printf (out, "%s%s: ", i > 0 ? ", " : "", record.fields[i].name);
      orr_expr_append (out, record.fields[i].value, format);
    }
  g_string_append_c (out, '}');
}

void
orr_expr_append (GString *out, OrrExprValue value, OrrExprFormat format)
{
  if (out->len > ORR_EXPR_MAX_STRING)
    return;
  switch (value.kind)
    {
    case ORR_EXPR_BOOLEAN:
      g_string_append (out, value.integer ? "true" : "false");
      break;
    case ORR_EXPR_INTEGER:
    case ORR_EXPR_REAL:
      append_number (out, value, format);
      break;
    case ORR_EXPR_ENUM:
      g_string_append (out, value.enumeration->members[value.length]);
      break;
    case ORR_EXPR_STRING:
      g_string_append_len (out, value.text, value.length);
      break;
    case ORR_EXPR_VECTOR:
    case ORR_EXPR_ARRAY:
      append_parts (out, value, format);
      break;
    case ORR_EXPR_RECORD:
      append_fields (out, value, format);
      break;
    case ORR_EXPR_MODEL:
      g_string_append_printf (out, "@%u", value.length);
      break;
    case ORR_EXPR_COLOR:
      g_string_append (out, orr_color_format ((OrrColor) value.integer).text);
      break;
    default:
      g_string_append_c (out, '?');
    }
}

void
orr_expr_append_json (GString *out, OrrExprValue value)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (value.kind == ORR_EXPR_VECTOR || value.kind == ORR_EXPR_ARRAY)
    {
      g_string_append_c (out, '[');
      for (guint i = 0; i < count_parts (value); i++)
        orr_expr_append_json (g_string_append (out, i > 0 ? ", " : ""), get_part (value, i));
      g_string_append_c (out, ']');
      return;
    }
  if (value.kind == ORR_EXPR_RECORD)
    {
      g_string_append_c (out, '{');
      for (guint i = 0; i < value.length; i++)
        {
          orr_text_append_json (g_string_append (out, i > 0 ? ", " : ""), value.fields[i].name);
          orr_expr_append_json (g_string_append (out, ": "), value.fields[i].value);
        }
      g_string_append_c (out, '}');
      return;
    }
  orr_expr_append (text, value, ORR_EXPR_PLAIN);
  if (value.kind == ORR_EXPR_UNDEFINED || isinf (orr_expr_get_real (value)))
    g_string_append (out, "null");
  else if (value.kind == ORR_EXPR_REAL)
    g_string_append (out, orr_number_format (value.real).text);
  else if (value.kind == ORR_EXPR_BOOLEAN || value.kind == ORR_EXPR_INTEGER)
    g_string_append (out, text->str);
  else
    orr_text_append_json (out, text->str);
}
