#include "expr/orr-expr-code.h"
#include "expr/orr-expr-doubt.h"
#include "expr/orr-expr-format.h"
#include "expr/orr-expr-functions.h"
#include "expr/orr-expr-spy.h"

#include <glib/gi18n-lib.h>

static inline const OrrSymbol *
get_symbol (const OrrExpr *self, guint use)
{
  return g_array_index (self->uses, OrrExprUse, use).symbol;
}

static OrrExprValue
invert (OrrExprValue value)
{
  value = orr_expr_get_truth (value);
  return value.kind == ORR_EXPR_BOOLEAN ? orr_expr_boolean (!value.integer) : value;
}

static inline OrrExprValue
read_item (const OrrSymbol *input, guint index, const OrrExprContext *context)
{
  if (context->read_item)
    return context->read_item (input, index, context->data);
  return orr_op_get_part (context->read (input, context->data), orr_expr_integer (index), context);
}

static OrrExprValue
apply_any (OrrOp op, OrrExprValue left, OrrExprValue right, const OrrExprContext *context)
{
  OrrExprValue result;

  if (op == ORR_OP_INDEX)
    return orr_op_get_part (left, right, context);
  result = orr_op_apply (op, left, right, context->arena);
  if (!context->fault)
    return result;
  if (isinf (orr_expr_get_real (result)) && isfinite (orr_expr_get_real (left)) &&
      isfinite (orr_expr_get_real (right)))
    result = ORR_EXPR_NOTHING;
  if (result.kind == ORR_EXPR_UNDEFINED)
    orr_op_explain (op, left, right, context);
  return result;
}

static int
order_by_hook (OrrOp op, OrrExprValue left, OrrExprValue right, const OrrExprContext *context)
{
  double a = orr_expr_get_real (left), b = orr_expr_get_real (right);
  double difference = context->compare (a == b ? orr_expr_order_numbers (left, right) : a - b,
                                        op <= ORR_OP_UNEQUAL, context->compare_data);

  return ORR_COMPARE (difference, 0);
}

/* FALSE for what needs more care. */
G_ALWAYS_INLINE static inline gboolean
reckon_quickly (OrrOp op, OrrExprValue *left, OrrExprValue right)
{
  double a, b, real;
  gint64 integer;

  if (left->kind == ORR_EXPR_INTEGER && right.kind == ORR_EXPR_INTEGER && op != ORR_OP_DIVIDE)
    {
      if (op == ORR_OP_ADD        ? __builtin_add_overflow (left->integer, right.integer, &integer)
          : op == ORR_OP_SUBTRACT ? __builtin_sub_overflow (left->integer, right.integer, &integer)
                                  : __builtin_mul_overflow (left->integer, right.integer, &integer))
        return FALSE;
      left->integer = integer;
      return TRUE;
    }
  a = orr_expr_get_real (*left);
  b = orr_expr_get_real (right);
  real = op == ORR_OP_ADD ? a + b : op == ORR_OP_SUBTRACT ? a - b : op == ORR_OP_MULTIPLY ? a * b : a / b;
  if (!isfinite (real))
    return FALSE;
  *left = (OrrExprValue){ ORR_EXPR_REAL, .real = real };
  return TRUE;
}

/* Arithmetic, and comparing numbers or choices, are most of what is run, so those are done in place. FALSE if
 * it took the way on which something can fail. */
G_ALWAYS_INLINE static inline gboolean
apply (OrrOp op, OrrExprValue *left, OrrExprValue right, const OrrExprContext *context)
{
  /* By operation; a bit each for less, equal and greater. */
  static const guint8 accepted[] = { 2, 5, 1, 3, 4, 6 };

  if (op >= ORR_OP_EQUAL && op <= ORR_OP_AT_LEAST && orr_expr_is_number (*left) && orr_expr_is_number (right))
    {
      int order = G_UNLIKELY (context->compare) ? order_by_hook (op, *left, right, context)
                                                : orr_expr_order_numbers (*left, right);

      *left = orr_expr_boolean (accepted[op - ORR_OP_EQUAL] >> (order + 1) & 1);
    }
  else if (op >= ORR_OP_ADD && op <= ORR_OP_DIVIDE && reckon_quickly (op, left, right))
    return TRUE;
  else if ((op == ORR_OP_EQUAL || op == ORR_OP_UNEQUAL) && left->kind == ORR_EXPR_ENUM &&
           right.kind == ORR_EXPR_ENUM && left->enumeration == right.enumeration)
    *left = orr_expr_boolean ((left->length == right.length) == (op == ORR_OP_EQUAL));
  else if (op <= ORR_OP_OR && left->kind == ORR_EXPR_BOOLEAN && right.kind == ORR_EXPR_BOOLEAN)
    left->integer = op == ORR_OP_OR ? left->integer | right.integer : left->integer & right.integer;
  else
    {
      *left = apply_any (op, *left, right, context);
      return FALSE;
    }
  return TRUE;
}

