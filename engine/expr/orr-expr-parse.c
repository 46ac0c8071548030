#include "expr/orr-expr-compiler.h"

#include <glib/gi18n-lib.h>

#define ANY ORR_EXPR_TYPE (ORR_EXPR_ANY)
#define BOOLEAN ORR_EXPR_TYPE (ORR_EXPR_BOOLEAN)
#define REAL ORR_EXPR_TYPE (ORR_EXPR_REAL)

/* From the loosest to the tightest. */
typedef enum
{
  LEVEL_CHOICE,
  LEVEL_OR,
  LEVEL_AND,
  LEVEL_COMPARISON,
  LEVEL_DEFAULT,
  LEVEL_SUM,
  LEVEL_PRODUCT,
  LEVEL_POWER,
} Level;

typedef struct
{
  const char *sign;
  Level level;
  OrrOp op;
} Operator;

static const Operator operators[] = {
  { "?", LEVEL_CHOICE, ORR_OP_UNLESS },
  { "||", LEVEL_OR, ORR_OP_OR },
  { "or", LEVEL_OR, ORR_OP_OR },
  { "&&", LEVEL_AND, ORR_OP_AND },
  { "and", LEVEL_AND, ORR_OP_AND },
  { "==", LEVEL_COMPARISON, ORR_OP_EQUAL },
  { "!=", LEVEL_COMPARISON, ORR_OP_UNEQUAL },
  { "<", LEVEL_COMPARISON, ORR_OP_LESS },
  { "<=", LEVEL_COMPARISON, ORR_OP_AT_MOST },
  { ">", LEVEL_COMPARISON, ORR_OP_GREATER },
  { ">=", LEVEL_COMPARISON, ORR_OP_AT_LEAST },
  { "??", LEVEL_DEFAULT, ORR_OP_IF_DEFINED },
  { "+", LEVEL_SUM, ORR_OP_ADD },
  { "-", LEVEL_SUM, ORR_OP_SUBTRACT },
  { "*", LEVEL_PRODUCT, ORR_OP_MULTIPLY },
  { "/", LEVEL_PRODUCT, ORR_OP_DIVIDE },
  { "%", LEVEL_PRODUCT, ORR_OP_MODULO },
  { "^", LEVEL_POWER, ORR_OP_POWER },
};

static OrrOperand parse_level (OrrCompiler *self, Level level, OrrExprType hint);

static OrrExprType
parse_name (OrrCompiler *self, OrrExprType hint)
{
  const char *start = self->token.text.start;
  const OrrSymbol *symbol = orr_compiler_resolve (self, hint);

  return orr_compiler_load (self, symbol, (OrrSpan){ start, self->last_end });
}

/* After "(": one expression, or the two or three parts of a vector. */
static OrrExprType
parse_brackets (OrrCompiler *self, OrrExprType hint)
{
  OrrOperand first = orr_compiler_parse (self, hint);

  if (!orr_compiler_accept (self, ","))
    {
      orr_compiler_expect (self, ")");
      return first.type;
    }
  orr_compiler_require (self, first, REAL);
  orr_compiler_require (self, orr_compiler_parse (self, ANY), REAL);
  if (orr_compiler_accept (self, ","))
    orr_compiler_require (self, orr_compiler_parse (self, ANY), REAL);
  else
    orr_compiler_push (self, orr_expr_integer (0));
  orr_compiler_expect (self, ")");
  orr_compiler_emit (self, ORR_OP_VECTOR, 0, -2);
  return ORR_EXPR_TYPE (ORR_EXPR_VECTOR);
}

