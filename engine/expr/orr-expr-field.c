#include "expr/orr-expr-field.h"

#include "base/orr-time.h"

#define MAX_NESTING 8

enum
{
  PLAIN,
  OPENS,
  CLOSES,
  PARTS, /* one field from the next */
  NAMES, /* what stands before it is a key */
};

static const guint8 classes[256] = {
  ['('] = OPENS,  ['['] = OPENS,  ['{'] = OPENS,  ['<'] = OPENS, [')'] = CLOSES,
  [']'] = CLOSES, ['}'] = CLOSES, ['>'] = CLOSES, [','] = PARTS, [';'] = PARTS,
  ['&'] = PARTS,  ['|'] = PARTS,  ['\n'] = PARTS, [':'] = NAMES, ['='] = NAMES,
};

static inline gboolean
is_word (char c)
{
  return g_ascii_isalnum (c) || (guchar) c >= 0x80;
}

/* In "a: 1 b: 2", only a space parts the fields. Returns where the word before @colon starts, or NULL if that
 * is no key, as in a time. */
static const char *
find_bare_key (const char *start, const char *colon)
{
  const char *word = colon;

  while (word > start && (is_word (word[-1]) || word[-1] == '_'))
    word--;
  return word > start && orr_is_blank (word[-1]) && g_ascii_isalpha (*word) ? word : NULL;
}

static const char *
find_content_end (OrrSpan text)
{
  gboolean is_quoted = FALSE;
  int depth = 0;

  for (const char *p = text.start; p < text.end; p++)
    {
      guint8 class = classes[(guchar) *p];
      const char *key;

      is_quoted ^= *p == '"';
      if (class == PLAIN || is_quoted)
        continue;
      if (depth == 0 && (class == PARTS || class == CLOSES))
        return *p == '>' && p > text.start && p[-1] == '-' ? p - 1 : p;
      if (depth == 0 && class == NAMES && (key = find_bare_key (text.start, p)))
        return key;
      depth += (class == OPENS) - (class == CLOSES);
    }
  return text.end;
}

gboolean
orr_expr_next_field (OrrSpan *rest, OrrSpan *key, OrrSpan *content)
{
  const char *start = rest->start;

  for (const char *p = start; p < rest->end; p++)
    {
      if (classes[(guchar) *p] == PLAIN)
        continue;
      if (classes[(guchar) *p] != NAMES)
        {
          start = p + 1;
          continue;
        }
      *key = orr_span_trim ((OrrSpan){ start, p });
      *content = orr_span_trim ((OrrSpan){ p + 1, rest->end });
      rest->start = content->end = find_content_end (*content);
      *content = orr_span_trim (*content);
      return TRUE;
    }
  return FALSE;
}

char *
orr_expr_name_field (OrrSpan key)
{
  GString *name = g_string_new (NULL);

  for (const char *p = key.start; p < key.end; p++)
    {
      if (is_word (*p) && name->len > 0 && !is_word (p[-1]))
        g_string_append_c (name, '_');
      if (is_word (*p))
        g_string_append_c (name, *p);
    }
  return g_string_free (name, FALSE);
}

static gboolean
is_called (OrrSpan key, OrrSpan name)
{
  for (;; key.start++, name.start++)
    {
      while (key.start < key.end && !is_word (*key.start))
        key.start++;
      while (name.start < name.end && !is_word (*name.start))
        name.start++;
      if (orr_span_is_empty (key) || orr_span_is_empty (name))
        return orr_span_is_empty (key) && orr_span_is_empty (name);
      if (*key.start != *name.start && g_ascii_tolower (*key.start) != g_ascii_tolower (*name.start))
        return FALSE;
    }
}

static OrrExprValue read_content (OrrSpan text, guint depth, OrrArena *arena);

static OrrExprValue
read_list (OrrSpan rest, guint depth, OrrArena *arena)
{
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (OrrExprValue));

  while (!orr_span_is_empty (orr_span_trim (rest)) && items->len <= ORR_EXPR_MAX_ITEMS)
    {
      const char *end = find_content_end (rest);
      OrrExprValue item = read_content (orr_span_trim ((OrrSpan){ rest.start, end }), depth + 1, arena);

      g_array_append_val (items, item);
      rest.start = end + (end < rest.end);
    }
  return orr_expr_array ((OrrExprValue *) items->data, items->len, arena);
}

static OrrExprValue
read_content (OrrSpan text, guint depth, OrrArena *arena)
{
  OrrSpan inside = orr_span_length (text) >= 2 ? (OrrSpan){ text.start + 1, text.end - 1 } : text;
  gboolean is_wrapped = inside.start != text.start;
  double number;
  OrrTime time;

  /* A unit may follow, as in "9 min". */
  if (orr_number_parse ((OrrSpan){ text.start, orr_span_find (text, ' ') }, &number))
    return orr_expr_number (number);
  if (orr_span_is_empty (text) || orr_span_is (text, "?"))
    return ORR_EXPR_NOTHING;
  if (orr_span_is (text, "true") || orr_span_is (text, "false"))
    return orr_expr_boolean (*text.start == 't');
  if (orr_span_is (text, "inf"))
    return orr_expr_real (INFINITY);
  if (orr_is_digit (*text.start) && orr_time_parse_logged (text, &time) == ORR_TIME_VALID)
    return orr_expr_real ((double) time / ORR_SECOND);
  if (is_wrapped && *text.start == '"' && text.end[-1] == '"')
    return orr_expr_string (inside);

  /* A group with fields of its own stays text, so that they can be asked for in turn. */
  if (is_wrapped && classes[(guchar) *text.start] == OPENS && classes[(guchar) text.end[-1]] == CLOSES &&
      depth < MAX_NESTING && orr_span_find (inside, ':') == inside.end &&
      orr_span_find (inside, '=') == inside.end)
    return read_list (inside, depth, arena);
  return orr_expr_string (text);
}

OrrExprValue
orr_expr_get_field (OrrExprValue value, OrrSpan name, OrrArena *arena)
{
  OrrSpan key, content;

  if (value.kind == ORR_EXPR_STRING)
    for (OrrSpan rest = orr_expr_get_text (value); orr_expr_next_field (&rest, &key, &content);)
      if (is_called (key, name))
        return read_content (content, 0, arena);
  for (guint i = 0; value.kind == ORR_EXPR_ARRAY && i < value.length; i++)
    {
      OrrExprValue field = orr_expr_get_field (value.items[i], name, arena);

      if (field.kind != ORR_EXPR_UNDEFINED)
        return field;
    }
  return ORR_EXPR_NOTHING;
}
