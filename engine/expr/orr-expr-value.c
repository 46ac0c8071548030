#include "expr/orr-expr-value.h"

#include <glib/gi18n-lib.h>

char *
orr_expr_type_describe (OrrExprType type)
{
  /* clang-format off */
  static const char *const names[] = {
    [ORR_EXPR_UNDEFINED] = N_("undefined"), [ORR_EXPR_BOOLEAN] = N_("a boolean"), [ORR_EXPR_INTEGER] = N_("an integer"),
    [ORR_EXPR_REAL] = N_("a real number"), [ORR_EXPR_STRING] = N_("text"), [ORR_EXPR_VECTOR] = N_("a vector"),
    [ORR_EXPR_ARRAY] = N_("an array"), [ORR_EXPR_COLOR] = N_("a colour"), [ORR_EXPR_RECORD] = N_("a record"),
    [ORR_EXPR_MODEL] = N_("a model"), [ORR_EXPR_ANY] = N_("any value"),
  };
  /* clang-format on */

  return type.kind == ORR_EXPR_ENUM ? g_strdup_printf (_("a choice of “%s”"), type.enumeration->name)
                                    : g_strdup (_(names[type.kind]));
}

gboolean
orr_expr_type_fits (OrrExprType from, OrrExprType to)
{
  if (from.kind == ORR_EXPR_ANY || to.kind == ORR_EXPR_ANY)
    return TRUE;
  if (from.kind == ORR_EXPR_ARRAY && to.kind == ORR_EXPR_VECTOR)
    return orr_expr_type_fits ((OrrExprType){ from.element }, ORR_EXPR_TYPE (ORR_EXPR_REAL));
  if (from.kind == ORR_EXPR_INTEGER && to.kind == ORR_EXPR_REAL)
    return TRUE;
  return from.kind == to.kind && (from.kind != ORR_EXPR_ENUM || from.enumeration == to.enumeration);
}

OrrExprValue
orr_expr_vector (double x, double y, double z, OrrArena *arena)
{
  const double parts[] = { x, y, z };

  if (!isfinite (x) || !isfinite (y) || !isfinite (z))
    return ORR_EXPR_NOTHING;
  return (OrrExprValue){ ORR_EXPR_VECTOR,
                         .parts = memcpy (orr_arena_alloc (arena, sizeof parts), parts, sizeof parts) };
}

/* Items within items count too, so that no array can double again and again. It stops past the limit. */
static gsize
count_items (OrrExprValue value)
{
  gsize count = value.length;

  for (guint i = 0; i < value.length && count <= ORR_EXPR_MAX_ITEMS; i++)
    {
      const OrrExprValue *item = value.kind == ORR_EXPR_ARRAY ? &value.items[i] : &value.fields[i].value;

      if (item->kind == ORR_EXPR_ARRAY || item->kind == ORR_EXPR_RECORD)
        count += count_items (*item);
    }
  return count;
}

static gconstpointer
concatenate (gconstpointer a, gsize a_size, gconstpointer b, gsize b_size, OrrArena *arena)
{
  char *joined = orr_arena_alloc (arena, a_size + b_size);

  if (a_size > 0)
    memcpy (joined, a, a_size);
  if (b_size > 0)
    memcpy (joined + a_size, b, b_size);
  return joined;
}

OrrExprValue
orr_expr_array (const OrrExprValue *items, guint n_items, OrrArena *arena)
{
  if (count_items ((OrrExprValue){ ORR_EXPR_ARRAY, n_items, .items = items }) > ORR_EXPR_MAX_ITEMS)
    return ORR_EXPR_NOTHING;
  return (OrrExprValue){ ORR_EXPR_ARRAY, n_items,
                         .items = concatenate (items, n_items * sizeof *items, NULL, 0, arena) };
}

