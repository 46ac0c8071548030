#include "expr/orr-expr-doubt.h"

#include "expr/orr-expr-arrays.h"
#include "expr/orr-expr-code.h"
#include "expr/orr-expr-functions.h"

#define MAX_OUTCOMES 256

typedef struct
{
  const OrrExpr *expr;
  const OrrExprContext *context;
  const OrrExprDoubts *doubts;
  OrrExprValue *top;
  guint next;
} Machine;

static guint32
take_lower (guint32 a, guint32 b)
{
  return a && b ? MIN (a, b) : a | b;
}

guint32
orr_expr_find_doubt (OrrExprValue value)
{
  guint32 cause = orr_expr_get_doubt (value);

  for (guint i = 0; (value.kind == ORR_EXPR_ARRAY || value.kind == ORR_EXPR_RECORD) && i < value.length; i++)
    cause = take_lower (
        cause, orr_expr_find_doubt (value.kind == ORR_EXPR_ARRAY ? value.items[i] : value.fields[i].value));
  return cause;
}

OrrExprValue
orr_expr_admit_in_doubt (const OrrExprContext *context, const OrrSymbol *place, OrrExprValue value)
{
  guint32 cause = orr_expr_find_doubt (value);

  if (!cause)
    return orr_expr_admit (context, place, value);
  return place->type.kind == value.kind || place->type.kind == ORR_EXPR_ANY ? value : orr_expr_doubt (cause);
}

/* The top @count values become one doubt, if they hold any. */
static gboolean
spread (Machine *self, guint count)
{
  guint32 cause = 0;

  for (guint i = 0; i < count; i++)
    cause = take_lower (cause, orr_expr_find_doubt (*(self->top - i)));
  if (!cause)
    return FALSE;
  self->top += 1 - (int) count;
  *self->top = orr_expr_doubt (cause);
  return TRUE;
}

/* Whether the part that @key leads to is a doubt, though the part may not be one itself. */
static guint32
doubt_part (OrrExprValue whole, OrrExprValue key)
{
  gboolean takes_from_each = whole.kind == ORR_EXPR_ARRAY && key.kind == ORR_EXPR_KEY;

  return take_lower (takes_from_each ? orr_expr_find_doubt (whole) : orr_expr_get_doubt (whole),
                     orr_expr_get_doubt (key));
}

static OrrExprValue
follow (const Machine *self, const OrrExprValue *path, guint n_keys)
{
  OrrExprValue part = path[0];

  for (guint i = 1; i <= n_keys; i++)
    part = doubt_part (part, path[i]) ? orr_expr_doubt (doubt_part (part, path[i]))
                                      : orr_op_get_part (part, path[i], self->context);
  return part;
}

/* Where the way to a part is in doubt, so is all of the last thing on it that is known. */
static gboolean
update (Machine *self, guint n_keys)
{
  OrrExprValue *path = self->top - n_keys - 1, item = *self->top;
  guint n_known = 0;
  guint32 cause = 0;

  for (; n_known < n_keys; n_known++)
    {
      OrrExprValue part = follow (self, path, n_known);

      cause = doubt_part (part, path[n_known + 1]);
      if (cause || (part.kind == ORR_EXPR_VECTOR && (cause = orr_expr_get_doubt (item))))
        break;
    }
  if (!cause)
    return FALSE;
  for (guint i = n_known + 1; i <= n_keys; i++)
    if (path[i].kind == ORR_EXPR_KEY && follow (self, path, n_known).kind != ORR_EXPR_VECTOR)
      self->doubts->lose (path[i].text, cause, self->context->data);
  self->top = path;
  if (n_known == 0)
    *path = orr_expr_doubt (cause);
  else if (!orr_op_update (path, path + 1, n_known, orr_expr_doubt (cause), self->context))
    {
      self->top--;
      self->next++;
    }
  return TRUE;
}

static gboolean
only_moves_items (const OrrFunction *function)
{
  static const OrrFunctionBody bodies[] = { orr_run_len,    orr_run_first,  orr_run_last,   orr_run_rest,
                                            orr_run_append, orr_run_insert, orr_run_remove, orr_run_repeat };

  for (guint i = 0; i < G_N_ELEMENTS (bodies); i++)
    if (function->body == bodies[i])
      return TRUE;
  return FALSE;
}

static guint
choose (const Machine *self, guint count)
{
  return count > 1 ? self->doubts->choose (count, self->context->data) : 0;
}

static OrrExprValue
choose_item (const Machine *self, OrrExprValue array, const OrrExprValue *weights)
{
  guint places[MAX_OUTCOMES], count = 0;

  for (guint i = 0; i < array.length; i++)
    if (!weights || weights->kind != ORR_EXPR_ARRAY || i >= weights->length ||
        orr_expr_get_real (weights->items[i]) != 0)
      places[count++] = i;
  return count > 0 ? array.items[places[choose (self, count)]] : orr_expr_doubt (self->doubts->chance);
}

