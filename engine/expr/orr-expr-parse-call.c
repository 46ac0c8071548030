#include "expr/orr-expr-compiler.h"
#include "expr/orr-expr-functions.h"

#include <glib/gi18n-lib.h>

#define ANY ORR_EXPR_TYPE (ORR_EXPR_ANY)

static void
refuse_argument (OrrCompiler *self, const OrrFunction *function, OrrOperand argument)
{
  g_autofree char *found = orr_expr_type_describe (argument.type);

  orr_compiler_complain (self, argument.text,
                         _("%s(%s) cannot take %s here"), function->name, function->parameters, found);
}

/* The number of its use stands in for it on the stack. */
static OrrExprType
parse_handle (OrrCompiler *self, gboolean is_definition)
{
  const OrrSymbol *symbol = orr_compiler_resolve_handle (self, is_definition);

  orr_compiler_push (self, orr_expr_integer ((gint64) self->expr->uses->len - 1));
  return symbol ? symbol->type : ANY;
}

/* The name that the code from @start on does no more than read, perhaps of another model; or NULL. */
static const char *
find_subject (const OrrCompiler *self, guint start)
{
  const guint32 *code = (const guint32 *) self->expr->code->data;
  guint end = self->expr->code->len;
  OrrOp last = end > start ? orr_instruction_get_op (code[end - 1]) : ORR_OP_NONE;

  for (guint i = start; i < end; i++)
    if (orr_instruction_get_op (code[i]) >= ORR_OP_JUMP &&
        orr_instruction_get_op (code[i]) <= ORR_OP_IF_DEFINED && code[i] >> 8 == end)
      return NULL;
  if (last == ORR_OP_FIELD)
    return g_array_index (self->expr->constants, OrrExprValue, code[end - 1] >> 8).text;
  return end == start + 1 && (last == ORR_OP_LOAD || last == ORR_OP_READ)
             ? g_array_index (self->expr->uses, OrrExprUse, self->expr->uses->len - 1).symbol->name
             : NULL;
}

/* The first argument of a statistic, which is passed by name. Returns the type of its values. */
static OrrExprType
parse_subject (OrrCompiler *self, const OrrFunction *function)
{
  guint start = self->expr->code->len;
  OrrOperand subject = orr_compiler_parse (self, ANY);
  const char *name = find_subject (self, start);
  gboolean is_own = self->expr->code->len == start + 1;
  gboolean is_share = function->host == ORR_HOST_SHARE;

  if (!name || is_share != g_str_equal (name, "state"))
    {
      orr_compiler_complain (self, subject.text,
                             is_share ? _("Write something like %s(server.state, busy)")
                                      : _("%s() takes a measured variable, such as wait or queue.wait"),
                                           function->name);
      return ANY;
    }
  g_array_set_size (self->expr->code, self->expr->code->len - 1);
  self->height -= is_own;
  orr_compiler_push (self, orr_expr_string (orr_span (name)));
  if (!is_own)
    orr_compiler_emit (self, ORR_OP_ARRAY, 2, -1);
  return subject.type.kind == ORR_EXPR_ARRAY ? orr_expr_type_get_item (subject.type) : subject.type;
}

/* Returns the type that the function gives, in the light of one more argument. */
static OrrExprType
parse_argument (OrrCompiler *self, const OrrFunction *function, guint index, OrrExprType result,
                OrrExprType hint)
{
  char letter = function ? orr_function_get_parameter (function, index) : 0;
  OrrOperand argument;

  if (letter == 'd')
    return parse_handle (self, TRUE);
  if (letter == 'k')
    {
      parse_handle (self, FALSE);
      return result;
    }
  if (letter && letter != 'm' && function->host != ORR_HOST_SHARE)
    hint = orr_letter_get_type (letter);
  argument = orr_compiler_parse (self, hint);
  if (!letter)
    return result;
  if (!orr_letter_accepts (letter, argument.type))
    refuse_argument (self, function, argument);
  if (*function->signature == 't' && index == 0)
    return orr_expr_type_get_item (argument.type);
  if (letter != *function->signature || !strchr ("nm", letter))
    return result;
  result = index == 0 ? argument.type : orr_compiler_unite (self, result, argument);
  return letter == 'm' && result.kind == ORR_EXPR_INTEGER ? ORR_EXPR_TYPE (ORR_EXPR_REAL) : result;
}

static void
check_place (OrrCompiler *self, const OrrFunction *function, OrrSpan name)
{
  OrrExprTraits traits = orr_function_get_traits (function);

  self->expr->traits |= traits;
  if (traits && !orr_expr_scope_has_world (self->expr->scope))
    orr_compiler_complain (self, name, _("%s() works only in a run, as in a transition"), function->name);
  else if (!orr_function_is_allowed (function, self->expr->scope, self->expr->syntax))
    orr_compiler_complain (self, name, _("%s() changes things, so it belongs in an action"), function->name);
}

OrrExprType
orr_compiler_parse_call (OrrCompiler *self, OrrExprType hint)
{
  OrrToken token = self->token;
  g_autofree char *name = orr_token_dup_content (token);
  const OrrFunction *function = orr_function_find (name);
  OrrExprType result = function ? orr_letter_get_type (*function->signature) : ANY;
  guint start = self->expr->code->len;
  guint count = 0;

  if (function)
    check_place (self, function, token.text);
  else
    orr_compiler_miss (self, token, NULL, TRUE);
  orr_compiler_advance (self);
  orr_compiler_expect (self, "(");
  if (!orr_token_is (self->token, ")"))
    do
      if (function && orr_host_function_is_statistic (function->host) && count == 0)
        {
          hint = parse_subject (self, function);
          count++;
        }
      else
        result = parse_argument (self, function, count++, result, hint);
    while (orr_compiler_accept (self, ","));
  orr_compiler_expect (self, ")");
  if (function && (count < orr_function_count_required (function) ||
                   (count > 0 && !orr_function_get_parameter (function, count - 1))))
    orr_compiler_complain (self, (OrrSpan){ token.text.start, self->last_end },
                           _("Write %s(%s)"), name, function->parameters);
  if (g_str_equal (name, "defined"))
    orr_compiler_forgive (self, start);
  orr_compiler_emit (self, ORR_OP_CALL, count << 8 | (function ? (guint) (function - orr_functions) : 0),
                     1 - (int) count);
  return result;
}