OrrExprValue
orr_expr_record (const OrrExprField *fields, guint n_fields, OrrArena *arena)
{
  if (count_items ((OrrExprValue){ ORR_EXPR_RECORD, n_fields, .fields = fields }) > ORR_EXPR_MAX_ITEMS)
    return ORR_EXPR_NOTHING;
  return (OrrExprValue){ ORR_EXPR_RECORD, n_fields,
                         .fields = concatenate (fields, n_fields * sizeof *fields, NULL, 0, arena) };
}

const OrrExprField *
orr_expr_find_field (OrrExprValue record, const char *name)
{
  for (guint i = 0; i < record.length; i++)
    if (g_str_equal (record.fields[i].name, name))
      return &record.fields[i];
  return NULL;
}

OrrExprValue
orr_expr_join (OrrExprValue a, OrrExprValue b, OrrArena *arena)
{
  if (a.kind == ORR_EXPR_STRING && (gsize) a.length + b.length <= ORR_EXPR_MAX_STRING)
    a.text = concatenate (a.text, a.length, b.text, b.length, arena);
  else if (a.kind == ORR_EXPR_ARRAY && count_items (a) + count_items (b) <= ORR_EXPR_MAX_ITEMS)
    a.items = concatenate (a.items, a.length * sizeof a, b.items, b.length * sizeof b, arena);
  else
    return ORR_EXPR_NOTHING;
  a.length += b.length;
  return a;
}

OrrExprValue
orr_expr_copy (OrrExprValue value, OrrArena *arena)
{
  if (value.kind == ORR_EXPR_STRING)
    value.text = concatenate (value.text, value.length, NULL, 0, arena);
  else if (value.kind == ORR_EXPR_VECTOR)
    value.parts = concatenate (value.parts, 3 * sizeof (double), NULL, 0, arena);
  else if (value.kind == ORR_EXPR_ARRAY)
    {
      OrrExprValue *items = orr_arena_alloc (arena, value.length * sizeof value);

      for (guint i = 0; i < value.length; i++)
        items[i] = orr_expr_copy (value.items[i], arena);
      value.items = items;
    }
  else if (value.kind == ORR_EXPR_RECORD)
    {
      OrrExprField *fields = orr_arena_alloc (arena, value.length * sizeof *fields);

      for (guint i = 0; i < value.length; i++)
        fields[i] = (OrrExprField){ orr_arena_dup (arena, value.fields[i].name),
                                    orr_expr_copy (value.fields[i].value, arena) };
      value.fields = fields;
    }
  return value;
}

static OrrExprValue
to_integer (OrrExprValue value)
{
  double whole = round (orr_expr_get_real (value));

  return fabs (whole) < 0x1p63 ? orr_expr_integer ((gint64) whole) : ORR_EXPR_NOTHING;
}

static OrrExprValue
to_member (OrrExprValue value, const OrrExprEnum *enumeration)
{
  if (value.kind == ORR_EXPR_ENUM && value.enumeration == enumeration)
    return value;
  for (guint i = 0; i < enumeration->n_members; i++)
    if (orr_expr_equal (orr_expr_member (enumeration, i), value))
      return orr_expr_member (enumeration, i);
  return ORR_EXPR_NOTHING;
}

static OrrExprValue
to_vector (OrrExprValue value, OrrArena *arena)
{
  if (value.kind != ORR_EXPR_ARRAY || value.length < 2 || value.length > 3)
    return ORR_EXPR_NOTHING;
  return orr_expr_vector (orr_expr_get_real (value.items[0]), orr_expr_get_real (value.items[1]),
                          value.length == 3 ? orr_expr_get_real (value.items[2]) : 0, arena);
}

static OrrExprValue
to_color (OrrExprValue value)
{
  char text[8] = "";
  OrrColor color;

  if (value.kind == ORR_EXPR_STRING && value.length < sizeof text)
    memcpy (text, value.text, value.length);
  return orr_color_parse (text, &color) ? orr_expr_color (color) : ORR_EXPR_NOTHING;
}

