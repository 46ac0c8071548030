/* Turns compiled expressions into ECMAScript, and statements into executable content. Working from the code
 * leaves names, units and precedence to the one compiler. */

#include "formats/scxml/orr-scxml-terms.h"
#include "model/orr-expressions.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  OrrScxmlSite site;
  OrrScxml *chart;
  const OrrExpr *expr;
  GArray *stack; /* OrrTerm */
} Decoder;

static void decode (Decoder *self, guint start, guint end);

static guint32
get_instruction (const Decoder *self, guint place)
{
  return g_array_index (self->expr->code, guint32, place);
}

static const OrrSymbol *
get_symbol (const Decoder *self, guint use)
{
  return g_array_index (self->expr->uses, OrrExprUse, use).symbol;
}

static const OrrSymbol *
find_variable (const Decoder *self, guint slot)
{
  guint use = 0;

  while (get_symbol (self, use)->kind != ORR_SYMBOL_VARIABLE || get_symbol (self, use)->slot != slot)
    use++;
  return get_symbol (self, use);
}

static OrrTerm
get_constant (const Decoder *self, guint number)
{
  return orr_term_from_constant (self->chart, &g_array_index (self->expr->constants, OrrExprValue, number));
}

static void
push (Decoder *self, OrrTerm term)
{
  g_array_append_val (self->stack, term);
}

static OrrTerm *
peek (const Decoder *self, guint count)
{
  return &g_array_index (self->stack, OrrTerm, self->stack->len - count);
}

/* Puts @term in the place of the last @count. */
static void
replace (Decoder *self, guint count, OrrTerm term)
{
  g_array_set_size (self->stack, self->stack->len - count);
  push (self, term);
}

static OrrTerm
pop (Decoder *self)
{
  OrrTerm term = *peek (self, 1);

  g_array_set_size (self->stack, self->stack->len - 1);
  return term;
}

/* A definition or a controller is passed by its name. */
static OrrTerm
call (const Decoder *self, const OrrFunction *function, OrrTerm *arguments, guint count)
{
  if (orr_function_takes_handle (function))
    arguments[0].text =
        orr_scxml_quote (self->chart, get_symbol (self, (guint) arguments[0].constant->integer)->name);
  return orr_term_call (self->site, function, arguments, count);
}

static OrrTerm
make_record (OrrScxml *chart, const OrrTerm *pairs, gsize n_fields)
{
  g_autoptr (GString) out = g_string_new (NULL);

  for (gsize i = 0; i < n_fields; i++)
    g_string_append_printf (out, "%s%s: %s", i > 0 ? ", " : "", pairs[2 * i].text, pairs[2 * i + 1].text);
  return orr_term_make (orr_scxml_print (chart, "({%s})", out->str), ORR_EXPR_RECORD);
}

/* The operations that make one value of several. */
static void
gather (Decoder *self, OrrOp op, guint operand)
{
  guint count = op == ORR_OP_CALL     ? operand >> 8
                : op == ORR_OP_ARRAY  ? operand
                : op == ORR_OP_RECORD ? 2 * operand
                                      : 3;
  OrrTerm *terms = peek (self, count);

  if (op == ORR_OP_CALL)
    replace (self, count, call (self, &orr_functions[operand & 0xff], terms, count));
  else if (op == ORR_OP_RECORD)
    replace (self, count, make_record (self->chart, terms, operand));
  else
    replace (self, count,
             orr_term_make (orr_scxml_print (self->chart, op == ORR_OP_ARRAY ? "[%s]" : "orr.vector([%s])",
                                             orr_term_join (self->chart, terms, count)),
                            op == ORR_OP_ARRAY ? ORR_EXPR_ARRAY : ORR_EXPR_VECTOR));
}

static OrrTerm
fetch (const Decoder *self, const OrrTerm *path, guint n_keys)
{
  OrrTerm part = path[0];

  for (guint i = 1; i <= n_keys; i++)
    part = orr_term_get_part (self->site, part, path[i]);
  return part;
}

