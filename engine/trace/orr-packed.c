#include "trace/orr-packed.h"

static double
load_real (const char *bytes)
{
  guint64 bits = orr_load_64 (bytes);
  double real;

  memcpy (&real, &bits, sizeof real);
  return real;
}

/* Takes the first value off @rest, which holds whole ones. */
static const OrrPacked *
take (OrrSpan *rest)
{
  const OrrPacked *first = (const OrrPacked *) rest->start;

  rest->start += orr_packed_get_size (first);
  return first;
}

static const OrrPacked *
get_passed (const OrrPacked *meeting)
{
  return (const OrrPacked *) (orr_packed_get_content (meeting).start + 4);
}

static gboolean
is_text (OrrSpan text)
{
  return g_utf8_validate_len (text.start, orr_span_length (text), NULL);
}

static gboolean check_next (OrrSpan *rest, guint32 n_entities, guint depth);

static gboolean
check_items (OrrSpan rest, gboolean are_named, guint32 n_entities, guint depth)
{
  for (guint count = 0; !orr_span_is_empty (rest); count++)
    {
      const OrrPacked *name = (const OrrPacked *) rest.start;

      if (are_named &&
          (!check_next (&rest, n_entities, depth) || orr_packed_get_tag (name) != ORR_TAG_STRING))
        return FALSE;
      if (count == ORR_EXPR_MAX_ITEMS || !check_next (&rest, n_entities, depth))
        return FALSE;
    }
  return TRUE;
}

static gboolean
check_segment (OrrSpan content, gsize n_parts)
{
  gsize length = orr_span_length (content);

  return length >= ORR_PACKED_SEGMENT_HEAD && (length - ORR_PACKED_SEGMENT_HEAD) % (8 * n_parts) == 0 &&
         length - ORR_PACKED_SEGMENT_HEAD <= 8 * n_parts * ORR_SEGMENT_TERMS &&
         orr_load_64 (content.start) <= ORR_TIME_MAX;
}

/* Only a row itself, at a @depth of 0, may be motion or a meeting. */
static gboolean
check_content (OrrTag tag, OrrSpan content, guint32 n_entities, guint depth)
{
  gsize length = orr_span_length (content);

  switch (tag)
    {
    case ORR_TAG_UNDEFINED:
      return length == 0;
    case ORR_TAG_BOOLEAN:
    case ORR_TAG_COLOR:
      return length == 4;
    case ORR_TAG_INTEGER:
    case ORR_TAG_REAL:
      return length == 8;
    case ORR_TAG_VECTOR:
      return length == 24;
    case ORR_TAG_STRING:
      return is_text (content);
    case ORR_TAG_ARRAY:
    case ORR_TAG_RECORD:
      return depth <= ORR_PACKED_MAX_DEPTH &&
             check_items (content, tag == ORR_TAG_RECORD, n_entities, depth + 1);
    case ORR_TAG_MODEL:
      return length >= ORR_PACKED_MODEL_HEAD && orr_load_32 (content.start) < n_entities &&
             is_text ((OrrSpan){ content.start + ORR_PACKED_MODEL_HEAD, content.end });
    case ORR_TAG_MOTION:
    case ORR_TAG_PATH:
      return depth == 0 && check_segment (content, tag == ORR_TAG_PATH ? 3 : 1);
    case ORR_TAG_MEETING:
      if (depth > 0 || length < 4 || orr_load_32 (content.start) >= n_entities)
        return FALSE;
      content.start += 4;
      return check_next (&content, n_entities, 1) && orr_span_is_empty (content);
    default:
      return FALSE;
    }
}

static gboolean
check_next (OrrSpan *rest, guint32 n_entities, guint depth)
{
  const OrrPacked *next = (const OrrPacked *) rest->start;

  if (orr_span_length (*rest) < ORR_PACKED_WORD || orr_span_length (*rest) < orr_packed_get_size (next))
    return FALSE;
  take (rest);
  return check_content (orr_packed_get_tag (next), orr_packed_get_content (next), n_entities, depth);
}

gboolean
orr_packed_check (OrrSpan bytes, guint32 n_entities)
{
  return orr_span_length (bytes) <= ORR_PACKED_MAX_SIZE && check_next (&bytes, n_entities, 0) &&
         orr_span_is_empty (bytes);
}

