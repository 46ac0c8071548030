#include "world/orr-reading-values.h"

#include "base/orr-array.h"

#define MAX_DEPTH 64

typedef struct
{
  OrrSpan *text;
  const OrrNaming *naming;
  OrrArena *arena;
  guint depth;
} Reader;

static void
skip_spaces (OrrSpan *text)
{
  while (text->start < text->end && *text->start == ' ')
    text->start++;
}

gboolean
orr_word_take (OrrSpan *text, const char *word)
{
  gsize length = strlen (word);

  skip_spaces (text);
  if (orr_span_length (*text) < length || memcmp (text->start, word, length) != 0)
    return FALSE;
  text->start += length;
  return TRUE;
}

static OrrSpan
take_any (OrrSpan *text, const char *characters)
{
  const char *start = text->start;

  while (text->start < text->end && *text->start && strchr (characters, *text->start))
    text->start++;
  return (OrrSpan){ start, text->start };
}

gboolean
orr_word_take_digits (OrrSpan *text, guint base, guint64 *number)
{
  OrrSpan digits;

  skip_spaces (text);
  digits = take_any (text, base == 16 ? "0123456789abcdef" : "0123456789");
  *number = 0;
  for (const char *p = digits.start; p < digits.end; p++)
    if (!g_uint64_checked_mul (number, *number, base) ||
        !g_uint64_checked_add (number, *number, (guint64) g_ascii_xdigit_value (*p)))
      return FALSE;
  return !orr_span_is_empty (digits);
}

gboolean
orr_word_take_real (OrrSpan *text, double *real)
{
  skip_spaces (text);
  return orr_number_parse (take_any (text, "0123456789.-+e"), real);
}

void
orr_word_append_id (GString *out, OrrId id)
{
  g_string_append_printf (out, "%" G_GINT64_MODIFIER "x", id);
}

void
orr_word_append_time (GString *out, OrrTime time)
{
  g_string_append_printf (out, "%" G_GINT64_FORMAT ".%09d", time / ORR_SECOND, (int) (time % ORR_SECOND));
  while (out->str[out->len - 1] == '0')
    g_string_truncate (out, out->len - 1);
  if (out->str[out->len - 1] == '.')
    g_string_truncate (out, out->len - 1);
}

gboolean
orr_word_take_time (OrrSpan *text, OrrTime *time)
{
  OrrTime unit = ORR_SECOND;
  OrrSpan decimals;
  guint64 seconds;

  if (!orr_word_take_digits (text, 10, &seconds) || seconds >= ORR_TIME_MAX / ORR_SECOND)
    return FALSE;
  *time = (OrrTime) seconds * ORR_SECOND;
  if (!orr_word_take (text, "."))
    return TRUE;
  for (decimals = take_any (text, "0123456789"); decimals.start < decimals.end; decimals.start++)
    *time += (*decimals.start - '0') * (unit /= 10);
  return TRUE;
}

void
orr_word_append_who (GString *out, const OrrWho *who)
{
  if (who->serial && who->object)
    {
      orr_word_append_id (out, who->object);
      g_string_append_c (out, ':');
    }
  orr_word_append_id (out, who->key);
  if (who->serial)
    g_string_append_printf (out, "#%" G_GUINT64_FORMAT, who->serial);
  if (who->part)
    g_string_append_printf (out, ".%u", who->part);
}

gboolean
orr_word_take_who (OrrSpan *text, OrrWho *who)
{
  guint64 part = 0;
  gboolean ok;

  *who = (OrrWho){ 0 };
  ok = orr_word_take_digits (text, 16, &who->key);
  if (ok && orr_word_take (text, ":"))
    {
      who->object = who->key;
      ok = orr_word_take_digits (text, 16, &who->key);
    }
  ok = ok && (!orr_word_take (text, "#") || orr_word_take_digits (text, 10, &who->serial)) &&
       (!orr_word_take (text, ".") || orr_word_take_digits (text, 10, &part));
  who->part = (guint32) part;
  return ok && part < ORR_MAX_ENTITIES;
}

