#include "formats/csv/orr-csv-cell.h"

#include <math.h>

#define DAY (24 * ORR_HOUR)
#define MAX_LENGTH 64
/* Of 1 January 1970, as GDate counts. */
#define EPOCH_DAY 719163
/* Nanoseconds from 1970 hold these years, and the way from any of them to any other. */
#define FIRST_YEAR 1899
#define LAST_YEAR 2180

static OrrStamp
make_stamp (OrrStampKind kind, OrrTime time)
{
  return time == ORR_NO_TIME ? (OrrStamp){ ORR_STAMP_NONE, { ORR_NO_TIME, ORR_NO_TIME } }
                             : (OrrStamp){ kind, { time, time } };
}

/* Returns how many digits it took. */
static guint
take_count (const char **p, guint most, gint64 *count)
{
  guint n_digits = 0;

  for (*count = 0; n_digits < most && orr_is_digit (**p); n_digits++)
    *count = *count * 10 + (*(*p)++ - '0');
  return n_digits;
}

/* The digits after a decimal mark, as that share of @unit. */
static OrrTime
take_fraction (const char **p, OrrTime unit)
{
  gint64 digits;
  guint count = take_count (p, 15, &digits);

  while (orr_is_digit (**p))
    ++*p;
  return llround ((double) digits * (double) unit / (double) orr_power_of_ten ((int) count));
}

/* In integers, since a double cannot hold a count of nanoseconds since 1970. */
static OrrTime
scale_number (OrrSpan number, OrrTime unit)
{
  char text[sizeof (OrrCsvDigits) + 1];
  const char *p = text + (*number.start == '-');
  OrrTime time = 0;
  double real;

  memcpy (text, number.start, orr_span_length (number));
  text[orr_span_length (number)] = '\0';
  for (; orr_is_digit (*p) && time < ORR_TIME_MAX / 10; p++)
    time = time * 10 + (*p - '0');
  if (time <= ORR_TIME_MAX / unit)
    {
      p += *p == '.';
      time = time * unit + (orr_is_digit (*p) && p[-1] == '.' ? take_fraction (&p, unit) : 0);
      if (!*p)
        return *text == '-' ? -time : time;
    }
  return orr_number_parse (number, &real) && fabs (real * (double) unit) < (double) ORR_TIME_MAX
             ? llround (real * (double) unit)
             : ORR_NO_TIME;
}

/* H:M:S with a fraction or with CD++'s further fields, then AM or PM. Two fields are M:S, unless @is_of_day.
 */
static OrrTime
take_clock (const char **p, gboolean is_of_day)
{
  gint64 fields[4] = { 0 };
  guint count = 0;
  OrrTime fraction = 0;
  gboolean has_half;

  do
    if (take_count (p, 6, &fields[count++]) == 0)
      return ORR_NO_TIME;
  while (count < 4 && **p == ':' && ++*p);
  if (**p == '.' || **p == ',' || **p == ':')
    {
      *p += **p == ':' && (*p)[1] == '0' && (*p)[2] == '.' ? 3 : 1;
      fraction = take_fraction (p, count == 4 ? ORR_MILLISECOND : ORR_SECOND);
    }
  *p += **p == ' ';
  has_half = g_ascii_strncasecmp (*p, "am", 2) == 0 || g_ascii_strncasecmp (*p, "pm", 2) == 0;
  if (count < 2 || fields[1] > 59 || fields[2] > 60 || fields[3] > 999)
    return ORR_NO_TIME;
  if (has_half)
    {
      fields[0] = fields[0] % 12 + (g_ascii_tolower (**p) == 'p' ? 12 : 0);
      *p += 2;
    }
  if (count == 2 && !is_of_day && !has_half)
    return fields[0] * ORR_MINUTE + fields[1] * ORR_SECOND + fraction;
  return fields[0] * ORR_HOUR + fields[1] * ORR_MINUTE + fields[2] * ORR_SECOND +
         fields[3] * ORR_MILLISECOND + fraction;
}

/* How far ahead of UTC. */
static OrrTime
take_zone (const char **p)
{
  gint64 hours, minutes, sign;

  *p += **p == ' ';
  *p += **p == 'Z' ? 1 : g_str_has_prefix (*p, "UTC") || g_str_has_prefix (*p, "GMT") ? 3 : 0;
  if (**p != '+' && **p != '-')
    return 0;
  sign = *(*p)++ == '-' ? -1 : 1;
  take_count (p, 2, &hours);
  *p += **p == ':';
  take_count (p, 2, &minutes);
  return sign * (hours * ORR_HOUR + minutes * ORR_MINUTE);
}