static inline void
store (const OrrSymbol *variable, OrrExprValue value, const OrrExprContext *context)
{
  if (value.kind != variable->type.kind || value.kind == ORR_EXPR_ENUM)
    {
      value = orr_expr_admit (context, variable, value);
      if (orr_expr_has_failed (context))
        return;
    }
  context->variables[variable->slot] = value;
  if (G_UNLIKELY (variable->is_measured) && context->host && context->host->measure)
    context->host->measure (variable, context->data);
}

static inline void
write_input (const OrrSymbol *input, OrrExprValue value, const OrrExprContext *context)
{
  if (input->type.kind != ORR_EXPR_ANY)
    value = orr_expr_admit (context, input, value);
  if (context->host && context->host->write && !orr_expr_has_failed (context))
    context->host->write (input, value, context->data);
}

/* Whether a jump that looks at @top is taken. The first operand of && and || becomes a boolean. */
static inline gboolean
is_settled (OrrOp op, OrrExprValue *top)
{
  if (op == ORR_OP_IF_DEFINED)
    return top->kind != ORR_EXPR_UNDEFINED;
  *top = orr_expr_get_truth (*top);
  return top->kind == ORR_EXPR_BOOLEAN && top->integer == (op == ORR_OP_IF_TRUE);
}

/* The operations that make one value of several. Returns the new top of the stack. */
static inline OrrExprValue *
gather (const OrrExpr *self, OrrOp op, guint operand, OrrExprValue *top, const OrrExprContext *context)
{
  guint count = op == ORR_OP_CALL     ? operand >> 8
                : op == ORR_OP_ARRAY  ? operand
                : op == ORR_OP_RECORD ? 2 * operand
                                      : 3;

  top += 1 - (int) count;
  if (op == ORR_OP_CALL)
    {
      const OrrFunction *function = &orr_functions[operand & 0xff];

      *top = orr_function_call (
          function, orr_function_takes_handle (function) ? get_symbol (self, (guint) top->integer) : NULL,
          top, count, context);
    }
  else if (op == ORR_OP_ARRAY)
    *top = orr_op_make_array (top, count, context);
  else if (op == ORR_OP_RECORD)
    *top = orr_op_make_record (top, operand, context);
  else
    *top = orr_op_make_vector (top, context);
  return top;
}

static inline OrrExprValue
get_part (OrrExprValue whole, OrrExprValue key, const OrrExprContext *context)
{
  return whole.kind == ORR_EXPR_MODEL && key.kind == ORR_EXPR_KEY && context->host &&
                 context->host->read_field
             ? context->host->read_field (whole, key.text, ORR_EXPR_WHOLE, context->data)
             : orr_op_get_part (whole, key, context);
}

static inline OrrExprValue
fetch (const OrrExprValue *path, guint n_keys, const OrrExprContext *context)
{
  OrrExprValue part = path[0];

  for (guint i = 1; i <= n_keys; i++)
    part = get_part (part, path[i], context);
  return part;
}

/* The compiler has seen to it that nothing is popped before it is pushed, which the analyser cannot know. An
 * operation that cannot fail continues, and the rest break. */
