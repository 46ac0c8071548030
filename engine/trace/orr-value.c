#include "trace/orr-value.h"

#include "base/orr-hash.h"
#include "trace/orr-packed.h"

#include <math.h>

/* Deeper brackets are plain text, which bounds the recursion over elements. */
#define MAX_NESTING 16

static OrrValue
text_value (OrrValueType type, OrrSpan text)
{
  return (OrrValue){ .type = type, .length = (guint32) orr_span_length (text), .text = text.start };
}

static OrrSpan
get_text (OrrValue value)
{
  return (OrrSpan){ value.text, value.text + value.length };
}

static inline int
bracket_step (char c)
{
  static const gint8 steps[256] = { ['['] = 1, ['<'] = 1, ['('] = 1, [']'] = -1, ['>'] = -1, [')'] = -1 };

  return steps[(guchar) c];
}

/* Whether @text is one bracketed group, unlike "<1> or <2>". */
static gboolean
is_group (OrrSpan text)
{
  int depth = 0;

  if (orr_span_length (text) < 2 ||
      !((*text.start == '[' && text.end[-1] == ']') || (*text.start == '<' && text.end[-1] == '>')))
    return FALSE;
  for (const char *p = text.start; p < text.end - 1; p++)
    {
      depth += bracket_step (*p);
      if (depth <= 0 || depth > MAX_NESTING)
        return FALSE;
    }
  return depth == 1;
}

static OrrSpan
split_element (OrrSpan *rest)
{
  OrrSpan element = { rest->start, rest->start };

  for (int depth = 0; element.end < rest->end && (depth > 0 || *element.end != ','); element.end++)
    depth += bracket_step (*element.end);
  rest->start = element.end < rest->end ? element.end + 1 : rest->end;
  return element;
}

OrrValue
orr_value_parse (OrrSpan text)
{
  double number;

  text = orr_span_trim (text);
  if (orr_span_is (text, "?"))
    return (OrrValue){ .type = ORR_VALUE_UNDEFINED };
  if (is_group (text))
    {
      OrrSpan inside = { text.start + 1, text.end - 1 };
      OrrSpan rest = inside;

      if (*text.start == '<' && split_element (&rest).end == inside.end)
        return orr_value_parse (inside);
      return text_value (ORR_VALUE_TUPLE, orr_span_trim (inside));
    }
  return orr_number_parse (text, &number) ? orr_value_number (number) : text_value (ORR_VALUE_TEXT, text);
}

gboolean
orr_value_is_list (OrrValue value)
{
  return value.type == ORR_VALUE_PACKED ? orr_packed_is_list (value.packed) : value.type == ORR_VALUE_TUPLE;
}

guint
orr_value_count_elements (OrrValue value)
{
  guint count = 0;

  if (value.type == ORR_VALUE_PACKED)
    return orr_packed_count_elements (value.packed);

  if (value.type != ORR_VALUE_TUPLE)
    return 1;
  for (OrrSpan rest = get_text (value); !orr_span_is_empty (rest); count++)
    split_element (&rest);
  return count;
}

OrrValue
orr_value_get_element (OrrValue value, guint index)
{
  if (value.type == ORR_VALUE_PACKED)
    return orr_packed_get_element (value.packed, index);
  if (value.type != ORR_VALUE_TUPLE)
    return value;
  for (OrrSpan rest = get_text (value); !orr_span_is_empty (rest); index--)
    {
      OrrSpan element = split_element (&rest);

      if (index == 0)
        return orr_value_parse (element);
    }
  return (OrrValue){ .type = ORR_VALUE_NONE };
}

guint
orr_value_list_elements (OrrValue value, OrrValue *elements, guint max_elements)
{
  guint count = 0;

  if (value.type == ORR_VALUE_PACKED)
    {
      count = MIN (orr_packed_count_elements (value.packed), max_elements);
      for (guint i = 0; i < count; i++)
        elements[i] = orr_packed_get_element (value.packed, i);
      return count;
    }
  if (value.type != ORR_VALUE_TUPLE)
    {
      elements[0] = value;
      return 1;
    }
  for (OrrSpan rest = get_text (value); !orr_span_is_empty (rest) && count < max_elements;)
    elements[count++] = orr_value_parse (split_element (&rest));
  return count;
}

