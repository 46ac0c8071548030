#include "expr/orr-expr-compiler.h"
#include "expr/orr-expr-functions.h"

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
unite (OrrCompiler *self, OrrExprType type, OrrOperand next)
{
  OrrExprType united;

  if (!orr_expr_type_unite (type, next.type, &united))
    orr_compiler_require (self, next, type);
  return united;
}

static void
refuse_argument (OrrCompiler *self, const OrrFunction *function, OrrOperand argument)
{
  g_autofree char *found = orr_expr_type_describe (argument.type);

  orr_compiler_complain (self, argument.text,
                         _("%s(%s) cannot take %s here"), function->name, function->parameters, found);
}

/* Returns the type that the function gives, in the light of one more argument. */
static OrrExprType
parse_argument (OrrCompiler *self, const OrrFunction *function, guint index, OrrExprType result,
                OrrExprType hint)
{
  char letter = function ? orr_function_get_parameter (function, index) : 0;
  OrrOperand argument =
      orr_compiler_parse (self, letter && letter != 'm' ? orr_letter_get_type (letter) : hint);

  if (!letter)
    return result;
  if (!orr_letter_accepts (letter, argument.type))
    refuse_argument (self, function, argument);
  if (letter != *function->signature || !strchr ("nm", letter))
    return result;
  result = index == 0 ? argument.type : unite (self, result, argument);
  return letter == 'm' && result.kind == ORR_EXPR_INTEGER ? REAL : result;
}

static OrrExprType
parse_call (OrrCompiler *self, OrrExprType hint)
{
  OrrToken token = self->token;
  g_autofree char *name = orr_token_dup_content (token);
  const OrrFunction *function = orr_function_find (name);
  OrrExprType result = function ? orr_letter_get_type (*function->signature) : ANY;
  guint count = 0;

  if (!function)
    orr_compiler_miss (self, token, NULL, TRUE);
  orr_compiler_advance (self);
  orr_compiler_expect (self, "(");
  if (!orr_token_is (self->token, ")"))
    do
      result = parse_argument (self, function, count++, result, hint);
    while (orr_compiler_accept (self, ","));
  orr_compiler_expect (self, ")");
  if (function &&
      (count < orr_function_count_required (function) || !orr_function_get_parameter (function, count - 1)))
    orr_compiler_complain (self, (OrrSpan){ token.text.start, self->last_end },
                           _("Write %s(%s)"), name, function->parameters);
  orr_compiler_emit (self, ORR_OP_CALL, count << 8 | (function ? (guint) (function - orr_functions) : 0),
                     1 - (int) count);
  return result;
}

static OrrExprType
parse_name (OrrCompiler *self, OrrExprType hint)
{
  const OrrSymbol *symbol = orr_compiler_resolve (self, hint);

  if (!symbol || symbol->kind == ORR_SYMBOL_CONSTANT)
    orr_compiler_push (self, symbol ? symbol->value : ORR_EXPR_NOTHING);
  else if (symbol->kind == ORR_SYMBOL_VARIABLE)
    orr_compiler_emit (self, ORR_OP_LOAD, symbol->slot, 1);
  else
    orr_compiler_emit (self, ORR_OP_READ, self->expr->uses->len - 1, 1);
  return symbol ? symbol->type : ANY;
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
  return (OrrExprType){ ORR_EXPR_ARRAY, element.kind,
                        element.kind == ORR_EXPR_ENUM ? element.enumeration : NULL };
}

static OrrExprType
parse_literal (OrrCompiler *self)
{
  g_autofree char *text = self->token.kind == ORR_TOKEN_STRING ? orr_token_dup_content (self->token) : NULL;
  OrrExprValue value = text ? orr_expr_string (orr_span (text)) : self->token.value;

  if (!text && self->token.kind != ORR_TOKEN_LITERAL && !orr_token_is (self->token, "?"))
    orr_compiler_halt (self, _("A value is missing here"));
  orr_compiler_advance (self);
  orr_compiler_push (self, value);
  return value.kind == ORR_EXPR_UNDEFINED ? ANY : ORR_EXPR_TYPE (value.kind);
}