gboolean
orr_packed_read_segment (const OrrPacked *self, OrrSegment *segment)
{
  OrrSpan content = orr_packed_get_content (self);
  const char *term = content.start + ORR_PACKED_SEGMENT_HEAD;

  if (orr_packed_get_tag (self) != ORR_TAG_MOTION && orr_packed_get_tag (self) != ORR_TAG_PATH)
    return FALSE;
  *segment = (OrrSegment){ (OrrTime) orr_load_64 (content.start), load_real (content.start + 8),
                           orr_packed_get_tag (self) == ORR_TAG_PATH ? 3 : 1 };
  segment->n_terms = (guint8) ((content.end - term) / 8 / segment->n_parts);
  for (guint part = 0; part < segment->n_parts; part++)
    for (guint i = 0; i < segment->n_terms; i++, term += 8)
      segment->terms[part][i] = load_real (term);
  return TRUE;
}

static guint
count_items (const OrrPacked *self)
{
  guint count = 0;

  for (OrrSpan rest = orr_packed_get_content (self); !orr_span_is_empty (rest); count++)
    take (&rest);
  return count;
}

static OrrExprValue
read_array (const OrrPacked *self, OrrArena *arena)
{
  OrrSpan rest = orr_packed_get_content (self);
  guint count = count_items (self);
  OrrExprValue *items = orr_arena_alloc (arena, count * sizeof *items);

  for (guint i = 0; i < count; i++)
    items[i] = orr_packed_read (take (&rest), 0, arena);
  return (OrrExprValue){ ORR_EXPR_ARRAY, count, .items = items };
}

static OrrExprValue
read_record (const OrrPacked *self, OrrArena *arena)
{
  OrrSpan rest = orr_packed_get_content (self);
  guint count = count_items (self) / 2;
  OrrExprField *fields = orr_arena_alloc (arena, count * sizeof *fields);

  for (guint i = 0; i < count; i++)
    {
      OrrSpan name = orr_packed_get_content (take (&rest));
      char *copy = orr_arena_alloc (arena, orr_span_length (name) + 1);

      memcpy (copy, name.start, orr_span_length (name));
      copy[orr_span_length (name)] = '\0';
      fields[i] = (OrrExprField){ copy, orr_packed_read (take (&rest), 0, arena) };
    }
  return (OrrExprValue){ ORR_EXPR_RECORD, count, .fields = fields };
}

static OrrExprValue
read_motion (const OrrSegment *segment, OrrTime time, OrrArena *arena)
{
  double seconds = orr_segment_get_seconds (segment, MAX (time, segment->start));
  double x = orr_segment_get_part (segment, 0, seconds);

  return segment->n_parts == 1 ? orr_expr_real (x)
                               : orr_expr_vector (x, orr_segment_get_part (segment, 1, seconds),
                                                  orr_segment_get_part (segment, 2, seconds), arena);
}

OrrExprValue
orr_packed_read (const OrrPacked *self, OrrTime time, OrrArena *arena)
{
  OrrSpan content = orr_packed_get_content (self);
  const char *p = content.start;
  OrrSegment segment;

  switch (orr_packed_get_tag (self))
    {
    case ORR_TAG_BOOLEAN:
      return orr_expr_boolean (orr_load_32 (p) != 0);
    case ORR_TAG_COLOR:
      return orr_expr_color ((OrrColor) orr_load_32 (p));
    case ORR_TAG_INTEGER:
      return orr_expr_integer ((gint64) orr_load_64 (p));
    case ORR_TAG_REAL:
      return orr_expr_real (load_real (p));
    case ORR_TAG_STRING:
      return orr_expr_string (content);
    case ORR_TAG_VECTOR:
      return orr_expr_vector (load_real (p), load_real (p + 8), load_real (p + 16), arena);
    case ORR_TAG_ARRAY:
      return read_array (self, arena);
    case ORR_TAG_RECORD:
      return read_record (self, arena);
    case ORR_TAG_MODEL:
      return orr_expr_model ((guint32) orr_load_32 (p), orr_load_64 (p + 4));
    case ORR_TAG_MEETING:
      return orr_packed_read (get_passed (self), time, arena);
    default:
      return orr_packed_read_segment (self, &segment) ? read_motion (&segment, time, arena)
                                                      : ORR_EXPR_NOTHING;
    }
}