static OrrTerm
make_either (const char *text, OrrBinds binds, OrrTerm first, OrrTerm second)
{
  OrrTerm result = { text, .binds = binds };

  if (!orr_expr_type_unite (first.type, second.type, &result.type))
    result.type = ORR_EXPR_TYPE (ORR_EXPR_ANY);
  return result;
}

/* Whether the code from @start to @end is statements. Those end by setting or dropping a value. */
static gboolean
holds_statements (const Decoder *self, guint start, guint end)
{
  OrrOp last = orr_instruction_get_op (get_instruction (self, end - 1));

  if (start >= end)
    return TRUE;
  return last >= ORR_OP_STORE && last <= ORR_OP_POP;
}

/* The branches of an "if" or a "?:", of which the first runs from @start to @middle. Returns their end. */
static guint
branch (Decoder *self, guint start, guint middle, guint end)
{
  OrrScxml *chart = self->chart;
  OrrTerm test = pop (self), first, second;
  gboolean has_else =
      middle > start && orr_instruction_get_op (get_instruction (self, middle - 1)) == ORR_OP_JUMP;

  end = has_else ? MIN (end, get_instruction (self, middle - 1) >> 8) : middle;
  if (holds_statements (self, start, middle - has_else))
    {
      orr_scxml_open (chart, "if", "cond", test.text, NULL);
      decode (self, start, middle - has_else);
      if (middle < end)
        orr_scxml_add_leaf (chart, "else", NULL);
      decode (self, middle, end);
      orr_scxml_close (chart, "if");
      return end;
    }
  decode (self, start, middle - 1);
  decode (self, middle, end);
  second = pop (self);
  first = pop (self);
  push (self,
        make_either (orr_scxml_print (chart, "%s ? %s : %s", orr_term_enclose (chart, test, ORR_BINDS_OR),
                                      first.text, second.text),
                     ORR_BINDS_CHOICE, first, second));
  return end;
}

static void
fall_back (Decoder *self, guint start, guint end)
{
  OrrTerm *terms;

  decode (self, start, end);
  terms = peek (self, 2);
  replace (
      self, 2,
      make_either (orr_scxml_print (self->chart, "orr.otherwise(%s)", orr_term_join (self->chart, terms, 2)),
                   ORR_BINDS_WHOLE, terms[0], terms[1]));
}

/* Ends a statement. A term without text was set within a model. */
static void
settle (Decoder *self, OrrOp op, guint use)
{
  OrrTerm term = pop (self);

  if (term.text && (op == ORR_OP_STORE || op == ORR_OP_WRITE))
    orr_term_write (self->site, get_symbol (self, use), term);
  else if (term.text)
    orr_scxml_add_script (self->chart, term.text);
}

static void
read_item (Decoder *self, guint operand)
{
  OrrTerm index =
      orr_term_make (orr_scxml_print (self->chart, "%u", operand >> ORR_EXPR_USE_BITS), ORR_EXPR_INTEGER);

  push (self, orr_term_get_part (
                  self->site,
                  orr_term_read (self->site, get_symbol (self, operand % (1 << ORR_EXPR_USE_BITS))), index));
}

