#include "expr/orr-expr-compiler.h"
#include "expr/orr-expr-functions.h"

#include <glib/gi18n-lib.h>

#define ANY ORR_EXPR_TYPE (ORR_EXPR_ANY)

/* What an assignment sets: a name, and the fields and items after it. */
typedef struct
{
  OrrOperand operand;
  guint n_keys;
  gboolean may_be_in_model, is_in_model;
  const OrrSymbol *field; /* of the last model on the way, if it is known */
} Target;

static void
parse_block (OrrCompiler *self)
{
  orr_compiler_expect (self, "{");
  orr_compiler_parse_statements (self);
  orr_compiler_expect (self, "}");
}

/* After "if". */
static void
parse_if (OrrCompiler *self)
{
  guint jump;

  if (!orr_compiler_descend (self))
    return;
  orr_compiler_require (self, orr_compiler_parse (self, ANY), ORR_EXPR_TYPE (ORR_EXPR_BOOLEAN));
  jump = orr_compiler_emit (self, ORR_OP_UNLESS, 0, -1);
  parse_block (self);
  if (orr_compiler_accept (self, "else"))
    {
      guint to_end = orr_compiler_emit (self, ORR_OP_JUMP, 0, 0);

      orr_compiler_land (self, jump);
      jump = to_end;
      if (orr_compiler_accept (self, "if"))
        parse_if (self);
      else
        parse_block (self);
    }
  orr_compiler_land (self, jump);
  self->depth--;
}

static gboolean
starts_part (OrrToken token)
{
  return orr_token_is (token, "[") || orr_token_is (token, ".");
}

/* After ".". */
static void
parse_field (OrrCompiler *self, Target *target)
{
  OrrExprType whole = target->operand.type;
  OrrFieldAccess access;

  if (whole.kind == ORR_EXPR_STRING || (whole.kind == ORR_EXPR_ARRAY && orr_token_get_axis (self->token) < 0))
    orr_compiler_complain (self, self->token.text, _("Only a field of a record or of one model can be set"));
  access = orr_compiler_parse_field (self, whole);
  orr_compiler_emit (self, ORR_OP_CONSTANT, access.key, 1);
  target->operand.type = access.type;
  if (!orr_compiler_may_be_model (self, whole))
    return;
  target->may_be_in_model = TRUE;
  target->is_in_model |= whole.kind == ORR_EXPR_MODEL;
  target->field = access.symbol;
}

/* Leaves a key on the stack for each field and item. */
static void
parse_keys (OrrCompiler *self, Target *target)
{
  for (; starts_part (self->token); target->n_keys++)
    {
      if (orr_compiler_accept (self, "."))
        parse_field (self, target);
      else
        target->operand.type = orr_compiler_parse_index (self, target->operand);
      target->operand.text.end = self->last_end;
    }
}

/* Reads "= …" or "+= …", and leaves the new value on the stack. For the second, the old one is there already.
 */
static void
parse_update (OrrCompiler *self, OrrOperand target)
{
  static const char *const signs[] = { "+=", "-=", "*=", "/=" };
  OrrSpan sign = self->token.text;

  for (guint i = 0; i < G_N_ELEMENTS (signs); i++)
    if (orr_compiler_accept (self, signs[i]))
      {
        OrrOperand amount = orr_compiler_parse (self, target.type);

        orr_compiler_require (self, orr_compiler_operate (self, ORR_OP_ADD + i, sign, target, amount),
                              target.type);
        return;
      }
  orr_compiler_expect (self, "=");
  orr_compiler_require (self, orr_compiler_parse (self, target.type), target.type);
}

static void
check_settable (OrrCompiler *self, const OrrSymbol *symbol, OrrSpan text)
{
  if (!symbol || orr_symbol_can_be_set (symbol))
    return;
  if (!orr_expr_scope_has_world (self->expr->scope))
    orr_compiler_complain (self, text, _("Only a variable can be set"));
  else
    orr_compiler_complain (self, text,
                           _("Only a variable, an output, a joint, position or rotation can be set"));
}

static void
parse_assignment (OrrCompiler *self)
{
  Target target = { { ANY, self->token.text } };
  const OrrSymbol *symbol = orr_compiler_resolve (self, ANY);
  guint use = self->expr->uses->len - 1;
  gboolean can_set = symbol && orr_symbol_can_be_set (symbol);

  target.operand = (OrrOperand){ symbol ? symbol->type : ANY, { target.operand.text.start, self->last_end } };
  if (!orr_token_is (self->token, "="))
    target.operand.type = orr_compiler_load (self, symbol, target.operand.text);
  parse_keys (self, &target);
  check_settable (self, target.may_be_in_model ? target.field : symbol, target.operand.text);
  if (target.n_keys > 0 && !orr_token_is (self->token, "="))
    orr_compiler_emit (self, ORR_OP_FETCH, target.n_keys, 1);
  parse_update (self, target.operand);
  if (target.n_keys > 0)
    orr_compiler_emit (self, ORR_OP_UPDATE, target.n_keys, -1 - (int) target.n_keys);
  orr_compiler_emit (self,
                     !can_set                              ? ORR_OP_REFUSE
                     : symbol->kind == ORR_SYMBOL_VARIABLE ? ORR_OP_STORE
                                                           : ORR_OP_WRITE,
                     use, -1);
  if (can_set && !target.is_in_model)
    g_array_index (self->expr->uses, OrrExprUse, use).is_set = TRUE;
  if (target.may_be_in_model)
    self->expr->traits |= ORR_EXPR_ACTS;
}

/* A call that stands alone has to do something. */
static void
parse_command (OrrCompiler *self)
{
  OrrSpan text = self->token.text;
  g_autofree char *name = orr_token_dup_content (self->token);
  const OrrFunction *function = orr_function_find (name);

  if (function && !orr_function_acts (function))
    orr_compiler_complain (self, text,
                           _("This only gives a value: write something like x = %s(%s)"), name,
                              function->parameters);
  orr_compiler_parse_call (self, ANY);
  orr_compiler_emit (self, ORR_OP_POP, 0, -1);
}

static gboolean
ends_statements (OrrToken token)
{
  return token.kind == ORR_TOKEN_END || orr_token_is (token, "}");
}

void
orr_compiler_parse_statements (OrrCompiler *self)
{
  while (!ends_statements (self->token))
    {
      if (orr_compiler_accept (self, "if"))
        parse_if (self);
      else if (self->token.kind == ORR_TOKEN_NAME)
        {
          if (orr_token_is (orr_token_next (self->token), "("))
            parse_command (self);
          else
            parse_assignment (self);
          if (!ends_statements (self->token))
            orr_compiler_expect (self, ";");
        }
      else if (!orr_compiler_accept (self, ";"))
        orr_compiler_halt (self, _("Write something like count += 1"));
    }
}