OrrValue
orr_packed_get_value (const OrrPacked *self)
{
  OrrSpan content = orr_packed_get_content (self);
  OrrSegment segment = { 0 };

  switch (orr_packed_get_tag (self))
    {
    case ORR_TAG_LOGGED:
      return orr_value_parse (content);
    case ORR_TAG_UNDEFINED:
      return (OrrValue){ ORR_VALUE_UNDEFINED };
    case ORR_TAG_BOOLEAN:
      return orr_value_boolean (orr_load_32 (content.start) != 0);
    case ORR_TAG_INTEGER:
      return orr_value_number ((double) (gint64) orr_load_64 (content.start));
    case ORR_TAG_REAL:
      return orr_value_number (load_real (content.start));
    case ORR_TAG_STRING:
      return (OrrValue){ ORR_VALUE_TEXT, (guint32) orr_span_length (content), .text = content.start };
    case ORR_TAG_MOTION:
      orr_packed_read_segment (self, &segment);
      return orr_value_number (segment.terms[0][0]);
    case ORR_TAG_MEETING:
      return orr_packed_get_value (get_passed (self));
    case ORR_TAG_LIFE:
      return (OrrValue){ ORR_VALUE_NONE };
    default:
      return (OrrValue){ ORR_VALUE_PACKED, (guint32) orr_packed_get_size (self), .packed = self };
    }
}

static gboolean
is_vector (const OrrPacked *self)
{
  return orr_packed_get_tag (self) == ORR_TAG_VECTOR || orr_packed_get_tag (self) == ORR_TAG_PATH;
}

gboolean
orr_packed_is_list (const OrrPacked *self)
{
  return is_vector (self) || orr_packed_get_tag (self) == ORR_TAG_ARRAY;
}

guint
orr_packed_count_elements (const OrrPacked *self)
{
  return is_vector (self) ? 3 : orr_packed_get_tag (self) == ORR_TAG_ARRAY ? count_items (self) : 1;
}

OrrValue
orr_packed_get_element (const OrrPacked *self, guint index)
{
  OrrSpan rest = orr_packed_get_content (self);
  OrrSegment segment;

  if (is_vector (self) && index < 3)
    return orr_value_number (orr_packed_read_segment (self, &segment)
                                 ? segment.terms[index][0]
                                 : load_real (rest.start + (gsize) 8 * index));
  if (!orr_packed_is_list (self))
    return orr_packed_get_value (self);
  while (!is_vector (self) && !orr_span_is_empty (rest))
    {
      const OrrPacked *item = take (&rest);

      if (index-- == 0)
        return orr_packed_get_value (item);
    }
  return (OrrValue){ ORR_VALUE_NONE };
}

OrrValue
orr_packed_get_field (const OrrPacked *self, const char *name)
{
  OrrSpan rest = orr_packed_get_content (self);

  while (orr_packed_get_tag (self) == ORR_TAG_RECORD && !orr_span_is_empty (rest))
    {
      OrrSpan key = orr_packed_get_content (take (&rest));
      const OrrPacked *field = take (&rest);

      if (orr_span_is (key, name))
        return orr_packed_get_value (field);
    }
  return (OrrValue){ ORR_VALUE_NONE };
}

static void
append_items (GString *out, const OrrPacked *self, OrrValueStyle style)
{
  gboolean is_record = orr_packed_get_tag (self) == ORR_TAG_RECORD;
  guint count = is_vector (self) ? 3 : count_items (self);
  OrrSpan rest = orr_packed_get_content (self);

  g_string_append_c (out, is_record ? '{' : '[');
  for (guint i = 0; i < count; i++)
    {
      if (i > 0)
        g_string_append (out, is_record && i % 2 ? ": " : style == ORR_VALUE_TABLE ? "," : ", ");
      orr_value_append (
          out, is_vector (self) ? orr_packed_get_element (self, i) : orr_packed_get_value (take (&rest)),
          style);
    }
  g_string_append_c (out, is_record ? '}' : ']');
}

void
orr_packed_append (GString *out, const OrrPacked *self, OrrValueStyle style)
{
  OrrSpan content = orr_packed_get_content (self);

  if (orr_packed_get_tag (self) == ORR_TAG_COLOR)
    g_string_append (out, orr_color_format ((OrrColor) orr_load_32 (content.start)).text);
  else if (orr_packed_get_tag (self) == ORR_TAG_MODEL)
    {
      g_string_append_len (out, content.start + ORR_PACKED_MODEL_HEAD,
                           (gssize) orr_span_length (content) - ORR_PACKED_MODEL_HEAD);
      if (orr_span_length (content) > ORR_PACKED_MODEL_HEAD && content.end[-1] == '#')
        g_string_append_printf (out, "%" G_GUINT64_FORMAT, orr_load_64 (content.start + 4));
    }
  else if (orr_packed_is_list (self) || orr_packed_get_tag (self) == ORR_TAG_RECORD)
    append_items (out, self, style);
  else
    orr_value_append (out, orr_packed_get_value (self), style);
}