/* Bytes that a database would not take as text are escaped. */
static void
append_string (GString *out, OrrSpan text)
{
  gboolean is_utf8 = g_utf8_validate_len (text.start, orr_span_length (text), NULL);

  g_string_append_c (out, '"');
  for (const char *p = text.start; p < text.end; p++)
    if ((guchar) *p < ' ' || *p == '"' || *p == '\\' || (!is_utf8 && (guchar) *p > 127))
      g_string_append_printf (out, "\\%02x", (guchar) *p);
    else
      g_string_append_c (out, *p);
  g_string_append_c (out, '"');
}

static void
append_real (GString *out, double real, gboolean must_show)
{
  OrrDigits digits = isfinite (real) ? orr_number_format (real) : (OrrDigits){ "?" };

  g_string_append (out, isinf (real) ? (real > 0 ? "inf" : "-inf") : digits.text);
  if (must_show && !strpbrk (digits.text, ".e?"))
    g_string_append (out, ".0");
}

static void
append_value (GString *out, OrrExprValue value, const OrrNaming *naming, guint depth)
{
  switch (depth < MAX_DEPTH ? value.kind : ORR_EXPR_UNDEFINED)
    {
    case ORR_EXPR_BOOLEAN:
      g_string_append (out, value.integer ? "true" : "false");
      break;
    case ORR_EXPR_INTEGER:
      g_string_append_printf (out, "%" G_GINT64_FORMAT, value.integer);
      break;
    case ORR_EXPR_REAL:
      append_real (out, value.real, TRUE);
      break;
    case ORR_EXPR_ENUM:
      append_string (out, orr_span (value.enumeration->members[value.length]));
      break;
    case ORR_EXPR_STRING:
      append_string (out, orr_expr_get_text (value));
      break;
    case ORR_EXPR_COLOR:
      g_string_append_printf (out, "#%08x", (guint32) value.integer);
      break;
    case ORR_EXPR_VECTOR:
      for (guint i = 0; i < 3; i++)
        append_real (g_string_append_c (out, i ? ',' : '('), value.parts[i], FALSE);
      g_string_append_c (out, ')');
      break;
    case ORR_EXPR_ARRAY:
      g_string_append_c (out, '[');
      for (guint i = 0; i < value.length; i++)
        append_value (g_string_append (out, i ? "," : ""), value.items[i], naming, depth + 1);
      g_string_append_c (out, ']');
      break;
    case ORR_EXPR_RECORD:
      g_string_append_c (out, '{');
      for (guint i = 0; i < value.length; i++)
        {
          g_string_append_printf (out, "%s%s:", i ? "," : "", value.fields[i].name);
          append_value (out, value.fields[i].value, naming, depth + 1);
        }
      g_string_append_c (out, '}');
      break;
    case ORR_EXPR_MODEL:
      orr_word_append_who (g_string_append_c (out, '@'), (OrrWho[]){ naming->name (value, naming->data) });
      break;
    default:
      g_string_append_c (out, '?');
    }
}

void
orr_word_append_value (GString *out, OrrExprValue value, const OrrNaming *naming)
{
  append_value (out, value, naming, 0);
}

static gboolean take_value (Reader *self, OrrExprValue *value);

static gboolean
take_string (Reader *self, OrrExprValue *value)
{
  const char *p = self->text->start, *end = memchr (p, '"', orr_span_length (*self->text));
  char *bytes = end ? orr_arena_alloc (self->arena, (gsize) (end - p) + 1) : NULL;
  gsize length = 0;

  if (!end)
    return FALSE;
  while (p < end)
    {
      gboolean is_escape = *p == '\\' && g_ascii_isxdigit (p[1]) && g_ascii_isxdigit (p[2]);

      bytes[length++] =
          (char) (is_escape ? g_ascii_xdigit_value (p[1]) << 4 | g_ascii_xdigit_value (p[2]) : *p);
      p += is_escape ? 3 : 1;
    }
  bytes[length] = '\0';
  self->text->start = end + 1;
  *value = orr_expr_string ((OrrSpan){ bytes, bytes + length });
  return length <= ORR_EXPR_MAX_STRING;
}

