#include "base/orr-time.h"

#include "base/orr-error.h"
#include "base/orr-hash.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define DAY (24 * ORR_HOUR)

/* From the largest down. The first name of a length is the one that is printed. */
static const struct
{
  const char *name;
  OrrTime length;
} units[] = {
  { "d", DAY },        { "h", ORR_HOUR },   { "min", ORR_MINUTE },
  { "m", ORR_MINUTE }, { "s", ORR_SECOND }, { "ms", ORR_MILLISECOND },
  { "µs", 1000 },      { "us", 1000 },      { "ns", 1 },
};

static OrrTimeStatus
add_scaled (OrrTime *sum, gint64 count, OrrTime unit)
{
  OrrTime part;

  if (__builtin_mul_overflow (count, unit, &part) || part > ORR_TIME_MAX - *sum)
    return ORR_TIME_TOO_LATE;
  *sum += part;
  return ORR_TIME_VALID;
}

/* Decimals are scaled as integers, so that 0.3 s is exactly 300 ms. */
static OrrTimeStatus
add_number (OrrTime *sum, OrrSpan text, OrrTime unit)
{
  OrrDecimal decimal;
  double number;

  if (orr_decimal_parse (text, &decimal) && decimal.mantissa >= 0 &&
      unit % orr_power_of_ten (decimal.decimals) == 0)
    return add_scaled (sum, decimal.mantissa, unit / orr_power_of_ten (decimal.decimals));
  if (!orr_number_parse (text, &number) || number < 0)
    return ORR_TIME_MALFORMED;
  if (number * (double) unit > (double) ORR_TIME_MAX)
    return ORR_TIME_TOO_LATE;
  return add_scaled (sum, llround (number * (double) unit), 1);
}

static OrrTimeStatus
parse_clock (OrrSpan text, OrrTime *out)
{
  static const OrrTime fields[] = { ORR_HOUR, ORR_MINUTE, ORR_SECOND, ORR_MILLISECOND };
  const char *p = text.start;

  *out = 0;
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      const char *first;
      gint64 count = 0;

      if (i > 0 && (p == text.end || *p++ != ':'))
        return ORR_TIME_MALFORMED;
      for (first = p; p < text.end && orr_is_digit (*p) && p - first < 18; p++)
        count = count * 10 + (*p - '0');
      if (p == first)
        return ORR_TIME_MALFORMED;
      if (add_scaled (out, count, fields[i]) != ORR_TIME_VALID)
        return ORR_TIME_TOO_LATE;
    }
  if (p == text.end || orr_span_is ((OrrSpan){ p, text.end }, ":0"))
    return ORR_TIME_VALID;
  return *p == ':' ? add_number (out, (OrrSpan){ p + 1, text.end }, ORR_MILLISECOND) : ORR_TIME_MALFORMED;
}

/* H:MM:SS:mmm, as CD++ itself writes it. A log can have millions of these. */
static inline gboolean
parse_usual_clock (OrrSpan text, OrrTime *out)
{
  const guint64 colons = G_GUINT64_CONSTANT (0x00ff0000ff0000ff);
  guint64 word;
  gint64 hours = 0;

  if (orr_span_length (text) > 12 && text.end[-2] == ':' && text.end[-1] == '0')
    text.end -= 2;
  if (orr_span_length (text) < 11 || orr_span_length (text) > 16)
    return FALSE;
  word = orr_load_64 (text.end - 10) ^ orr_load_64 (":00:00:0");
  if ((word & colons) ||
      ((word + G_GUINT64_CONSTANT (0x7676767676767676)) | word) & G_GUINT64_CONSTANT (0x8080808080808080) ||
      !orr_is_digit (text.end[-2]) || !orr_is_digit (text.end[-1]))
    return FALSE;
  for (; text.start < text.end - 10; text.start++)
    {
      if (!orr_is_digit (*text.start))
        return FALSE;
      hours = hours * 10 + (*text.start - '0');
    }
  word = word * 10 + (word >> 8); /* each byte joins its digit to the next */
  *out = hours * ORR_HOUR + (guint8) (word >> 8) * ORR_MINUTE + (guint8) (word >> 32) * ORR_SECOND +
         ((guint8) (word >> 56) * 10 + (text.end[-2] - '0') * 10 + (text.end[-1] - '0')) * ORR_MILLISECOND;
  return TRUE;
}

OrrTimeStatus
orr_time_parse_logged (OrrSpan text, OrrTime *out)
{
  OrrTimeStatus status = parse_usual_clock (text, out) ? ORR_TIME_VALID : parse_clock (text, out);

  if (status != ORR_TIME_MALFORMED)
    return status;
  *out = 0;
  return add_number (out, text, ORR_SECOND);
}

