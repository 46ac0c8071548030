#include "expr/orr-expr-arrays.h"

#include "expr/orr-expr-code.h"

#include <glib/gi18n-lib.h>

static OrrExprValue
slice (OrrExprValue array, guint start, guint end)
{
  return (OrrExprValue){ ORR_EXPR_ARRAY, end - start, .items = array.items + start };
}

static OrrExprValue
refuse_empty (const char *function, const OrrExprContext *context)
{
  return orr_expr_fail (context, _("%s() was given an empty array"), function);
}

static OrrExprValue
add_item (OrrExprValue array, const OrrExprValue *item, const OrrExprContext *context)
{
  return orr_op_check_size (
      orr_expr_join (array, (OrrExprValue){ ORR_EXPR_ARRAY, 1, .items = item }, context->arena), context);
}

ORR_FUNCTION_BODY (orr_run_len)
{
  gint64 length = args[0].length;

  for (guint i = 0; args[0].kind == ORR_EXPR_STRING && i < args[0].length; i++)
    length -= ((guchar) args[0].text[i] & 0xc0) == 0x80;
  return orr_expr_integer (length);
}

ORR_FUNCTION_BODY (orr_run_sum)
{
  gboolean of_vectors = args[0].length > 0 && args[0].items[0].kind == ORR_EXPR_VECTOR;
  OrrExprValue sum = of_vectors ? orr_expr_vector (0, 0, 0, context->arena) : orr_expr_integer (0);

  for (guint i = 0; i < args[0].length; i++)
    sum = orr_op_apply (ORR_OP_ADD, sum, args[0].items[i], context->arena);
  return sum;
}

ORR_FUNCTION_BODY (orr_run_mean)
{
  if (args[0].length == 0)
    return refuse_empty ("mean", context);
  return orr_op_apply (ORR_OP_DIVIDE, orr_run_sum (args, 1, context), orr_expr_integer (args[0].length),
                       context->arena);
}

ORR_FUNCTION_BODY (orr_run_first)
{
  return args[0].length > 0 ? args[0].items[0] : refuse_empty ("first", context);
}

ORR_FUNCTION_BODY (orr_run_last)
{
  return args[0].length > 0 ? args[0].items[args[0].length - 1] : refuse_empty ("last", context);
}

ORR_FUNCTION_BODY (orr_run_rest)
{
  return args[0].length > 0 ? slice (args[0], 1, args[0].length) : refuse_empty ("rest", context);
}

ORR_FUNCTION_BODY (orr_run_append) { return add_item (args[0], &args[1], context); }

ORR_FUNCTION_BODY (orr_run_insert)
{
  int at = args[1].integer == args[0].length ? (int) args[0].length : orr_op_locate (args[0], args[1]);

  if (at < 0)
    {
      orr_op_explain (ORR_OP_INDEX, args[0], args[1], context);
      return args[0];
    }
  return orr_op_check_size (orr_expr_join (add_item (slice (args[0], 0, (guint) at), &args[2], context),
                                           slice (args[0], (guint) at, args[0].length), context->arena),
                            context);
}

ORR_FUNCTION_BODY (orr_run_remove)
{
  int at = orr_op_locate (args[0], args[1]);

  if (at < 0)
    {
      orr_op_explain (ORR_OP_INDEX, args[0], args[1], context);
      return args[0];
    }
  return orr_expr_join (slice (args[0], 0, (guint) at), slice (args[0], (guint) at + 1, args[0].length),
                        context->arena);
}

ORR_FUNCTION_BODY (orr_run_repeat)
{
  gint64 count = args[1].integer;
  g_autofree OrrExprValue *items = NULL;

  if (count < 0 || count > ORR_EXPR_MAX_ITEMS)
    return ORR_EXPR_NOTHING;
  items = g_new (OrrExprValue, (gsize) count);
  for (gint64 i = 0; i < count; i++)
    items[i] = args[0];
  return orr_op_make_array (items, (guint) count, context);
}

ORR_FUNCTION_BODY (orr_run_find)
{
  for (guint i = 0; i < args[0].length; i++)
    if (orr_expr_equal (args[0].items[i], args[1]))
      return orr_expr_integer (i);
  return orr_expr_integer (-1);
}

ORR_FUNCTION_BODY (orr_run_rank)
{
  guint count = 0;

  for (guint i = 0; i < args[0].length; i++)
    count += orr_expr_get_real (args[0].items[i]) <= args[1].real;
  return orr_expr_integer (count);
}

ORR_FUNCTION_BODY (orr_run_contains)
{
  if (args[0].kind != ORR_EXPR_STRING)
    return orr_expr_boolean (orr_run_find (args, 2, context).integer >= 0);
  if (args[1].kind != ORR_EXPR_STRING)
    return ORR_EXPR_NOTHING;
  return orr_expr_boolean (memmem (args[0].text, args[0].length, args[1].text, args[1].length) != NULL);
}

/* NaN unless each is a number that is not negative. */
static double
add_weights (OrrExprValue weights)
{
  double total = 0;

  for (guint i = 0; i < weights.length; i++)
    total += orr_expr_get_real (weights.items[i]) >= 0 ? orr_expr_get_real (weights.items[i]) : NAN;
  return total;
}

ORR_FUNCTION_BODY (orr_run_choice)
{
  double total = n_args > 1 ? add_weights (args[1]) : 0, mark, reached = 0;
  guint chosen = 0;

  if (args[0].length == 0)
    return refuse_empty ("choice", context);
  if (n_args == 1)
    return args[0].items[orr_random_below (context->random, args[0].length)];
  if (args[1].length != args[0].length || !(total > 0 && isfinite (total)))
    return orr_expr_fail (context,
                          _("choice() needs a weight for each item, with none below 0 and not all 0"));
  mark = total * orr_random_unit (context->random);
  while (chosen + 1 < args[0].length && (reached += orr_expr_get_real (args[1].items[chosen])) < mark)
    chosen++;
  return args[0].items[chosen];
}
