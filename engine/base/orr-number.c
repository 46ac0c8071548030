#include "base/orr-number.h"

#include <math.h>

gboolean
orr_number_parse (OrrSpan text, double *out)
{
  char copy[400]; /* the largest double, written out by %f */
  gsize length = orr_span_length (text);
  OrrDecimal decimal;
  char *end;

  if (orr_decimal_parse (text, &decimal))
    {
      *out = orr_decimal_to_double (decimal);
      return TRUE;
    }
  if (length == 0 || length >= sizeof copy)
    return FALSE;
  memcpy (copy, text.start, length);
  copy[length] = '\0';
  if (strspn (copy, "0123456789+-.eE") != length)
    return FALSE;
  *out = g_ascii_strtod (copy, &end);
  return end == copy + length && isfinite (*out);
}

gboolean
orr_number_parse_typed (const char *text, double *out)
{
  g_autofree char *copy = g_strdelimit (g_strdup (text), ",", '.');

  return orr_number_parse (orr_span_trim (orr_span (copy)), out);
}

gboolean
orr_count_parse (OrrSpan text, guint32 *out)
{
  guint32 count = 0;

  if (orr_span_is_empty (text) || orr_span_length (text) > 9)
    return FALSE;
  for (const char *p = text.start; p < text.end; p++)
    {
      if (!orr_is_digit (*p))
        return FALSE;
      count = count * 10 + (guint32) (*p - '0');
    }
  *out = count;
  return TRUE;
}

OrrDigits
orr_number_format_rounded (double number, int digits)
{
  OrrDigits out;
  char format[16];

  g_snprintf (format, sizeof format, "%%.%dg", digits);
  g_ascii_formatd (out.text, sizeof out.text, format, number == 0 ? 0 : number);
  return out;
}

OrrDigits
orr_number_format (double number)
{
  /* Whole numbers that a double holds exactly get no exponent, so they also read back as integers. */
  OrrDigits out = orr_number_format_rounded (
      number, fabs (number) >= 1e15 && fabs (number) < 0x1p53 && number == floor (number) ? 16 : 15);

  for (int digits = 16; digits <= 17 && g_ascii_strtod (out.text, NULL) != number; digits++)
    out = orr_number_format_rounded (number, digits);
  return out;
}
