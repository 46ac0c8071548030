#include "formats/csv/orr-csv-cell.h"

#define MINUS_SIGN "\xe2\x88\x92"

/* clang-format off */
const OrrCsvUnit orr_csv_units[] = {
  { "s", " s sec secs second seconds ", ORR_MEASURES_TIME, 1e9, 1 },
  { "ms", " ms msec millis millisecond milliseconds ", ORR_MEASURES_TIME, 1e6, 1 },
  { "µs", " µs μs us usec micros microsecond microseconds ", ORR_MEASURES_TIME, 1e3, 1 },
  { "ns", " ns nsec nsecs nanos nanosec nanosecond nanoseconds ", ORR_MEASURES_TIME, 1, 1 },
  { "min", " min mins minute minutes ", ORR_MEASURES_TIME, 6e10, 1 },
  { "h", " h hr hrs hour hours ", ORR_MEASURES_TIME, 3.6e12, 1 },
  { "d", " d day days ", ORR_MEASURES_TIME, 8.64e13, 1 },
  { "m", " m meter meters metre metres ", ORR_MEASURES_LENGTH, 1, 1 },
  { "cm", " cm centimeters centimetres ", ORR_MEASURES_LENGTH, 1, 100 },
  { "mm", " mm millimeters millimetres ", ORR_MEASURES_LENGTH, 1, 1000 },
  { "µm", " µm μm um ", ORR_MEASURES_LENGTH, 1, 1e6 },
  { "km", " km kilometers kilometres ", ORR_MEASURES_LENGTH, 1000, 1 },
  { "in", " in inch inches ", ORR_MEASURES_LENGTH, 254, 1e4 },
  { "ft", " ft foot feet ", ORR_MEASURES_LENGTH, 3048, 1e4 },
  { "deg", " deg ° º degree degrees ", ORR_MEASURES_ANGLE, 1, 1 },
  { "rad", " rad rads radian radians ", ORR_MEASURES_ANGLE, 180, G_PI },
  { 0 },
};
/* clang-format on */

gboolean
orr_csv_is_among (const char *word, const char *words)
{
  gsize length = strlen (word);

  for (const char *p = words; length > 0 && p[1]; p = strchr (p + 1, ' '))
    if (g_ascii_strncasecmp (p + 1, word, length) == 0 && p[length + 1] == ' ' && !strchr (word, ' '))
      return TRUE;
  return FALSE;
}

const OrrCsvUnit *
orr_csv_find_unit (const char *name)
{
  for (const OrrCsvUnit *unit = orr_csv_units; name && unit->name; unit++)
    if (orr_csv_is_among (name, unit->spellings))
      return unit;
  return NULL;
}

gboolean
orr_csv_is_missing (OrrSpan cell)
{
  char word[8] = { 0 };

  if (orr_span_length (cell) >= sizeof word)
    return FALSE;
  memcpy (word, cell.start, orr_span_length (cell));
  return !*word || orr_csv_is_among (word, " nan -nan na n/a #n/a null none nil - -- – — ? \\n ");
}

static inline const char *
skip_digits (const char *p, const char *end)
{
  while (p < end && orr_is_digit (*p))
    p++;
  return p;
}

/* Whether all that is left is an exponent, or nothing. */
static inline gboolean
is_ending (const char *p, const char *end)
{
  if (p == end)
    return TRUE;
  if ((*p | 0x20) != 'e' || ++p == end)
    return FALSE;
  p += *p == '-' || *p == '+';
  return p < end && end - p <= 3 && skip_digits (p, end) == end;
}

/* The length of the mark between thousands that @text starts with, or 0. */
static gsize
measure_grouping (OrrSpan text, char mark)
{
  static const char *const others[] = { " ", "'", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89", "’", "\xa0" };

  if (!orr_span_is_empty (text) && *text.start == (mark == '.' ? ',' : '.'))
    return 1;
  for (guint i = 0; !orr_span_is_empty (text) && *text.start != mark && i < G_N_ELEMENTS (others); i++)
    if (orr_span_has_prefix (text, others[i]))
      return strlen (others[i]);
  return 0;
}

static char *
copy_digits (char *out, OrrSpan *rest)
{
  while (rest->start < rest->end && orr_is_digit (*rest->start))
    *out++ = *rest->start++;
  return out;
}

static gboolean
respell (OrrSpan rest, char mark, OrrCsvDigits *buffer, OrrSpan *number)
{
  char *out = buffer->text, *whole;
  gboolean has_digits;

  if (*rest.start == '-' || orr_span_has_prefix (rest, MINUS_SIGN))
    *out++ = '-';
  rest.start += *rest.start == '-' || *rest.start == '+' ? 1 : out > buffer->text ? strlen (MINUS_SIGN) : 0;
  out = copy_digits (whole = out, &rest);
  if (out > whole && out - whole <= 3 && *whole != '0')
    for (gsize length; (length = measure_grouping (rest, mark)) > 0; out = copy_digits (out, &rest))
      {
        rest.start += length;
        if (skip_digits (rest.start, rest.end) - rest.start != 3)
          return FALSE;
      }
  has_digits = out > whole;
  if (rest.start < rest.end && *rest.start == mark)
    {
      has_digits |= ++rest.start < rest.end && orr_is_digit (*rest.start);
      *out++ = '.';
      out = copy_digits (out, &rest);
    }
  if (!has_digits || !is_ending (rest.start, rest.end))
    return FALSE;
  while (rest.start < rest.end)
    *out++ = *rest.start++;
  *number = (OrrSpan){ buffer->text, out };
  return TRUE;
}

gboolean
orr_csv_read_number (OrrSpan cell, char mark, OrrCsvDigits *buffer, OrrSpan *number)
{
  const char *first, *p;

  if (orr_span_length (cell) - 1 >= sizeof buffer->text - 1)
    return FALSE;
  first = cell.start + (*cell.start == '-');
  p = skip_digits (first, cell.end);
  if (p > first && p < cell.end && *p == '.' && mark == '.')
    p = skip_digits (p + 1, cell.end);
  *number = cell;
  return (p > first && is_ending (p, cell.end)) || respell (cell, mark, buffer, number);
}
