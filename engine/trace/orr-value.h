#pragma once

#include "base/orr-number.h"

typedef enum
{
  ORR_VALUE_NONE, /* nothing was sent */
  ORR_VALUE_UNDEFINED,
  ORR_VALUE_NUMBER,
  ORR_VALUE_TUPLE,
  ORR_VALUE_TEXT,
  ORR_VALUE_PACKED, /* a vector, array, record, model or colour of our own run; see orr-packed.h */
} OrrValueType;

/* What a message carries. Text is borrowed; a tuple is the text between its brackets, read on demand. */
typedef struct
{
  OrrValueType type;
  guint32 length;
  union
  {
    double number;
    const char *text;
    const struct _OrrPacked *packed;
  };
} OrrValue;

/* Reads "4.5", "?", "[1, 2]" or "<1,2>" (where "<1>" is 1). Anything else is text. */
OrrValue orr_value_parse (OrrSpan text);

/* A value that is no tuple is its own single element. */
guint orr_value_count_elements (OrrValue value);

/* Of type ORR_VALUE_NONE past the end of a tuple. Any element of another value is the value itself. */
OrrValue orr_value_get_element (OrrValue value, guint index);

/* Fills in the first @max_elements, which is at least 1, in one pass. Returns how many it filled in. */
guint orr_value_list_elements (OrrValue value, OrrValue *elements, guint max_elements);

/* Numbers may differ by 1e-8, as in CD++. */
gboolean orr_value_equal (OrrValue a, OrrValue b);

/* The same for values that are identical, however they were spelt. */
guint64 orr_value_hash (OrrValue value, guint64 seed);

typedef enum
{
  ORR_VALUE_EXACT, /* every digit, and "[1, 2]" */
  ORR_VALUE_TABLE, /* six digits, and "[1,2]", as in cell tables */
} OrrValueStyle;

void orr_value_append (GString *out, OrrValue value, OrrValueStyle style);
char *orr_value_to_string (OrrValue value, OrrValueStyle style);

/* A tuple, a vector or an array. */
gboolean orr_value_is_list (OrrValue value);

static inline OrrValue
orr_value_boolean (gboolean truth)
{
  return (OrrValue){ ORR_VALUE_TEXT, truth ? 4 : 5, .text = truth ? "true" : "false" };
}

static inline OrrValue
orr_value_number (double number)
{
  return (OrrValue){ .type = ORR_VALUE_NUMBER, .number = number };
}