/* After "[". Items may be of different types, as those of a logged tuple are. */
static OrrExprType
parse_array (OrrCompiler *self, OrrExprType hint)
{
  OrrExprType element = ANY;
  guint count = 0;

  if (!orr_token_is (self->token, "]"))
    do
      {
        OrrExprType type = orr_compiler_parse (self, hint).type;

        if (count++ == 0)
          element = type;
        else if (!orr_expr_type_unite (element, type, &element))
          element = ANY;
      }
    while (orr_compiler_accept (self, ","));
  orr_compiler_expect (self, "]");
  orr_compiler_emit (self, ORR_OP_ARRAY, count, 1 - (int) count);
  return orr_expr_type_make_array (element);
}

static void
parse_record_field (OrrCompiler *self, GPtrArray *names)
{
  char *name;

  if (self->token.kind != ORR_TOKEN_NAME)
    {
      orr_compiler_halt (self, _("A record is like {kind: 1, size: 2.5}"));
      return;
    }
  name = orr_token_dup_content (self->token);
  if (g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
    orr_compiler_complain (self, self->token.text, _("The record has a field “%s” already"), name);
  g_ptr_array_add (names, name);
  orr_compiler_mention (self, self->token, NULL, FALSE);
  orr_compiler_emit (self, ORR_OP_CONSTANT, orr_compiler_add_key (self, name), 1);
  orr_compiler_advance (self);
  orr_compiler_expect (self, ":");
  orr_compiler_parse (self, ANY);
}

/* After "{". */
static OrrExprType
parse_record (OrrCompiler *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  if (!orr_token_is (self->token, "}"))
    do
      parse_record_field (self, names);
    while (orr_compiler_accept (self, ","));
  orr_compiler_expect (self, "}");
  orr_compiler_emit (self, ORR_OP_RECORD, names->len, 1 - 2 * (int) names->len);
  return ORR_EXPR_TYPE (ORR_EXPR_RECORD);
}

static OrrExprType
parse_literal (OrrCompiler *self, OrrExprType hint)
{
  g_autofree char *text = self->token.kind == ORR_TOKEN_STRING ? orr_token_dup_content (self->token) : NULL;
  const OrrSymbol *member = text ? orr_compiler_find_quoted (self, text, hint) : NULL;
  OrrExprValue value = member ? member->value : text ? orr_expr_string (orr_span (text)) : self->token.value;

  if (!text && self->token.kind != ORR_TOKEN_LITERAL && !orr_token_is (self->token, "?"))
    orr_compiler_halt (self, _("A value is missing here"));
  orr_compiler_advance (self);
  orr_compiler_push (self, value);
  return member ? member->type : value.kind == ORR_EXPR_UNDEFINED ? ANY : ORR_EXPR_TYPE (value.kind);
}

static OrrExprType
parse_primary (OrrCompiler *self, OrrExprType hint)
{
  if (self->token.kind == ORR_TOKEN_NAME)
    return orr_token_is (orr_token_next (self->token), "(") ? orr_compiler_parse_call (self, hint)
                                                            : parse_name (self, hint);
  if (orr_compiler_accept (self, "("))
    return parse_brackets (self, hint);
  if (orr_compiler_accept (self, "{"))
    return parse_record (self);
  return orr_compiler_accept (self, "[") ? parse_array (self, hint) : parse_literal (self, hint);
}

static OrrOperand
parse_postfix (OrrCompiler *self, OrrExprType hint)
{
  OrrOperand operand = { .text = self->token.text };
  guint start = self->expr->code->len;

  operand.type = parse_primary (self, hint);
  return orr_compiler_parse_parts (self, operand, start);
}

/* The word "not" takes in a whole comparison, as it does when spoken. */
static OrrOperand
parse_prefix (OrrCompiler *self, OrrExprType hint)
{
  OrrToken sign = self->token;
  gboolean negates = orr_token_is (sign, "-");
  OrrOperand operand;

  if (!negates && !orr_token_is (sign, "!") && !orr_token_is (sign, "not"))
    return parse_postfix (self, hint);
  orr_compiler_advance (self);
  operand = parse_level (self, orr_token_is (sign, "not") ? LEVEL_COMPARISON : LEVEL_POWER, ANY);
  if (!negates || operand.type.kind != ORR_EXPR_VECTOR)
    orr_compiler_require (self, operand, negates ? REAL : BOOLEAN);
  orr_compiler_emit (self, negates ? ORR_OP_NEGATE : ORR_OP_NOT, 0, 0);
  return (OrrOperand){ negates ? operand.type : BOOLEAN, { sign.text.start, self->last_end } };
}

static OrrExprType
parse_choice (OrrCompiler *self, OrrOperand condition, OrrExprType hint)
{
  guint to_second, to_end;
  OrrExprType type;

  orr_compiler_require (self, condition, BOOLEAN);
  to_second = orr_compiler_emit (self, ORR_OP_UNLESS, 0, -1);
  type = orr_compiler_parse (self, hint).type;
  orr_compiler_expect (self, ":");
  to_end = orr_compiler_emit (self, ORR_OP_JUMP, 0, -1);
  orr_compiler_land (self, to_second);
  type = orr_compiler_unite (self, type, orr_compiler_parse (self, type.kind == ORR_EXPR_ANY ? hint : type));
  orr_compiler_land (self, to_end);
  return type;
}

static OrrExprType
parse_default (OrrCompiler *self, OrrOperand first, OrrExprType hint)
{
  guint to_end = orr_compiler_emit (self, ORR_OP_IF_DEFINED, 0, 0);
  OrrExprType type;

  orr_compiler_emit (self, ORR_OP_POP, 0, -1);
  type = orr_compiler_unite (
      self, first.type, parse_level (self, LEVEL_SUM, first.type.kind == ORR_EXPR_ANY ? hint : first.type));
  orr_compiler_land (self, to_end);
  return type;
}

static OrrExprType
parse_infix (OrrCompiler *self, const Operator *infix, OrrOperand left, OrrExprType hint)
{
  OrrSpan sign = self->token.text;
  gboolean is_lazy = infix->op == ORR_OP_AND || infix->op == ORR_OP_OR;
  guint to_end = 0;
  OrrOperand right;

  orr_compiler_advance (self);
  if (infix->level == LEVEL_CHOICE)
    return parse_choice (self, left, hint);
  if (infix->level == LEVEL_DEFAULT)
    return parse_default (self, left, hint);
  if (is_lazy)
    to_end = orr_compiler_emit (self, infix->op == ORR_OP_AND ? ORR_OP_IF_FALSE : ORR_OP_IF_TRUE, 0, 0);
  right = parse_level (self, MIN (infix->level + 1, LEVEL_POWER), left.type);
  left = orr_compiler_operate (self, infix->op, sign, left, right);
  if (is_lazy)
    orr_compiler_land (self, to_end);
  return left.type;
}

static const Operator *
find_operator (OrrToken token, Level level)
{
  for (guint i = 0; token.kind == ORR_TOKEN_SIGN && i < G_N_ELEMENTS (operators); i++)
    if (operators[i].level >= level && orr_token_is (token, operators[i].sign))
      return &operators[i];
  return NULL;
}

/* An expression whose operators are of @level or tighter. */
static OrrOperand
parse_level (OrrCompiler *self, Level level, OrrExprType hint)
{
  OrrOperand operand = { ANY, self->token.text };
  guint start = self->expr->code->len;

  if (!orr_compiler_descend (self))
    return operand;
  operand = parse_prefix (self, hint);
  for (const Operator *infix; (infix = find_operator (self->token, level));)
    {
      if (infix->level == LEVEL_DEFAULT)
        orr_compiler_forgive (self, start);
      operand.type = parse_infix (self, infix, operand, hint);
      operand.text.end = self->last_end;
    }
  self->depth--;
  return operand;
}

OrrOperand
orr_compiler_parse (OrrCompiler *self, OrrExprType hint)
{
  return parse_level (self, LEVEL_CHOICE, hint);
}
