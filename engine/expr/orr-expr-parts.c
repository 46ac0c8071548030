/* Reading and replacing the parts of values, and the fields of models. */

#include "expr/orr-expr-code.h"
#include "expr/orr-expr-field.h"

#include <glib/gi18n-lib.h>

static int
get_axis (const char *name)
{
  return name[0] >= 'x' && name[0] <= 'z' && !name[1] ? name[0] - 'x' : -1;
}

static OrrExprValue
miss (OrrExprValue whole, const char *name, const OrrExprContext *context)
{
  g_autofree char *quoted = context->fault ? orr_expr_dup_quoted (whole) : NULL;

  return orr_expr_fail (context, _("There is no “%s” in %s"), name, quoted);
}

static OrrExprValue
get_item (OrrExprValue whole, OrrExprValue index, const OrrExprContext *context)
{
  OrrExprValue item = orr_op_apply (ORR_OP_INDEX, whole, index, context->arena);

  if (item.kind == ORR_EXPR_UNDEFINED && orr_op_locate (whole, index) < 0)
    orr_op_explain (ORR_OP_INDEX, whole, index, context);
  return item;
}

static gboolean
has_fields (OrrExprValue value)
{
  return value.kind == ORR_EXPR_RECORD || value.kind == ORR_EXPR_MODEL;
}

static OrrExprValue get_field (OrrExprValue whole, const char *name, const OrrExprContext *context);

static OrrExprValue
get_each_field (OrrExprValue whole, const char *name, const OrrExprContext *context)
{
  OrrExprValue *items = orr_arena_alloc (context->arena, whole.length * sizeof *items);

  for (guint i = 0; i < whole.length; i++)
    items[i] = get_field (whole.items[i], name, context);
  return orr_expr_array (items, whole.length, context->arena);
}

static OrrExprValue
get_field (OrrExprValue whole, const char *name, const OrrExprContext *context)
{
  const OrrExprField *field = whole.kind == ORR_EXPR_RECORD ? orr_expr_find_field (whole, name) : NULL;
  OrrExprValue found;

  if (field)
    return field->value;
  if (whole.kind == ORR_EXPR_VECTOR && get_axis (name) >= 0)
    return orr_expr_real (whole.parts[get_axis (name)]);
  if (whole.kind == ORR_EXPR_MODEL && context->host && context->host->read_field)
    return context->host->read_field (whole, name, ORR_EXPR_WHOLE, context->data);
  if (whole.kind == ORR_EXPR_ARRAY &&
      (whole.length > 0 ? has_fields (whole.items[0]) : context->host != NULL))
    return get_each_field (whole, name, context);
  found = orr_expr_get_field (whole, orr_span (name), context->arena);

  /* x, y and z are also the first items of a tuple. */
  if (found.kind == ORR_EXPR_UNDEFINED && get_axis (name) >= 0)
    found = orr_op_apply (ORR_OP_INDEX, whole, orr_expr_integer (get_axis (name)), context->arena);
  return found.kind != ORR_EXPR_UNDEFINED ? found : miss (whole, name, context);
}

OrrExprValue
orr_op_get_part (OrrExprValue whole, OrrExprValue key, const OrrExprContext *context)
{
  return key.kind == ORR_EXPR_KEY ? get_field (whole, key.text, context) : get_item (whole, key, context);
}

static gboolean
counts_forward (OrrExprValue index)
{
  return index.kind == ORR_EXPR_INTEGER && index.integer >= 0 && index.integer < ORR_EXPR_WHOLE;
}

/* These two read all of a row only to count from its end, or to say how long it is. */

OrrExprValue
orr_op_read_item (const OrrSymbol *input, OrrExprValue index, const OrrExprContext *context)
{
  OrrExprValue item = counts_forward (index) && context->read_item
                          ? context->read_item (input, (guint) index.integer, context->data)
                          : ORR_EXPR_NOTHING;

  return item.kind != ORR_EXPR_UNDEFINED ? item
                                         : get_item (context->read (input, context->data), index, context);
}

OrrExprValue
orr_op_get_field_item (OrrExprValue model, const char *name, OrrExprValue index,
                       const OrrExprContext *context)
{
  OrrExprValue item =
      counts_forward (index) && model.kind == ORR_EXPR_MODEL && context->host && context->host->read_field
          ? context->host->read_field (model, name, (guint) index.integer, context->data)
          : ORR_EXPR_NOTHING;

  return item.kind != ORR_EXPR_UNDEFINED ? item : get_item (get_field (model, name, context), index, context);
}

