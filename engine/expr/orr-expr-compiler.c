#include "expr/orr-expr-compiler.h"

#include <glib/gi18n-lib.h>

void
orr_compiler_advance (OrrCompiler *self)
{
  if (self->halted_at)
    return;
  self->last_end = self->token.text.end;
  self->token = orr_token_next (self->token);
}

gboolean
orr_compiler_accept (OrrCompiler *self, const char *sign)
{
  if (!orr_token_is (self->token, sign))
    return FALSE;
  orr_compiler_advance (self);
  return TRUE;
}

void
orr_compiler_expect (OrrCompiler *self, const char *sign)
{
  g_autofree char *message = NULL;

  if (orr_compiler_accept (self, sign))
    return;
  message = g_strdup_printf (_("“%s” is missing"), sign);
  orr_compiler_halt (self, message);
}

void
orr_compiler_complain (OrrCompiler *self, OrrSpan text, const char *format, ...)
{
  va_list args;

  self->n_faults++;
  if (self->expr->fault)
    return;
  va_start (args, format);
  self->expr->fault = g_strdup_vprintf (format, args);
  va_end (args);
  self->expr->fault_range = (OrrExprRange){ (guint) (text.start - self->source),
                                            (guint) (MAX (text.start, text.end) - self->source) };
}

void
orr_compiler_halt (OrrCompiler *self, const char *message)
{
  if (self->halted_at)
    return;
  if (self->token.kind == ORR_TOKEN_FAULT)
    message = self->token.fault;
  else if (orr_token_is (self->token, "="))
    message = _("Write == to compare");
  orr_compiler_complain (self, self->token.text, "%s", message);
  self->halted_at = self->token.text.start;
  self->token.kind = ORR_TOKEN_END;
}

gboolean
orr_compiler_descend (OrrCompiler *self)
{
  if (self->depth == ORR_EXPR_MAX_DEPTH)
    {
      orr_compiler_halt (self, _("This is nested too deeply"));
      return FALSE;
    }
  self->depth++;
  return TRUE;
}

void
orr_compiler_require (OrrCompiler *self, OrrOperand operand, OrrExprType type)
{
  g_autofree char *found = NULL;
  g_autofree char *wanted = NULL;

  if (orr_expr_type_fits (operand.type, type))
    return;
  found = orr_expr_type_describe (operand.type);
  wanted = orr_expr_type_describe (type);
  if (operand.type.kind == ORR_EXPR_REAL && type.kind == ORR_EXPR_INTEGER)
    orr_compiler_complain (self, operand.text, _("An integer is needed here; use round() or floor()"));
  else
    orr_compiler_complain (self, operand.text, _("This is %s, but %s is needed"), found, wanted);
}

guint
orr_compiler_emit (OrrCompiler *self, OrrOp op, guint operand, int growth)
{
  guint32 instruction = operand << 8 | op;

  self->height += growth;
  if (self->height > ORR_EXPR_MAX_STACK)
    orr_compiler_halt (self, _("This list is too long"));
  return g_array_append_val (self->expr->code, instruction)->len - 1;
}

void
orr_compiler_land (OrrCompiler *self, guint jump)
{
  g_array_index (self->expr->code, guint32, jump) |= self->expr->code->len << 8;
}

guint
orr_compiler_add_constant (OrrCompiler *self, OrrExprValue value)
{
  value = orr_expr_copy (value, &self->expr->memory);
  return g_array_append_val (self->expr->constants, value)->len - 1;
}

guint
orr_compiler_add_key (OrrCompiler *self, const char *name)
{
  return orr_compiler_add_constant (
      self, (OrrExprValue){ ORR_EXPR_KEY, .text = orr_arena_dup (&self->expr->memory, name) });
}

void
orr_compiler_forgive (OrrCompiler *self, guint start)
{
  for (guint i = start; i < self->expr->code->len; i++)
    g_array_index (self->expr->code, guint32, i) |= ORR_OP_FORGIVEN;
}

void
orr_compiler_push (OrrCompiler *self, OrrExprValue value)
{
  orr_compiler_emit (self, ORR_OP_CONSTANT, orr_compiler_add_constant (self, value), 1);
}

static void
refuse_operands (OrrCompiler *self, OrrOp op, OrrSpan sign, OrrOperand left, OrrOperand right)
{
  g_autofree char *first = orr_expr_type_describe (left.type);
  g_autofree char *second = orr_expr_type_describe (right.type);
  g_autofree char *spelling = orr_span_dup (sign);
  OrrSpan both = { left.text.start, right.text.end };

  if (op == ORR_OP_INDEX && (left.type.kind == ORR_EXPR_ARRAY || left.type.kind == ORR_EXPR_VECTOR ||
                             left.type.kind == ORR_EXPR_ANY))
    orr_compiler_require (self, right, ORR_EXPR_TYPE (ORR_EXPR_INTEGER));
  else if (op == ORR_OP_INDEX)
    orr_compiler_complain (self, left.text, _("This is %s, which has no items"), first);
  else if (op <= ORR_OP_OR)
    {
      orr_compiler_require (self, left, ORR_EXPR_TYPE (ORR_EXPR_BOOLEAN));
      orr_compiler_require (self, right, ORR_EXPR_TYPE (ORR_EXPR_BOOLEAN));
    }
  else if (op >= ORR_OP_LESS && op <= ORR_OP_AT_LEAST && left.type.kind == ORR_EXPR_BOOLEAN)
    orr_compiler_complain (self, both, _("Join two comparisons with &&, as in 1 < x && x < 5"));
  else if (op <= ORR_OP_AT_LEAST)
    orr_compiler_complain (self, both, _("Cannot compare %s with %s"), first, second);
  else
    orr_compiler_complain (self, both, _("“%s” does not work on %s and %s"), spelling, first, second);
}

OrrExprType
orr_compiler_check (OrrCompiler *self, OrrOp op, OrrSpan sign, OrrOperand left, OrrOperand right)
{
  OrrExprType type;

  if (!orr_op_check (op, left.type, right.type, &type))
    refuse_operands (self, op, sign, left, right);
  return type;
}

OrrOperand
orr_compiler_operate (OrrCompiler *self, OrrOp op, OrrSpan sign, OrrOperand left, OrrOperand right)
{
  OrrOperand result = { orr_compiler_check (self, op, sign, left, right),
                        { left.text.start, self->last_end } };

  orr_compiler_emit (self, op, 0, -1);
  return result;
}

OrrExprType
orr_compiler_unite (OrrCompiler *self, OrrExprType type, OrrOperand next)
{
  OrrExprType united;

  if (!orr_expr_type_unite (type, next.type, &united))
    orr_compiler_require (self, next, type);
  return united;
}