/* The number of an English month's name, or 0. */
static gint64
take_month (const char **p)
{
  static const char names[] = "janfebmaraprmayjunjulaugsepoctnovdec";

  for (gsize i = 0; g_ascii_isalpha (**p) && i < 12; i++)
    if (g_ascii_strncasecmp (*p, names + 3 * i, 3) == 0)
      {
        while (g_ascii_isalpha (**p))
          ++*p;
        return (gint64) i + 1;
      }
  return 0;
}

static OrrTime
join_date (gint64 year, gint64 month, gint64 day, OrrTime clock)
{
  GDate date;

  year += year < 69 ? 2000 : year < 100 ? 1900 : 0;
  if (year < FIRST_YEAR || year > LAST_YEAR || month < 1 || month > 12 || day > 31 || clock > 2 * DAY ||
      !g_date_valid_dmy ((GDateDay) day, (GDateMonth) month, (GDateYear) year))
    return ORR_NO_TIME;
  g_date_clear (&date, 1);
  g_date_set_dmy (&date, (GDateDay) day, (GDateMonth) month, (GDateYear) year);
  return ((gint64) g_date_get_julian (&date) - EPOCH_DAY) * DAY + clock;
}

static OrrStamp
read_date (const char *p)
{
  const OrrStamp none = make_stamp (ORR_STAMP_NONE, ORR_NO_TIME);
  gint64 parts[3];
  int named = -1;
  gboolean has_dots = FALSE;
  OrrTime clock = 0, day_first, month_first;

  for (int i = 0; i < 3; i++)
    {
      gsize gap = strspn (p, "-/., ");

      has_dots |= *p == '.';
      p += gap;
      if ((parts[i] = take_month (&p)))
        named = i;
      else if ((gap > 0) != (i > 0) || take_count (&p, 4, &parts[i]) == 0)
        return none;
    }
  p += strspn (p, "T_, ");
  if (*p && (clock = take_clock (&p, TRUE)) == ORR_NO_TIME)
    return none;
  clock -= take_zone (&p);
  if (*p)
    return none;
  if (parts[0] > 31)
    return make_stamp (ORR_STAMP_DATE, join_date (parts[0], parts[1], parts[2], clock));
  day_first = join_date (parts[2], parts[1], parts[0], clock);
  month_first = join_date (parts[2], parts[0], parts[1], clock);
  if (named >= 0 || has_dots)
    return make_stamp (ORR_STAMP_DATE, named == 0 ? month_first : day_first);
  return day_first == ORR_NO_TIME && month_first == ORR_NO_TIME
             ? none
             : (OrrStamp){ ORR_STAMP_DATE, { day_first, month_first } };
}

/* Such as "250 ms". */
static OrrTime
read_length (const char *text, char mark)
{
  gsize length = strspn (text, "0123456789.,-");
  const OrrCsvUnit *unit = orr_csv_find_unit (text + length + (text[length] == ' '));
  OrrCsvDigits buffer;
  OrrSpan number;

  return unit && unit->measure == ORR_MEASURES_TIME &&
                 orr_csv_read_any_number ((OrrSpan){ text, text + length }, mark, &buffer, &number)
             ? scale_number (number, (OrrTime) unit->factor)
             : ORR_NO_TIME;
}

OrrStamp
orr_csv_read_time (OrrSpan cell, char mark, OrrTime unit)
{
  OrrCsvDigits buffer;
  OrrSpan number;
  const char *p = buffer.text;
  OrrTime clock;
  OrrStamp date;

  if (orr_csv_read_any_number (cell, mark, &buffer, &number))
    return make_stamp (ORR_STAMP_NUMBER, scale_number (number, unit));
  if (orr_span_length (cell) > MAX_LENGTH)
    return make_stamp (ORR_STAMP_NONE, ORR_NO_TIME);
  memcpy (buffer.text, cell.start, orr_span_length (cell));
  buffer.text[orr_span_length (cell)] = '\0';
  if ((clock = take_clock (&p, FALSE)) != ORR_NO_TIME && !*p)
    return make_stamp (ORR_STAMP_CLOCK, clock);
  date = read_date (buffer.text);
  return date.kind != ORR_STAMP_NONE ? date : make_stamp (ORR_STAMP_CLOCK, read_length (buffer.text, mark));
}
