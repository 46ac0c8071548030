#pragma once

#include "base/orr-span.h"

#include <math.h>

/* A cell holds a number, "?" or a tuple. In arrays every value takes the same count of doubles, its width: 1
 * where there are no tuples, and otherwise enough for the parts below. "?" is NaN. */

#define ORR_MAX_TUPLE 62
#define ORR_MAX_CELL_WIDTH (ORR_CELL_ITEMS + ORR_MAX_TUPLE)

/* Numbers that differ by less are equal. */
#define ORR_CELL_TOLERANCE 1e-8

enum
{
  ORR_CELL_NUMBER, /* NaN for a tuple */
  ORR_CELL_LENGTH, /* of a tuple, or 0 */
  ORR_CELL_ITEMS,  /* NaN beyond its length */
};

/* One value by itself. */
typedef struct
{
  guint width;
  double parts[ORR_MAX_CELL_WIDTH];
} OrrCellValue;

/* Takes "1.5", "?" or "[1, 2]" off the start of @text. FALSE, taking nothing, if it is none of those. */
gboolean orr_cell_value_take (OrrSpan *text, OrrCellValue *self);
/* The whole of @text. */
gboolean orr_cell_value_parse (const char *text, OrrCellValue *self);

/* The rest takes a value as its @parts and their @width. */

/* With as many digits as read back the same, and no spaces. */
void orr_cell_value_append (const double *parts, guint width, GString *out);
/* A tuple that does not fit is cut short, or is "?" at a width of 1. */
void orr_cell_value_convert (const double *parts, guint width, double *to, guint to_width);
/* Bit for bit, apart from the kinds of NaN. */
gboolean orr_cell_value_is_same (const double *a, const double *b, guint width);

static inline guint
orr_cell_value_count_items (const double *parts, guint width)
{
  return width > 1 ? (guint) parts[ORR_CELL_LENGTH] : 0;
}

/* The "=" of the rules. */
static inline gboolean
orr_cell_numbers_equal (double a, double b)
{
  return fabs (a - b) < ORR_CELL_TOLERANCE || a == b || (isnan (a) && isnan (b));
}