/* Each outcome that has any chance at all. */
static OrrExprValue
draw (const Machine *self, const OrrFunction *function, const OrrExprValue *args, guint n_args)
{
  double a = orr_expr_get_real (args[0]), b = n_args > 1 ? orr_expr_get_real (args[1]) : NAN;
  guint32 cause = take_lower (orr_expr_get_doubt (args[0]), n_args > 1 ? orr_expr_find_doubt (args[1]) : 0);

  if (function->draw == orr_random_chance && !cause)
    return orr_expr_boolean (a >= 1 || (a > 0 && choose (self, 2)));
  if (function->draw == orr_random_integer && floor (b) >= ceil (a) && floor (b) - ceil (a) < MAX_OUTCOMES)
    return orr_expr_number (ceil (a) + choose (self, (guint) (floor (b) - ceil (a)) + 1));
  if (function->is_random && !cause && args[0].kind == ORR_EXPR_ARRAY && args[0].length <= MAX_OUTCOMES)
    return choose_item (self, args[0], n_args > 1 ? &args[1] : NULL);
  if (cause &&
      (function->draw == orr_random_chance || function->draw == orr_random_integer || function->is_random))
    return orr_expr_doubt (cause);
  return orr_expr_doubt (self->doubts->chance);
}

static gboolean
call (Machine *self, const OrrFunction *function, guint n_args)
{
  OrrExprValue *args = self->top + 1 - n_args;

  if (function->host != ORR_HOST_NONE)
    *args = self->doubts->call (function->host, args, n_args, self->context->data);
  else if (function->draw || function->is_random)
    *args = draw (self, function, args, n_args);
  else if (!only_moves_items (function))
    return spread (self, n_args);
  else
    {
      for (guint i = 0; i < n_args; i++)
        if (orr_expr_get_doubt (args[i]) && orr_function_get_parameter (function, i) != 'x')
          return spread (self, n_args);
      return FALSE;
    }
  self->top = args;
  return TRUE;
}

static gboolean
assign (Machine *self, OrrOp op, const OrrSymbol *place)
{
  const OrrExprContext *context = self->context;
  OrrExprValue value = *self->top;

  if (!orr_expr_find_doubt (value))
    return FALSE;
  self->top--;
  value = orr_expr_admit_in_doubt (context, place, value);
  if (op == ORR_OP_STORE)
    context->variables[place->slot] = value;
  else if (op == ORR_OP_WRITE)
    context->host->write (place, value, context->data);
  return TRUE;
}

static gboolean
operate (Machine *self, OrrOp op)
{
  OrrExprValue left = self->top[-1], right = self->top[0];

  if (op == ORR_OP_INDEX)
    return doubt_part (left, right) && spread (self, 2);
  return !(op == ORR_OP_ADD && left.kind == ORR_EXPR_ARRAY && right.kind == ORR_EXPR_ARRAY) &&
         spread (self, 2);
}

static gboolean
step (Machine *self, OrrOp op, guint operand)
{
  guint32 cause = orr_expr_get_doubt (*self->top);

  switch (op)
    {
    case ORR_OP_STORE:
    case ORR_OP_WRITE:
    case ORR_OP_REFUSE:
      return assign (self, op, g_array_index (self->expr->uses, OrrExprUse, operand).symbol);
    case ORR_OP_UNLESS:
    case ORR_OP_IF_FALSE:
    case ORR_OP_IF_TRUE:
      if (cause)
        *self->top = orr_expr_boolean (self->doubts->guess (cause, self->context->data));
      return FALSE;
    case ORR_OP_IF_DEFINED:
      self->next = cause ? operand : self->next;
      return cause != 0;
    case ORR_OP_READ_AT:
    case ORR_OP_NOT:
    case ORR_OP_NEGATE:
      return spread (self, 1);
    case ORR_OP_FIELD:
      return self->top->kind != ORR_EXPR_RECORD && spread (self, 1);
    case ORR_OP_FIELD_AT:
      return (cause || doubt_part (self->top[-1], (OrrExprValue){ ORR_EXPR_KEY })) && spread (self, 2);
    case ORR_OP_VECTOR:
      return spread (self, 3);
    case ORR_OP_CALL:
      return call (self, &orr_functions[operand & 0xff], operand >> 8);
    case ORR_OP_FETCH:
      self->top[1] = follow (self, self->top - operand, operand);
      self->top++;
      return TRUE;
    case ORR_OP_UPDATE:
      return update (self, operand);
    default:
      return op >= ORR_OP_AND && operate (self, op);
    }
}

gboolean
orr_expr_step_in_doubt (const OrrExpr *self, guint *next, OrrExprValue **top, const OrrExprContext *context,
                        const OrrExprDoubts *doubts)
{
  Machine machine = { self, context, doubts, *top, *next };
  guint32 instruction = g_array_index (self->code, guint32, *next - 1);
  gboolean is_done = step (&machine, orr_instruction_get_op (instruction), instruction >> 8);

  *top = machine.top;
  *next = machine.next;
  return is_done;
}
