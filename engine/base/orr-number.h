#pragma once

#include "base/orr-span.h"

/* Numbers as files hold them: with a decimal point, whatever the locale. */

/* mantissa / 10^decimals */
typedef struct
{
  gint64 mantissa;
  int decimals;
} OrrDecimal;

/* Room for any formatted number or time. Returned by value, so a caller needs no buffer. */
typedef struct
{
  char text[40];
} OrrDigits;

/* Reads [sign]digits[.digits] of up to 15 digits, which a double holds exactly. Trailing zeros are dropped.
 */
static inline gboolean
orr_decimal_parse (OrrSpan text, OrrDecimal *out)
{
  const char *p = text.start;
  gboolean negative = p < text.end && *p == '-';
  guint64 mantissa = 0;
  int digits = 0;
  int decimals = 0;

  for (p += negative; p < text.end && orr_is_digit (*p); p++, digits++)
    mantissa = mantissa * 10 + (guint) (*p - '0');
  if (p < text.end && *p == '.')
    {
      while (text.end[-1] == '0')
        text.end--;
      for (p++; p < text.end && orr_is_digit (*p); p++, decimals++)
        mantissa = mantissa * 10 + (guint) (*p - '0');
    }
  if (p != text.end || digits + decimals == 0 || digits + decimals > 15)
    return FALSE;
  *out = (OrrDecimal){ negative ? -(gint64) mantissa : (gint64) mantissa, decimals };
  return TRUE;
}

/* @exponent is 0 to 18. */
static inline gint64
orr_power_of_ten (int exponent)
{
  static const gint64 powers[] = { 1,
                                   10,
                                   100,
                                   1000,
                                   10000,
                                   100000,
                                   1000000,
                                   10000000,
                                   100000000,
                                   1000000000,
                                   10000000000,
                                   100000000000,
                                   1000000000000,
                                   10000000000000,
                                   100000000000000,
                                   1000000000000000,
                                   10000000000000000,
                                   100000000000000000,
                                   1000000000000000000 };

  return powers[exponent];
}

static inline double
orr_decimal_to_double (OrrDecimal decimal)
{
  return (double) decimal.mantissa / (double) orr_power_of_ten (decimal.decimals);
}

/* The whole of @text as a finite number. */
gboolean orr_number_parse (OrrSpan text, double *out);

/* As orr_number_parse(), for what a person typed: a decimal comma is fine too. */
gboolean orr_number_parse_typed (const char *text, double *out);

/* The whole of @text as a count of up to nine digits. */
gboolean orr_count_parse (OrrSpan text, guint32 *out);

/* The shortest text that reads back as @number: 697, not 697.00000. */
OrrDigits orr_number_format (double number);

/* printf's %g with @digits significant digits. Minus zero is 0. */
OrrDigits orr_number_format_rounded (double number, int digits);
