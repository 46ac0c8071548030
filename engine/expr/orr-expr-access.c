/* Compiles names, and the fields and items that follow them. */

#include "expr/orr-expr-compiler.h"
#include "expr/orr-expr-functions.h"

#include <glib/gi18n-lib.h>

#define ANY ORR_EXPR_TYPE (ORR_EXPR_ANY)

static gboolean
is_row (const OrrSymbol *symbol)
{
  return symbol && symbol->kind == ORR_SYMBOL_INPUT && symbol->type.kind == ORR_EXPR_ARRAY &&
         symbol->type.element == ORR_EXPR_MODEL;
}

OrrExprType
orr_compiler_parse_index (OrrCompiler *self, OrrOperand whole)
{
  OrrSpan sign = self->token.text;
  OrrExprType type;

  orr_compiler_expect (self, "[");
  type = orr_compiler_check (self, ORR_OP_INDEX, sign, whole, orr_compiler_parse (self, ANY));
  orr_compiler_expect (self, "]");
  return type;
}

OrrExprType
orr_compiler_load (OrrCompiler *self, const OrrSymbol *symbol, OrrSpan text)
{
  guint use = self->expr->uses->len - 1;
  OrrExprType type = symbol ? symbol->type : ANY;

  if (!symbol || symbol->kind == ORR_SYMBOL_CONSTANT)
    {
      orr_compiler_push (self, symbol ? symbol->value : ORR_EXPR_NOTHING);
      return type;
    }
  if (symbol->kind == ORR_SYMBOL_HANDLE)
    orr_compiler_complain (self, text,
                           type.kind == ORR_EXPR_MODEL
                           ? _("This is a definition: write create(%s)")
                           : _("This is a controller: write move(%s, goal)"), symbol->name);
  g_array_index (self->expr->uses, OrrExprUse, use).is_read = TRUE;
  self->expr->roles |= 1u << symbol->role;
  if (symbol->kind == ORR_SYMBOL_VARIABLE)
    orr_compiler_emit (self, ORR_OP_LOAD, symbol->slot, 1);
  else if (is_row (symbol) && orr_token_is (self->token, "["))
    {
      type = orr_compiler_parse_index (self, (OrrOperand){ type, text });
      orr_compiler_emit (self, ORR_OP_READ_AT, use, 0);
    }
  else
    orr_compiler_emit (self, ORR_OP_READ, use, 1);
  return type;
}

int
orr_token_get_axis (OrrToken token)
{
  return token.kind == ORR_TOKEN_NAME && orr_span_length (token.text) == 1 &&
                 strchr ("xyz", *token.text.start)
             ? *token.text.start - 'x'
             : -1;
}

/* Which field of a model the next token names, if that can be known yet. */
static const OrrSymbol *
find_field (OrrCompiler *self, OrrExprType model, const char *name)
{
  OrrExprScope *scope = orr_expr_scope_open (self->expr->scope, model);
  const OrrSymbol *symbol = scope ? orr_expr_scope_find_field (scope, name) : NULL;

  self->expr->traits |= ORR_EXPR_VISITS;
  if (scope && !symbol)
    orr_compiler_miss_field (self, self->token, scope);
  else
    orr_compiler_mention (self, self->token, symbol, TRUE);
  return symbol;
}

static gboolean
has_fields (OrrExprType type)
{
  return orr_letter_accepts ('q', type) || type.kind == ORR_EXPR_RECORD || type.kind == ORR_EXPR_MODEL;
}

gboolean
orr_compiler_may_be_model (const OrrCompiler *self, OrrExprType type)
{
  return orr_expr_scope_has_world (self->expr->scope) &&
         (type.kind == ORR_EXPR_MODEL || type.kind == ORR_EXPR_ANY);
}

OrrFieldAccess
orr_compiler_parse_field (OrrCompiler *self, OrrExprType whole)
{
  g_autofree char *name = self->token.kind == ORR_TOKEN_NAME ? orr_token_dup_content (self->token) : NULL;
  g_autofree char *found = orr_expr_type_describe (whole);
  gboolean is_array = whole.kind == ORR_EXPR_ARRAY;
  OrrFieldAccess access = { whole.kind == ORR_EXPR_VECTOR ? ORR_EXPR_TYPE (ORR_EXPR_REAL) : ANY };

  if (!name)
    {
      orr_compiler_halt (self, _("A name must follow the dot"));
      return access;
    }
  if (whole.kind == ORR_EXPR_VECTOR ? orr_token_get_axis (self->token) < 0 : !has_fields (whole))
    orr_compiler_complain (self, self->token.text, _("There is no “%s” in %s"), name, found);
  else if (orr_compiler_may_be_model (self, is_array ? orr_expr_type_get_item (whole) : whole))
    access.symbol = find_field (self, whole, name);
  if (access.symbol)
    access.type = is_array ? orr_expr_type_make_array (access.symbol->type) : access.symbol->type;
  access.key = orr_compiler_add_key (self, name);
  orr_compiler_advance (self);
  return access;
}

/* After ".". */
static OrrExprType
read_field (OrrCompiler *self, OrrOperand whole)
{
  OrrFieldAccess access = orr_compiler_parse_field (self, whole.type);

  if (whole.type.kind == ORR_EXPR_MODEL && is_row (access.symbol) && orr_token_is (self->token, "["))
    {
      access.type = orr_compiler_parse_index (self, (OrrOperand){ access.type, whole.text });
      orr_compiler_emit (self, ORR_OP_FIELD_AT, access.key, -1);
    }
  else
    orr_compiler_emit (self, ORR_OP_FIELD, access.key, 0);
  return access.type;
}

/* If the code from @start on is an input and a constant index, makes one instruction of it. */
static void
fuse_index (OrrCompiler *self, guint start)
{
  guint32 *code =
      self->expr->code->len == start + 3 ? &g_array_index (self->expr->code, guint32, start) : NULL;
  OrrExprValue index;

  if (!code || orr_instruction_get_op (code[0]) != ORR_OP_READ ||
      orr_instruction_get_op (code[1]) != ORR_OP_CONSTANT || orr_expr_scope_has_world (self->expr->scope))
    return;
  index = g_array_index (self->expr->constants, OrrExprValue, code[1] >> 8);
  if (index.kind != ORR_EXPR_INTEGER || index.integer < 0 || index.integer >= 1 << (24 - ORR_EXPR_USE_BITS))
    return;
  code[0] = ((guint32) index.integer << ORR_EXPR_USE_BITS | code[0] >> 8) << 8 | ORR_OP_READ_ITEM;
  g_array_set_size (self->expr->code, start + 1);
}

OrrOperand
orr_compiler_parse_parts (OrrCompiler *self, OrrOperand operand, guint start)
{
  for (;;)
    {
      operand.text.end = self->last_end;
      if (orr_compiler_accept (self, "."))
        operand.type = read_field (self, operand);
      else if (orr_token_is (self->token, "["))
        {
          operand.type = orr_compiler_parse_index (self, operand);
          orr_compiler_emit (self, ORR_OP_INDEX, 0, -1);
          fuse_index (self, start);
        }
      else
        return operand;
    }
}