/* The instructions that do not jump. */
static void
step (Decoder *self, guint32 instruction)
{
  OrrOp op = orr_instruction_get_op (instruction);
  guint operand = instruction >> 8;
  OrrScxmlSite site = self->site;

  switch (op)
    {
    case ORR_OP_CONSTANT:
      push (self, get_constant (self, operand));
      break;
    case ORR_OP_LOAD:
    case ORR_OP_READ:
      push (self, orr_term_read (site, op == ORR_OP_LOAD ? find_variable (self, operand)
                                                         : get_symbol (self, operand)));
      break;
    case ORR_OP_READ_ITEM:
      read_item (self, operand);
      break;
    case ORR_OP_READ_AT:
      replace (self, 1,
               orr_term_get_part (site, orr_term_read (site, get_symbol (self, operand)), *peek (self, 1)));
      break;
    case ORR_OP_STORE:
    case ORR_OP_WRITE:
    case ORR_OP_REFUSE:
    case ORR_OP_POP:
      settle (self, op, operand);
      break;
    case ORR_OP_NOT:
    case ORR_OP_NEGATE:
      replace (self, 1, orr_term_negate (self->chart, op, *peek (self, 1)));
      break;
    case ORR_OP_FIELD:
      replace (self, 1, orr_term_get_part (site, *peek (self, 1), get_constant (self, operand)));
      break;
    case ORR_OP_FIELD_AT:
      replace (
          self, 2,
          fetch (self, (OrrTerm[]){ *peek (self, 2), get_constant (self, operand), *peek (self, 1) }, 2));
      break;
    case ORR_OP_INDEX:
      replace (self, 2, fetch (self, peek (self, 2), 1));
      break;
    case ORR_OP_FETCH:
      push (self, fetch (self, peek (self, operand + 1), operand));
      break;
    case ORR_OP_UPDATE:
      replace (self, operand + 2,
               orr_term_update (site, *peek (self, operand + 2), peek (self, operand + 1), operand,
                                *peek (self, 1)));
      break;
    case ORR_OP_RECORD:
    case ORR_OP_VECTOR:
    case ORR_OP_ARRAY:
    case ORR_OP_CALL:
      gather (self, op, operand);
      break;
    default:
      if (op >= ORR_OP_AND)
        replace (self, 2, orr_term_operate (self->chart, instruction, *peek (self, 2), *peek (self, 1)));
    }
}

/* && and || skip their second operand in ECMAScript too, so their jumps are passed over. */
static void
decode (Decoder *self, guint start, guint end)
{
  while (start < end)
    {
      guint32 instruction = get_instruction (self, start++);
      guint target = MIN (instruction >> 8, end);

      if (orr_instruction_get_op (instruction) == ORR_OP_UNLESS)
        start = branch (self, start, target, end);
      else if (orr_instruction_get_op (instruction) == ORR_OP_IF_DEFINED)
        {
          fall_back (self, start + 1, target);
          start = target;
        }
      else
        step (self, instruction);
    }
}

/* Its text is NULL if @expr is. */
static OrrTerm
translate (OrrScxmlSite site, const OrrExpr *expr)
{
  g_autoptr (GArray) stack = g_array_sized_new (FALSE, FALSE, sizeof (OrrTerm), 1);
  Decoder decoder = { site, site.chart, expr, stack };

  if (expr && expr->fault)
    orr_losses_add (site.chart->losses, _("Faulty expressions are kept only as text"), site.model->path);
  else if (expr)
    decode (&decoder, 0, expr->code->len);
  return stack->len > 0 ? pop (&decoder) : orr_term_make (expr ? "undefined" : NULL, ORR_EXPR_ANY);
}

static OrrTerm
translate_property (OrrScxmlSite site, const OrrNode *node, const char *property)
{
  g_autoptr (OrrExpr) expr =
      orr_expressions_compile_property (orr_scxml_get_scope (site.chart, node, property), node, property);

  return translate (site, expr);
}

const char *
orr_scxml_translate (OrrScxmlSite site, const OrrNode *node, const char *property)
{
  return translate_property (site, node, property).text;
}

const char *
orr_scxml_translate_test (OrrScxmlSite site, const OrrNode *node, const char *property)
{
  return orr_term_enclose (site.chart, translate_property (site, node, property), ORR_BINDS_AND);
}

void
orr_scxml_add_statements (OrrScxmlSite site, const OrrNode *node, const char *property, const char *source)
{
  g_autoptr (OrrExpr) expr =
      orr_expr_compile (source, ORR_SYNTAX_STATEMENTS, orr_scxml_get_scope (site.chart, node, property),
                        ORR_EXPR_TYPE (ORR_EXPR_ANY));

  translate (site, expr);
}