OrrExprValue
orr_op_check_size (OrrExprValue value, const OrrExprContext *context)
{
  return value.kind != ORR_EXPR_UNDEFINED
             ? value
             : orr_expr_fail (context, _("A value cannot have more than %d items"), ORR_EXPR_MAX_ITEMS);
}

OrrExprValue
orr_op_make_vector (const OrrExprValue *parts, const OrrExprContext *context)
{
  for (guint i = 0; context->fault && i < 3; i++)
    if (!isfinite (orr_expr_get_real (parts[i])))
      {
        g_autofree char *quoted = orr_expr_dup_quoted (parts[i]);

        return orr_expr_fail (context, _("A vector cannot have %s as a part"), quoted);
      }
  return orr_expr_vector (orr_expr_get_real (parts[0]), orr_expr_get_real (parts[1]),
                          orr_expr_get_real (parts[2]), context->arena);
}

OrrExprValue
orr_op_make_array (const OrrExprValue *items, guint n_items, const OrrExprContext *context)
{
  return orr_op_check_size (orr_expr_array (items, n_items, context->arena), context);
}

OrrExprValue
orr_op_make_record (const OrrExprValue *pairs, guint n_fields, const OrrExprContext *context)
{
  OrrExprField fields[ORR_EXPR_MAX_STACK / 2];

  for (gsize i = 0; i < n_fields; i++)
    fields[i] = (OrrExprField){ pairs[2 * i].text, pairs[2 * i + 1] };
  return orr_op_check_size (orr_expr_record (fields, n_fields, context->arena), context);
}

/* An index that is out of range leaves it as it was. */
static OrrExprValue
replace_item (OrrExprValue whole, OrrExprValue index, OrrExprValue item, const OrrExprContext *context)
{
  int at = orr_op_locate (whole, index);
  OrrExprValue parts[3];
  g_autofree OrrExprValue *items = NULL;

  if (at < 0)
    {
      orr_op_explain (ORR_OP_INDEX, whole, index, context);
      return whole;
    }
  if (whole.kind == ORR_EXPR_VECTOR)
    {
      for (int i = 0; i < 3; i++)
        parts[i] = i == at ? item : orr_expr_real (whole.parts[i]);
      return orr_op_make_vector (parts, context);
    }
  items = g_memdup2 (whole.items, whole.length * sizeof item);
  items[at] = item;
  return orr_op_make_array (items, whole.length, context);
}

/* A field that it lacks is added. */
static OrrExprValue
replace_field (OrrExprValue record, const char *name, OrrExprValue item, const OrrExprContext *context)
{
  const OrrExprField *old = orr_expr_find_field (record, name);
  OrrExprField *fields = orr_arena_alloc (context->arena, (record.length + 1) * sizeof *fields);

  for (guint i = 0; i < record.length; i++)
    fields[i] = record.fields[i];
  fields[old ? old - record.fields : record.length] = (OrrExprField){ name, item };
  return orr_op_check_size (orr_expr_record (fields, record.length + !old, context->arena), context);
}

static OrrExprValue
replace (OrrExprValue whole, OrrExprValue key, OrrExprValue item, const OrrExprContext *context)
{
  if (key.kind != ORR_EXPR_KEY)
    return replace_item (whole, key, item, context);
  if (whole.kind == ORR_EXPR_RECORD)
    return replace_field (whole, key.text, item, context);
  if (get_axis (key.text) >= 0 && (whole.kind == ORR_EXPR_VECTOR || whole.kind == ORR_EXPR_ARRAY))
    return replace_item (whole, orr_expr_integer (get_axis (key.text)), item, context);
  miss (whole, key.text, context);
  return whole;
}

gboolean
orr_op_update (OrrExprValue *whole, const OrrExprValue *keys, guint n_keys, OrrExprValue item,
               const OrrExprContext *context)
{
  if (n_keys > 1)
    {
      OrrExprValue part = orr_op_get_part (*whole, keys[0], context);

      if (!orr_op_update (&part, keys + 1, n_keys - 1, item, context))
        return FALSE;
      item = part;
    }
  if (whole->kind != ORR_EXPR_MODEL || keys[0].kind != ORR_EXPR_KEY)
    {
      *whole = replace (*whole, keys[0], item, context);
      return !orr_expr_has_failed (context);
    }
  if (context->host && context->host->write_field)
    context->host->write_field (*whole, keys[0].text, item, context->data);
  return FALSE;
}