static OrrExprType
parse_primary (OrrCompiler *self, OrrExprType hint)
{
  if (self->token.kind == ORR_TOKEN_NAME)
    return orr_token_is (orr_token_next (self->token), "(") ? parse_call (self, hint)
                                                            : parse_name (self, hint);
  if (orr_compiler_accept (self, "("))
    return parse_brackets (self, hint);
  return orr_compiler_accept (self, "[") ? parse_array (self, hint) : parse_literal (self);
}

int
orr_token_get_axis (OrrToken token)
{
  return token.kind == ORR_TOKEN_NAME && orr_span_length (token.text) == 1 &&
                 strchr ("xyz", *token.text.start)
             ? *token.text.start - 'x'
             : -1;
}

/* After ".": a part of a vector, or a field of some text. */
static OrrExprType
parse_field (OrrCompiler *self, OrrOperand whole)
{
  OrrToken token = self->token;
  g_autofree char *name = token.kind == ORR_TOKEN_NAME ? orr_token_dup_content (token) : NULL;
  g_autofree char *found = orr_expr_type_describe (whole.type);
  gboolean is_vector = whole.type.kind == ORR_EXPR_VECTOR;

  if (!name)
    {
      orr_compiler_halt (self, _("A name must follow the dot"));
      return ANY;
    }
  if (is_vector ? orr_token_get_axis (token) < 0 : !orr_letter_accepts ('q', whole.type))
    orr_compiler_complain (self, token.text, _("There is no “%s” in %s"), name, found);
  orr_compiler_advance (self);
  orr_compiler_emit (self, ORR_OP_FIELD, orr_compiler_add_constant (self, orr_expr_string (orr_span (name))),
                     0);
  return is_vector ? REAL : ANY;
}

/* If the code from @start on is an input and a constant index, makes one instruction of it. */
static void
fuse_index (OrrCompiler *self, guint start)
{
  guint32 *code =
      self->expr->code->len == start + 3 ? &g_array_index (self->expr->code, guint32, start) : NULL;
  OrrExprValue index;

  if (!code || (code[0] & 0xff) != ORR_OP_READ || (code[1] & 0xff) != ORR_OP_CONSTANT)
    return;
  index = g_array_index (self->expr->constants, OrrExprValue, code[1] >> 8);
  if (index.kind != ORR_EXPR_INTEGER || index.integer < 0 || index.integer >= ORR_EXPR_MAX_ITEMS)
    return;
  code[0] = ((guint32) index.integer << ORR_EXPR_USE_BITS | code[0] >> 8) << 8 | ORR_OP_READ_ITEM;
  g_array_set_size (self->expr->code, start + 1);
}

static OrrOperand
parse_postfix (OrrCompiler *self, OrrExprType hint)
{
  OrrOperand operand = { .text = self->token.text };
  guint start = self->expr->code->len;

  for (operand.type = parse_primary (self, hint);;)
    {
      OrrSpan sign = self->token.text;

      operand.text.end = self->last_end;
      if (orr_compiler_accept (self, "."))
        operand.type = parse_field (self, operand);
      else if (orr_compiler_accept (self, "["))
        {
          operand = orr_compiler_operate (self, ORR_OP_INDEX, sign, operand, orr_compiler_parse (self, ANY));
          orr_compiler_expect (self, "]");
          fuse_index (self, start);
        }
      else
        return operand;
    }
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
  type = unite (self, type, orr_compiler_parse (self, type.kind == ORR_EXPR_ANY ? hint : type));
  orr_compiler_land (self, to_end);
  return type;
}

static OrrExprType
parse_default (OrrCompiler *self, OrrOperand first, OrrExprType hint)
{
  guint to_end = orr_compiler_emit (self, ORR_OP_IF_DEFINED, 0, 0);
  OrrExprType type;

  orr_compiler_emit (self, ORR_OP_POP, 0, -1);
  type = unite (self, first.type,
                parse_level (self, LEVEL_SUM, first.type.kind == ORR_EXPR_ANY ? hint : first.type));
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

  if (!orr_compiler_descend (self))
    return operand;
  operand = parse_prefix (self, hint);
  for (const Operator *infix; (infix = find_operator (self->token, level));)
    {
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