static gboolean
tuples_equal (OrrSpan a, OrrSpan b)
{
  while (!orr_span_is_empty (a) && !orr_span_is_empty (b))
    if (!orr_value_equal (orr_value_parse (split_element (&a)), orr_value_parse (split_element (&b))))
      return FALSE;
  return orr_span_is_empty (a) && orr_span_is_empty (b);
}

/* A made model is known by its number. Its place among the entities depends on which were free. */
static OrrSpan
get_identity (OrrValue value)
{
  OrrSpan content = orr_packed_get_content (value.packed);

  return orr_packed_get_tag (value.packed) == ORR_TAG_MODEL && content.end[-1] == '#'
             ? (OrrSpan){ content.start + sizeof (guint32), content.end }
             : get_text (value);
}

/* What a run recorded equals what is written the same way. */
static gboolean
packed_equals (OrrValue packed, OrrValue other)
{
  g_autofree char *text = NULL;
  guint count = orr_value_count_elements (packed);

  if (!orr_value_is_list (packed))
    return other.type == ORR_VALUE_TEXT
               ? orr_span_is (get_text (other), text = orr_value_to_string (packed, ORR_VALUE_EXACT))
               : other.type == ORR_VALUE_PACKED &&
                     orr_span_equal (get_identity (packed), get_identity (other));
  if (!orr_value_is_list (other) || orr_value_count_elements (other) != count)
    return FALSE;
  for (guint i = 0; i < count; i++)
    if (!orr_value_equal (orr_value_get_element (packed, i), orr_value_get_element (other, i)))
      return FALSE;
  return TRUE;
}

gboolean
orr_value_equal (OrrValue a, OrrValue b)
{
  if (a.type == ORR_VALUE_PACKED || b.type == ORR_VALUE_PACKED)
    return a.type == ORR_VALUE_PACKED ? packed_equals (a, b) : packed_equals (b, a);
  if (a.type != b.type)
    return FALSE;
  if (a.type == ORR_VALUE_NUMBER)
    return a.number == b.number || fabs (a.number - b.number) <= 1e-8;
  if (a.type == ORR_VALUE_TUPLE)
    return tuples_equal (get_text (a), get_text (b));
  return a.type != ORR_VALUE_TEXT || orr_span_equal (get_text (a), get_text (b));
}

guint64
orr_value_hash (OrrValue value, guint64 seed)
{
  seed = orr_hash_mix (seed, value.type);
  if (value.type == ORR_VALUE_NUMBER)
    {
      double number = value.number == 0 ? 0 : value.number;

      return orr_hash_bytes (&number, sizeof number, seed);
    }
  if (value.type == ORR_VALUE_TUPLE)
    for (OrrSpan rest = get_text (value); !orr_span_is_empty (rest);)
      seed = orr_value_hash (orr_value_parse (split_element (&rest)), seed);
  return value.type == ORR_VALUE_TEXT || value.type == ORR_VALUE_PACKED
             ? orr_hash_span (get_text (value), seed)
             : seed;
}

void
orr_value_append (GString *out, OrrValue value, OrrValueStyle style)
{
  switch (value.type)
    {
    case ORR_VALUE_NONE:
      break;
    case ORR_VALUE_UNDEFINED:
      g_string_append_c (out, '?');
      break;
    case ORR_VALUE_NUMBER:
      g_string_append (out, style == ORR_VALUE_TABLE ? orr_number_format_rounded (value.number, 6).text
                                                     : orr_number_format (value.number).text);
      break;
    case ORR_VALUE_TUPLE:
      g_string_append_c (out, '[');
      for (OrrSpan rest = get_text (value); !orr_span_is_empty (rest);)
        {
          if (rest.start != value.text)
            g_string_append (out, style == ORR_VALUE_TABLE ? "," : ", ");
          orr_value_append (out, orr_value_parse (split_element (&rest)), style);
        }
      g_string_append_c (out, ']');
      break;
    case ORR_VALUE_TEXT:
      g_string_append_len (out, value.text, value.length);
      break;
    case ORR_VALUE_PACKED:
      orr_packed_append (out, value.packed, style);
      break;
    }
}

char *
orr_value_to_string (OrrValue value, OrrValueStyle style)
{
  GString *out = g_string_new (NULL);

  orr_value_append (out, value, style);
  return g_string_free (out, FALSE);
}
