/* Operators and functions: ECMAScript's own where the types allow, and otherwise those of our library. */

#include "formats/scxml/orr-scxml-terms.h"

#include <glib/gi18n-lib.h>

/* What ECMAScript has for plain operands, and our function for the rest. */
static const struct
{
  const char *sign;
  OrrBinds binds;
  const char *function;
} operators[] = {
  [ORR_OP_AND] = { "&&", ORR_BINDS_AND },
  [ORR_OP_OR] = { "||", ORR_BINDS_OR },
  [ORR_OP_EQUAL] = { "===", ORR_BINDS_COMPARISON, "orr.equal" },
  [ORR_OP_UNEQUAL] = { "!==", ORR_BINDS_COMPARISON, "!orr.equal" },
  [ORR_OP_LESS] = { "<", ORR_BINDS_COMPARISON },
  [ORR_OP_AT_MOST] = { "<=", ORR_BINDS_COMPARISON },
  [ORR_OP_GREATER] = { ">", ORR_BINDS_COMPARISON },
  [ORR_OP_AT_LEAST] = { ">=", ORR_BINDS_COMPARISON },
  [ORR_OP_ADD] = { "+", ORR_BINDS_SUM, "orr.add" },
  [ORR_OP_SUBTRACT] = { "-", ORR_BINDS_SUM, "orr.subtract" },
  [ORR_OP_MULTIPLY] = { "*", ORR_BINDS_PRODUCT, "orr.multiply" },
  [ORR_OP_DIVIDE] = { "/", ORR_BINDS_PRODUCT, "orr.divide" },
  [ORR_OP_MODULO] = { .function = "orr.modulo" },
  [ORR_OP_POWER] = { .function = "Math.pow" },
};

static gboolean
is_number (OrrTerm term)
{
  return term.type.kind == ORR_EXPR_INTEGER || term.type.kind == ORR_EXPR_REAL;
}

static gboolean
are_plain (OrrTerm left, OrrTerm right)
{
  OrrExprKind kind = left.type.kind;

  return (is_number (left) && is_number (right)) ||
         (kind == right.type.kind &&
          (kind == ORR_EXPR_BOOLEAN || kind == ORR_EXPR_ENUM || kind == ORR_EXPR_STRING));
}

OrrTerm
orr_term_operate (OrrScxml *chart, guint32 instruction, OrrTerm left, OrrTerm right)
{
  OrrOp op = orr_instruction_get_op (instruction);
  OrrBinds binds = operators[op].binds;
  gboolean may_be_undefined = op == ORR_OP_DIVIDE && (instruction & ORR_OP_FORGIVEN);
  OrrTerm result = { .binds = binds };

  orr_op_check (op, left.type, right.type, &result.type);
  if (op <= ORR_OP_OR || left.type.kind == ORR_EXPR_ENUM || right.type.kind == ORR_EXPR_ENUM)
    {
      OrrExprType type = op <= ORR_OP_OR                   ? result.type
                         : left.type.kind == ORR_EXPR_ENUM ? left.type
                                                           : right.type;

      left = orr_term_convert (chart, left, type);
      right = orr_term_convert (chart, right, type);
    }
  if (operators[op].sign && (!operators[op].function || (are_plain (left, right) && !may_be_undefined)))
    result.text = orr_scxml_print (chart, "%s %s %s",
                                   orr_term_enclose (chart, left, binds + (binds == ORR_BINDS_COMPARISON)),
                                   operators[op].sign, orr_term_enclose (chart, right, binds + 1));
  else
    result = (OrrTerm){ orr_scxml_print (chart, "%s(%s, %s)", operators[op].function, left.text, right.text),
                        result.type, ORR_BINDS_PREFIX };
  return result;
}

OrrTerm
orr_term_negate (OrrScxml *chart, OrrOp op, OrrTerm term)
{
  const char *operand = orr_term_enclose (chart, term, ORR_BINDS_WHOLE);

  if (op == ORR_OP_NOT)
    return (OrrTerm){ orr_scxml_print (chart, "!%s", operand), ORR_EXPR_TYPE (ORR_EXPR_BOOLEAN),
                      ORR_BINDS_PREFIX };
  return (OrrTerm){ orr_scxml_print (
                        chart, is_number (term) && *operand != '-' ? "-%s" : "orr.multiply(%s, -1)", operand),
                    term.type, ORR_BINDS_PREFIX };
}

static OrrExprType
get_result_type (const OrrFunction *function, const OrrTerm *arguments, guint count)
{
  OrrExprType type = orr_letter_get_type (*function->signature);

  for (guint i = 0; *function->signature == 'n' && i < count; i++)
    if (i == 0 || arguments[i].type.kind != ORR_EXPR_INTEGER)
      type.kind = arguments[i].type.kind == ORR_EXPR_INTEGER ? ORR_EXPR_INTEGER : ORR_EXPR_REAL;
  return *function->signature == 't' ? orr_expr_type_get_item (arguments[0].type) : type;
}

OrrTerm
orr_term_call (OrrScxmlSite site, const OrrFunction *function, const OrrTerm *arguments, guint count)
{
  static const char *const maths[] = { "abs",  "sign", "floor", "ceil",  "min",  "max",
                                       "sqrt", "exp",  "log10", "sin",   "cos",  "tan",
                                       "asin", "acos", "atan",  "atan2", "tanh", NULL };
  OrrScxml *chart = site.chart;
  const char *name = function->name, *list;
  OrrTerm result;

  if (orr_function_get_traits (function) & ORR_EXPR_DRAWS)
    orr_losses_add (chart->losses,
                    _("Random numbers have no seed, and a guard draws anew each time it is tried"),
                       site.model->path);
  list = orr_term_join (chart, arguments, count);
  if (g_strv_contains (maths, name) || orr_scxml_library_has (name))
    result = orr_term_make (
        orr_scxml_print (chart, "%s.%s(%s)", g_strv_contains (maths, name) ? "Math" : "orr", name, list),
        ORR_EXPR_ANY);
  else
    result = orr_term_ask_host (site, name,
                                orr_scxml_print (chart, "orr.model(%s)%s%s",
                                                 orr_scxml_quote (chart, site.model->path),
                                                 count > 0 ? ", " : "", list),
                                orr_scxml_print (chart, "%s()", name));
  result.type = get_result_type (function, arguments, count);
  return result;
}