static gboolean
take_field_name (Reader *self, const char **name)
{
  const char *start = self->text->start, *colon = memchr (start, ':', orr_span_length (*self->text));
  g_autofree char *copy = colon ? g_strndup (start, (gsize) (colon - start)) : NULL;

  if (!colon)
    return FALSE;
  *name = orr_arena_dup (self->arena, copy);
  self->text->start = colon + 1;
  return TRUE;
}

/* After the bracket that opens an array, a vector or a record. */
static gboolean
take_list (Reader *self, const char *closer, OrrExprValue *value)
{
  gboolean is_record = *closer == '}';
  g_autoptr (GArray) items = orr_array_new (is_record ? sizeof (OrrExprField) : sizeof (OrrExprValue), NULL);
  Reader inner = { self->text, self->naming, self->arena, self->depth + 1 };
  const OrrExprValue *parts;

  while (!orr_word_take (self->text, closer))
    {
      OrrExprField field;

      if ((items->len > 0 && !orr_word_take (self->text, ",")) ||
          (is_record && !take_field_name (self, &field.name)) || !take_value (&inner, &field.value))
        return FALSE;
      g_array_append_vals (items, is_record ? (gpointer) &field : &field.value, 1);
    }
  parts = (gpointer) items->data;
  if (is_record)
    *value = orr_expr_record ((gpointer) items->data, items->len, self->arena);
  else if (*closer == ']')
    *value = orr_expr_array (parts, items->len, self->arena);
  else if (items->len == 3)
    *value = orr_expr_vector (orr_expr_get_real (parts[0]), orr_expr_get_real (parts[1]),
                              orr_expr_get_real (parts[2]), self->arena);
  return *closer != ')' || items->len == 3;
}

static gboolean
take_number (OrrSpan *text, OrrExprValue *value)
{
  OrrSpan whole = take_any (text, "0123456789.-+e"), rest = whole;
  gboolean is_negative = orr_word_take (&rest, "-");
  guint64 size;
  double real;

  if (orr_word_take_digits (&rest, 10, &size) && orr_span_is_empty (rest) &&
      size <= (guint64) G_MAXINT64 + (guint) is_negative)
    *value = orr_expr_integer ((gint64) (is_negative ? -size : size));
  else if (orr_word_take (text, "inf"))
    *value = orr_expr_real (is_negative ? -INFINITY : INFINITY);
  else if (orr_number_parse (whole, &real))
    *value = orr_expr_real (real);
  return value->kind != ORR_EXPR_UNDEFINED;
}

static gboolean
take_model (Reader *self, OrrExprValue *value)
{
  OrrWho who;

  if (!orr_word_take_who (self->text, &who))
    return FALSE;
  if (self->naming)
    *value = self->naming->find (&who, self->naming->data);
  return TRUE;
}

static gboolean
take_value (Reader *self, OrrExprValue *value)
{
  OrrSpan *text = self->text;
  guint64 color;

  *value = ORR_EXPR_NOTHING;
  skip_spaces (text);
  if (orr_span_is_empty (*text) || self->depth > MAX_DEPTH)
    return FALSE;
  switch (*text->start++)
    {
    case '?':
      return TRUE;
    case 't':
      *value = orr_expr_boolean (TRUE);
      return orr_word_take (text, "rue");
    case 'f':
      *value = orr_expr_boolean (FALSE);
      return orr_word_take (text, "alse");
    case '"':
      return take_string (self, value);
    case '(':
      return take_list (self, ")", value);
    case '[':
      return take_list (self, "]", value);
    case '{':
      return take_list (self, "}", value);
    case '@':
      return take_model (self, value);
    case '#':
      if (!orr_word_take_digits (text, 16, &color))
        return FALSE;
      *value = orr_expr_color ((OrrColor) color);
      return TRUE;
    default:
      text->start--;
      return take_number (text, value);
    }
}

gboolean
orr_word_take_value (OrrSpan *text, const OrrNaming *naming, OrrArena *arena, OrrExprValue *value)
{
  return take_value (&(Reader){ text, naming, arena }, value);
}