OrrExprValue
orr_expr_convert (OrrExprValue value, OrrExprType type, OrrArena *arena)
{
  if (type.kind == ORR_EXPR_ENUM)
    return to_member (value, type.enumeration);
  if (type.kind == ORR_EXPR_ANY || type.kind == value.kind)
    return value;
  switch (type.kind)
    {
    case ORR_EXPR_BOOLEAN:
      return orr_expr_get_truth (value);
    case ORR_EXPR_INTEGER:
      return to_integer (value);
    case ORR_EXPR_REAL:
      return orr_expr_real (orr_expr_get_real (value));
    case ORR_EXPR_VECTOR:
      return to_vector (value, arena);
    case ORR_EXPR_COLOR:
      return to_color (value);
    default:
      return ORR_EXPR_NOTHING;
    }
}

static gboolean
is_member (OrrExprValue member, OrrExprValue other)
{
  const char *name = member.enumeration->members[member.length];

  if (other.kind == ORR_EXPR_ENUM)
    return other.enumeration == member.enumeration
               ? other.length == member.length
               : g_str_equal (name, other.enumeration->members[other.length]);
  return other.kind == ORR_EXPR_STRING ? orr_span_is (orr_expr_get_text (other), name)
                                       : orr_expr_get_real (other) == member.length;
}

static gboolean
is_vector (const double *parts, OrrExprValue other)
{
  if (other.kind != ORR_EXPR_VECTOR && (other.kind != ORR_EXPR_ARRAY || other.length < 2 || other.length > 3))
    return FALSE;
  for (guint i = 0; i < 3; i++)
    if (parts[i] != (other.kind == ORR_EXPR_VECTOR ? other.parts[i]
                     : i < other.length            ? orr_expr_get_real (other.items[i])
                                                   : 0))
      return FALSE;
  return TRUE;
}

static gboolean
is_array (OrrExprValue array, OrrExprValue other)
{
  if (other.kind != ORR_EXPR_ARRAY || other.length != array.length)
    return FALSE;
  for (guint i = 0; i < array.length; i++)
    if (!orr_expr_equal (array.items[i], other.items[i]))
      return FALSE;
  return TRUE;
}

/* The order of the fields does not count. */
static gboolean
is_record (OrrExprValue record, OrrExprValue other)
{
  if (other.kind != ORR_EXPR_RECORD || other.length != record.length)
    return FALSE;
  for (guint i = 0; i < record.length; i++)
    {
      const OrrExprField *field = orr_expr_find_field (other, record.fields[i].name);

      if (!field || !orr_expr_equal (record.fields[i].value, field->value))
        return FALSE;
    }
  return TRUE;
}

gboolean
orr_expr_equal (OrrExprValue a, OrrExprValue b)
{
  if (a.kind == ORR_EXPR_ENUM || b.kind == ORR_EXPR_ENUM)
    return a.kind == ORR_EXPR_ENUM ? is_member (a, b) : is_member (b, a);
  if (a.kind > b.kind)
    return orr_expr_equal (b, a);
  switch (a.kind)
    {
    case ORR_EXPR_UNDEFINED:
      return b.kind == ORR_EXPR_UNDEFINED;
    case ORR_EXPR_BOOLEAN:
      return orr_expr_get_truth (b).kind == ORR_EXPR_BOOLEAN && orr_expr_holds (b) == a.integer;
    case ORR_EXPR_STRING:
      return b.kind == ORR_EXPR_STRING && orr_span_equal (orr_expr_get_text (a), orr_expr_get_text (b));
    case ORR_EXPR_VECTOR:
      return is_vector (a.parts, b);
    case ORR_EXPR_ARRAY:
      return is_array (a, b);
    case ORR_EXPR_RECORD:
      return is_record (a, b);
    case ORR_EXPR_MODEL:
      return a.length == b.length && a.integer == b.integer;
    default:
      return a.kind == b.kind && a.kind != ORR_EXPR_REAL ? a.integer == b.integer
                                                         : orr_expr_get_real (a) == orr_expr_get_real (b);
    }
}