/* NOLINTBEGIN(clang-analyzer-core.*) */
G_ALWAYS_INLINE static inline OrrExprValue
interpret (const OrrExpr *self, const OrrExprContext *context, GString *text, const OrrExprDoubts *doubts,
           const OrrExprSpy *spy)
{
  const guint32 *code = (const guint32 *) self->code->data;
  const OrrExprValue *constants = (const OrrExprValue *) self->constants->data;
  OrrExprValue stack[1 + ORR_EXPR_MAX_STACK];
  OrrExprValue *top = stack;

  *top = ORR_EXPR_NOTHING;
  for (guint next = 0, end = self->code->len; next < end;)
    {
      OrrOp op = orr_instruction_get_op (code[next]);
      guint operand = code[next++] >> 8;

      switch (doubts && orr_expr_step_in_doubt (self, &next, &top, context, doubts) ? ORR_OP_NONE : op)
        {
        case ORR_OP_NONE:
          break;
        case ORR_OP_CONSTANT:
          /* One that is a right operand need not go by the stack. */
          if (doubts || next == end || orr_instruction_get_op (code[next]) < ORR_OP_AND)
            *++top = constants[operand];
          else if (!apply (orr_instruction_get_op (code[next++]), top, constants[operand], context))
            break;
          continue;
        case ORR_OP_LOAD:
          *++top = context->variables[operand];
          if (spy)
            spy->loaded (operand, context->data);
          continue;
        case ORR_OP_READ:
          *++top = context->read (get_symbol (self, operand), context->data);
          break;
        case ORR_OP_READ_ITEM:
          *++top = read_item (get_symbol (self, operand % (1 << ORR_EXPR_USE_BITS)),
                              operand >> ORR_EXPR_USE_BITS, context);
          break;
        case ORR_OP_READ_AT:
          *top = orr_op_read_item (get_symbol (self, operand), *top, context);
          break;
        case ORR_OP_STORE:
          store (get_symbol (self, operand), *top--, context);
          if (spy)
            spy->stored (get_symbol (self, operand)->slot, context->data);
          break;
        case ORR_OP_WRITE:
          write_input (get_symbol (self, operand), *top--, context);
          break;
        case ORR_OP_REFUSE:
          top--;
          orr_expr_fail (context, _("“%s” is not a model, so no part of it can be set"),
                                     get_symbol (self, operand)->name);
          break;
        case ORR_OP_JUMP:
          next = operand;
          continue;
        case ORR_OP_UNLESS:
          next = orr_expr_holds (*top--) ? next : operand;
          continue;
        case ORR_OP_IF_FALSE:
        case ORR_OP_IF_TRUE:
        case ORR_OP_IF_DEFINED:
          next = is_settled (op, top) ? operand : next;
          continue;
        case ORR_OP_POP:
          top--;
          continue;
        case ORR_OP_NOT:
          *top = invert (*top);
          continue;
        case ORR_OP_NEGATE:
          apply (ORR_OP_MULTIPLY, top, orr_expr_integer (-1), context);
          break;
        case ORR_OP_FIELD:
          *top = get_part (*top, constants[operand], context);
          break;
        case ORR_OP_FIELD_AT:
          top--;
          *top = orr_op_get_field_item (top[0], constants[operand].text, top[1], context);
          break;
        case ORR_OP_FETCH:
          top[1] = fetch (top - operand, operand, context);
          top++;
          break;
        case ORR_OP_UPDATE:
          top -= operand + 1;
          if (!orr_op_update (top, top + 1, operand, top[operand + 1], context))
            {
              top--;
              next++;
            }
          break;
        case ORR_OP_VECTOR:
        case ORR_OP_ARRAY:
        case ORR_OP_RECORD:
        case ORR_OP_CALL:
          top = gather (self, op, operand, top, context);
          break;
        case ORR_OP_PRINT:
          orr_expr_append (text, orr_expr_name_models (context, *top--), (OrrExprFormat){ .bits = operand });
          break;
        default:
          top--;
          if (apply (op, top, top[1], context))
            continue;
        }
      if (G_LIKELY (!orr_expr_has_failed (context)))
        continue;
      if (!(code[next - 1] & ORR_OP_FORGIVEN))
        return ORR_EXPR_NOTHING;
      g_clear_pointer (context->fault, g_free);
      *top = ORR_EXPR_NOTHING;
    }
  return *top;
}
/* NOLINTEND(clang-analyzer-core.*) */

/* Each of these three has its own copy of the machine, so that a run pays nothing for doubts or spies. */
static OrrExprValue
execute (const OrrExpr *self, const OrrExprContext *context, GString *text)
{
  return interpret (self, context, text, NULL, NULL);
}

OrrExprValue
orr_expr_run_in_doubt (const OrrExpr *self, const OrrExprContext *context, const OrrExprDoubts *doubts)
{
  return interpret (self, context, NULL, doubts, NULL);
}

OrrExprValue
orr_expr_run_spied (const OrrExpr *self, const OrrExprContext *context, const OrrExprSpy *spy)
{
  return interpret (self, context, NULL, NULL, spy);
}

static OrrExprValue
fill_in (const OrrExpr *self, const OrrExprContext *context)
{
  g_autoptr (GString) text = g_string_new (NULL);

  execute (self, context, text);
  return orr_expr_copy (orr_expr_string ((OrrSpan){ text->str, text->str + text->len }), context->arena);
}

OrrExprValue
orr_expr_run (const OrrExpr *self, const OrrExprContext *context)
{
  return self->syntax == ORR_SYNTAX_TEMPLATE ? fill_in (self, context) : execute (self, context, NULL);
}