static OrrTimeStatus
parse_short_clock (OrrSpan text, guint n_fields, OrrTime *out)
{
  static const OrrTime fields[] = { ORR_HOUR, ORR_MINUTE, ORR_SECOND };
  OrrTimeStatus status = ORR_TIME_VALID;

  for (guint i = G_N_ELEMENTS (fields) - n_fields; i < G_N_ELEMENTS (fields) && status == ORR_TIME_VALID; i++)
    status = add_number (out, orr_span_split (&text, ':'), fields[i]);
  return status;
}

static OrrTimeStatus
parse_with_unit (OrrSpan text, OrrTime *out)
{
  OrrSpan number = text;

  while (number.end > number.start && !orr_is_digit (number.end[-1]) && number.end[-1] != '.')
    number.end--;
  if (number.end == text.end)
    return add_number (out, number, ORR_SECOND);
  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (orr_span_is (orr_span_trim ((OrrSpan){ number.end, text.end }), units[i].name))
      return add_number (out, number, units[i].length);
  return ORR_TIME_MALFORMED;
}

gboolean
orr_time_parse (const char *text, OrrTime *out, GError **error)
{
  g_autofree char *copy = g_strdelimit (g_ascii_strdown (text, -1), ",", '.');
  OrrSpan span = orr_span_trim (orr_span (copy));
  OrrTimeStatus status = ORR_TIME_VALID;
  guint n_fields = 1;

  for (const char *p = span.start; p < span.end; p++)
    n_fields += *p == ':';
  *out = 0;
  if (orr_span_is (span, "end"))
    *out = ORR_TIME_END;
  else if (n_fields == 1)
    status = parse_with_unit (span, out);
  else if (n_fields <= 3)
    status = parse_short_clock (span, n_fields, out);
  else
    status = parse_clock (span, out);

  if (status == ORR_TIME_TOO_LATE)
    return orr_fail (error, ORR_ERROR_LIMIT, NULL, 0, _("“%s” is past the limit of 285 years"), text);
  if (status == ORR_TIME_MALFORMED)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("“%s” is not a time; write 00:01:30:000, 90s, 250ms, 2h or end"), text);
  return TRUE;
}

OrrDigits
orr_time_format (OrrTime time)
{
  OrrDigits out;
  int length = g_snprintf (out.text, sizeof out.text, "%02" G_GINT64_FORMAT ":%02d:%02d:%03d",
                           time / ORR_HOUR, (int) (time / ORR_MINUTE % 60), (int) (time / ORR_SECOND % 60),
                           (int) (time / ORR_MILLISECOND % 1000));

  if (time % ORR_MILLISECOND != 0)
    {
      length += g_snprintf (out.text + length, sizeof out.text - (gsize) length, ":0.%06d",
                            (int) (time % ORR_MILLISECOND));
      while (out.text[length - 1] == '0')
        out.text[--length] = '\0';
    }
  return out;
}

OrrDigits
orr_time_format_length (OrrTime length)
{
  OrrDigits out;
  guint i = 0;

  while (i + 1 < G_N_ELEMENTS (units) && units[i].length > (length ? length : ORR_SECOND))
    i++;
  g_snprintf (
      out.text, sizeof out.text, "%s %s",
      orr_number_format_rounded ((double) length / (double) units[i].length, length < 999 * DAY ? 3 : 6).text,
      units[i].name);
  return out;
}

OrrTime
orr_time_round_up (OrrTime length)
{
  static const OrrTime clock_steps[] = { 15 * ORR_SECOND, 30 * ORR_SECOND, ORR_MINUTE,      2 * ORR_MINUTE,
                                         5 * ORR_MINUTE,  10 * ORR_MINUTE, 15 * ORR_MINUTE, 30 * ORR_MINUTE,
                                         ORR_HOUR,        2 * ORR_HOUR,    3 * ORR_HOUR,    6 * ORR_HOUR,
                                         12 * ORR_HOUR };
  OrrTime step = length > 10 * ORR_SECOND ? DAY : 1;

  for (guint i = 0; step == DAY && i < G_N_ELEMENTS (clock_steps); i++)
    if (clock_steps[i] >= length)
      return clock_steps[i];
  while (step * 5 < length && step < ORR_TIME_MAX / 50)
    step *= 10;
  return step >= length ? step : step * 2 >= length ? step * 2 : step * 5;
}
