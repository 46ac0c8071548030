#include "expr/orr-expr-code.h"
#include "expr/orr-expr-format.h"

#include "base/orr-text.h"

#include <glib/gi18n-lib.h>

#define MAX_QUOTED 40 /* characters */

OrrExprValue
orr_expr_fail (const OrrExprContext *self, const char *format, ...)
{
  va_list args;

  if (!self->fault || *self->fault)
    return ORR_EXPR_NOTHING;
  va_start (args, format);
  *self->fault = g_strdup_vprintf (format, args);
  va_end (args);
  return ORR_EXPR_NOTHING;
}

char *
orr_expr_dup_quoted (OrrExprValue value)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (value.kind == ORR_EXPR_UNDEFINED)
    return g_strdup ("undefined");
  if (value.kind == ORR_EXPR_MODEL)
    return orr_expr_describe (value);
  orr_expr_append (text, value, ORR_EXPR_PLAIN);
  if (value.kind == ORR_EXPR_STRING)
    g_string_append_c (g_string_prepend_c (text, '"'), '"');
  return orr_text_dup_excerpt (orr_span (text->str), MAX_QUOTED);
}

char *
orr_expr_describe (OrrExprValue value)
{
  return orr_expr_type_describe (
      (OrrExprType){ value.kind, ORR_EXPR_ANY, value.kind == ORR_EXPR_ENUM ? value.enumeration : NULL });
}

OrrExprValue
orr_expr_admit (const OrrExprContext *self, const OrrSymbol *place, OrrExprValue value)
{
  OrrExprValue converted = orr_expr_convert (value, place->type, self->arena);
  gboolean may_be_undefined = place->kind == ORR_SYMBOL_VARIABLE || place->type.kind == ORR_EXPR_ANY;
  g_autofree char *type = NULL;
  g_autofree char *quoted = NULL;

  /* What is refused as it is typed must not be rounded in silence where its type is known only in the run. */
  if (self->fault && converted.kind == ORR_EXPR_INTEGER && value.kind == ORR_EXPR_REAL &&
      value.real != (double) converted.integer)
    converted = ORR_EXPR_NOTHING;
  if (converted.kind != ORR_EXPR_UNDEFINED || !self->fault ||
      (value.kind == ORR_EXPR_UNDEFINED && may_be_undefined))
    return converted;
  type = orr_expr_type_describe (place->type);
  quoted = orr_expr_dup_quoted (value);
  return orr_expr_fail (self, _("“%s” is %s, and cannot be set to %s"), place->name, type, quoted);
}

OrrExprValue
orr_expr_name_models (const OrrExprContext *self, OrrExprValue value)
{
  OrrExprValue *items;
  OrrExprField *fields;

  if (!self->host || !self->host->read_field)
    return value;
  if (value.kind == ORR_EXPR_MODEL)
    return self->host->read_field (value, "name", ORR_EXPR_WHOLE, self->data);
  if (value.kind == ORR_EXPR_ARRAY)
    {
      items = orr_arena_alloc (self->arena, value.length * sizeof *items);
      for (guint i = 0; i < value.length; i++)
        items[i] = orr_expr_name_models (self, value.items[i]);
      value.items = items;
    }
  else if (value.kind == ORR_EXPR_RECORD)
    {
      fields = orr_arena_alloc (self->arena, value.length * sizeof *fields);
      for (guint i = 0; i < value.length; i++)
        fields[i] =
            (OrrExprField){ value.fields[i].name, orr_expr_name_models (self, value.fields[i].value) };
      value.fields = fields;
    }
  return value;
}

static void
explain_index (const OrrExprContext *self, OrrExprValue whole, OrrExprValue index)
{
  guint length = whole.kind == ORR_EXPR_VECTOR ? 3 : whole.length;
  g_autofree char *quoted = orr_expr_dup_quoted (index);
  g_autofree char *type = orr_expr_describe (whole);

  if (whole.kind != ORR_EXPR_ARRAY && whole.kind != ORR_EXPR_VECTOR)
    orr_expr_fail (self, _("This is %s, which has no items"), type);
  else if (orr_expr_number (orr_expr_get_real (index)).kind != ORR_EXPR_INTEGER)
    orr_expr_fail (self, _("The index %s is not an integer"), quoted);
  else
    orr_expr_fail (self,
                   g_dngettext (GETTEXT_PACKAGE, "The index %s is out of range: there is %u item",
                                "The index %s is out of range: there are %u items", length),
                   quoted, length);
}

static gboolean
is_numeric (OrrExprValue value)
{
  return orr_expr_is_number (value) || value.kind == ORR_EXPR_VECTOR;
}

void
orr_op_explain (OrrOp op, OrrExprValue left, OrrExprValue right, const OrrExprContext *context)
{
  static const char *const signs[] = { "<", "<=", ">", ">=", "+", "-", "*", "/", "%", "^" };
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;
  g_autofree char *sum = NULL;
  OrrExprType result;

  if (!context->fault || op < ORR_OP_LESS)
    return;
  if (op == ORR_OP_INDEX)
    {
      explain_index (context, left, right);
      return;
    }
  first = orr_expr_dup_quoted (left);
  second = orr_expr_dup_quoted (right);
  sum = g_strjoin (" ", first, signs[op - ORR_OP_LESS], second, NULL);
  if (!orr_op_check (op, ORR_EXPR_TYPE (left.kind), ORR_EXPR_TYPE (right.kind), &result))
    orr_expr_fail (context, _("There is no way to work out %s"), sum);
  else if ((op == ORR_OP_DIVIDE || op == ORR_OP_MODULO) && orr_expr_get_real (right) == 0)
    orr_expr_fail (context, _("Division by zero in %s"), sum);
  else if (!is_numeric (left))
    orr_expr_fail (context, _("The result of %s is too long"), sum);
  else if (result.kind == ORR_EXPR_REAL &&
           orr_op_apply (op, left, right, context->arena).kind == ORR_EXPR_UNDEFINED)
    orr_expr_fail (context, _("The result of %s is not a number (NaN)"), sum);
  else
    orr_expr_fail (context, _("Overflow in %s"), sum);
}
