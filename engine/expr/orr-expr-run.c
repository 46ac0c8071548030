#include "expr/orr-expr-code.h"
#include "expr/orr-expr-field.h"
#include "expr/orr-expr-format.h"
#include "expr/orr-expr-functions.h"

static inline const OrrSymbol *
get_symbol (const OrrExpr *self, guint use)
{
  return g_array_index (self->uses, OrrExprUse, use).symbol;
}

static OrrExprValue
negate (OrrExprValue value, OrrArena *arena)
{
  return orr_op_apply (ORR_OP_MULTIPLY, value, orr_expr_integer (-1), arena);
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
  return orr_op_apply (ORR_OP_INDEX, context->read (input, context->data), orr_expr_integer (index),
                       context->arena);
}

/* Comparing numbers or choices and adding up are most of what rules do, so those are done in place. */
G_ALWAYS_INLINE static inline OrrExprValue
apply (OrrOp op, OrrExprValue left, OrrExprValue right, OrrArena *arena)
{
  /* By operation; a bit each for less, equal and greater. */
  static const guint8 accepted[] = { 2, 5, 1, 3, 4, 6 };
  gint64 sum;

  if (op >= ORR_OP_EQUAL && op <= ORR_OP_AT_LEAST && orr_expr_is_number (left) && orr_expr_is_number (right))
    return orr_expr_boolean (accepted[op - ORR_OP_EQUAL] >> (orr_expr_order_numbers (left, right) + 1) & 1);
  if (op == ORR_OP_ADD && left.kind == ORR_EXPR_INTEGER && right.kind == ORR_EXPR_INTEGER)
    return __builtin_add_overflow (left.integer, right.integer, &sum) ? ORR_EXPR_NOTHING
                                                                      : orr_expr_integer (sum);
  if ((op == ORR_OP_EQUAL || op == ORR_OP_UNEQUAL) && left.kind == ORR_EXPR_ENUM &&
      right.kind == ORR_EXPR_ENUM && left.enumeration == right.enumeration)
    return orr_expr_boolean ((left.length == right.length) == (op == ORR_OP_EQUAL));
  if (op <= ORR_OP_OR && left.kind == ORR_EXPR_BOOLEAN && right.kind == ORR_EXPR_BOOLEAN)
    return orr_expr_boolean (op == ORR_OP_OR ? left.integer || right.integer : left.integer && right.integer);
  return orr_op_apply (op, left, right, arena);
}

static inline void
store (const OrrSymbol *variable, OrrExprValue value, const OrrExprContext *context)
{
  context->variables[variable->slot] = orr_expr_is_number (value) && value.kind == variable->type.kind
                                           ? value
                                           : orr_expr_convert (value, variable->type, context->arena);
}

/* x, y and z are also the first items of a tuple. */
static OrrExprValue
get_field (OrrExprValue whole, OrrSpan name, OrrArena *arena)
{
  OrrExprValue field = orr_expr_get_field (whole, name, arena);

  if (field.kind != ORR_EXPR_UNDEFINED || orr_span_length (name) != 1 || !strchr ("xyz", *name.start))
    return field;
  return orr_op_apply (ORR_OP_INDEX, whole, orr_expr_integer (*name.start - 'x'), arena);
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
static OrrExprValue *
gather (OrrOp op, guint operand, OrrExprValue *top, OrrArena *arena)
{
  guint count = op == ORR_OP_ARRAY ? operand : op == ORR_OP_CALL ? operand >> 8 : 3;

  top += 1 - (int) count;
  if (op == ORR_OP_ARRAY)
    *top = orr_expr_array (top, count, arena);
  else if (op == ORR_OP_CALL)
    *top = orr_function_call (&orr_functions[operand & 0xff], top, count, arena);
  else if (op == ORR_OP_VECTOR)
    *top = orr_expr_vector (orr_expr_get_real (top[0]), orr_expr_get_real (top[1]),
                            orr_expr_get_real (top[2]), arena);
  else
    *top = orr_op_replace (top[0], top[1], top[2], arena);
  return top;
}

/* The compiler has seen to it that nothing is popped before it is pushed, which the analyser cannot know. */
/* NOLINTBEGIN(clang-analyzer-core.*) */
static OrrExprValue
execute (const OrrExpr *self, const OrrExprContext *context, GString *text)
{
  const guint32 *code = (const guint32 *) self->code->data;
  const OrrExprValue *constants = (const OrrExprValue *) self->constants->data;
  OrrExprValue stack[1 + ORR_EXPR_MAX_STACK];
  OrrExprValue *top = stack;

  *top = ORR_EXPR_NOTHING;
  for (guint next = 0, end = self->code->len; next < end;)
    {
      OrrOp op = code[next] & 0xff;
      guint operand = code[next++] >> 8;

      switch (op)
        {
        case ORR_OP_CONSTANT:
          /* One that is a right operand need not go by the stack. */
          if (next < end && (code[next] & 0xff) >= ORR_OP_AND)
            *top = apply (code[next++] & 0xff, *top, constants[operand], context->arena);
          else
            *++top = constants[operand];
          break;
        case ORR_OP_LOAD:
          *++top = context->variables[operand];
          break;
        case ORR_OP_READ:
          *++top = context->read (get_symbol (self, operand), context->data);
          break;
        case ORR_OP_READ_ITEM:
          *++top = read_item (get_symbol (self, operand % (1 << ORR_EXPR_USE_BITS)),
                              operand >> ORR_EXPR_USE_BITS, context);
          break;
        case ORR_OP_STORE:
          store (get_symbol (self, operand), *top--, context);
          break;
        case ORR_OP_JUMP:
          next = operand;
          break;
        case ORR_OP_UNLESS:
          next = orr_expr_holds (*top--) ? next : operand;
          break;
        case ORR_OP_IF_FALSE:
        case ORR_OP_IF_TRUE:
        case ORR_OP_IF_DEFINED:
          next = is_settled (op, top) ? operand : next;
          break;
        case ORR_OP_POP:
          top--;
          break;
        case ORR_OP_COPY_TWO:
          top[1] = top[-1];
          top[2] = top[0];
          top += 2;
          break;
        case ORR_OP_NOT:
          *top = invert (*top);
          break;
        case ORR_OP_NEGATE:
          *top = negate (*top, context->arena);
          break;
        case ORR_OP_FIELD:
          *top = get_field (*top, orr_expr_get_text (constants[operand]), context->arena);
          break;
        case ORR_OP_VECTOR:
        case ORR_OP_ARRAY:
        case ORR_OP_CALL:
        case ORR_OP_REPLACE:
          top = gather (op, operand, top, context->arena);
          break;
        case ORR_OP_PRINT:
          orr_expr_append (text, *top--, (OrrExprFormat){ .bits = operand });
          break;
        default:
          top--;
          *top = apply (op, top[0], top[1], context->arena);
        }
    }
  return *top;
}
/* NOLINTEND(clang-analyzer-core.*) */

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
