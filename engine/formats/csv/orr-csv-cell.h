#pragma once

#include "base/orr-time.h"

/* Numbers, units and times, as loggers and spreadsheets write them. */

typedef struct
{
  char text[96];
} OrrCsvDigits;

/* Respells @cell with a decimal point and nothing else, in @buffer if it has to. @mark is '.' or ','; the
 * other one, a space or an apostrophe may group thousands. FALSE if it is no number. */
gboolean orr_csv_read_number (OrrSpan cell, char mark, OrrCsvDigits *buffer, OrrSpan *number);

/* The same, but a cell that is a number only with the other mark is one too. */
static inline gboolean
orr_csv_read_any_number (OrrSpan cell, char mark, OrrCsvDigits *buffer, OrrSpan *number)
{
  return orr_csv_read_number (cell, mark, buffer, number) ||
         orr_csv_read_number (cell, mark == '.' ? ',' : '.', buffer, number);
}

/* Whether it is empty, or says that there is no number, as NaN and N/A do. */
gboolean orr_csv_is_missing (OrrSpan cell);

typedef enum
{
  ORR_MEASURES_TIME,
  ORR_MEASURES_LENGTH,
  ORR_MEASURES_ANGLE
} OrrMeasure;

typedef struct
{
  const char *name;
  const char *spellings;
  OrrMeasure measure;
  double factor, divisor; /* into nanoseconds, metres or degrees */
} OrrCsvUnit;

/* Ends with a NULL name. */
extern const OrrCsvUnit orr_csv_units[];

/* NULL if it is none of those. */
const OrrCsvUnit *orr_csv_find_unit (const char *name);

/* Whether @word, in any case, is among @words, which have a space before and after each. */
gboolean orr_csv_is_among (const char *word, const char *words);

typedef enum
{
  ORR_STAMP_NONE,
  ORR_STAMP_NUMBER,
  ORR_STAMP_CLOCK,
  ORR_STAMP_DATE, /* with or without a time of day; it counts from 1970 */
} OrrStampKind;

#define ORR_NO_TIME G_MININT64

typedef struct
{
  OrrStampKind kind;
  OrrTime times[2]; /* with the day first, and with the month first; either may be ORR_NO_TIME */
} OrrStamp;

/* A plain number counts in @unit nanoseconds. */
OrrStamp orr_csv_read_time (OrrSpan cell, char mark, OrrTime unit);
