#include "cells/orr-rule-parser.h"

#include <glib/gi18n-lib.h>

#define MAX_ARGUMENTS 4

typedef struct
{
  const OrrRuleWord *word;
  const OrrRuleFunction *function;
  guint32 arguments[MAX_ARGUMENTS];
  OrrSpan port; /* that it names */
  guint slot;   /* that it counts in */
} Call;

static void
refuse_arguments (OrrRuleParser *self, const Call *call)
{
  orr_rule_parser_report (self, ORR_SEVERITY_ERROR, call->word,
                          _("this is written %s(%s)"), call->function->name, call->function->arguments);
}

static void
read_argument (OrrRuleParser *self, Call *call, guint index)
{
  OrrRuleFunctionKind kind = call->function->kind;

  if (index == 0 && (kind == ORR_RULE_SEND || kind == ORR_RULE_PORT_VALUE))
    {
      if (orr_rule_parser_peek (self, 0)->token.kind != ORR_RULE_TOKEN_WORD)
        orr_rule_parser_miss (self, _("the name of a port"));
      call->port = orr_rule_parser_take (self)->token.text;
    }
  else if (index == 0 && kind == ORR_RULE_IF)
    call->arguments[index] = orr_rule_parser_read_condition (self);
  else
    call->arguments[index] = orr_rule_parser_read_expression (self);
}

/* The lexer takes the brackets of "max(1,2)" for a neighbour. */
static void
read_whole_numbers (OrrRuleParser *self, Call *call)
{
  OrrSpan text = orr_rule_parser_take (self)->token.text;
  OrrRuleFunctionKind kind = call->function->kind;
  OrrCoords numbers;
  guint count = orr_coords_take (&text, &numbers);

  if (count != orr_rule_function_count_arguments (call->function) || kind == ORR_RULE_IF ||
      kind == ORR_RULE_SEND || kind == ORR_RULE_PORT_VALUE)
    refuse_arguments (self, call);
  for (guint i = 0; i < MIN (count, MAX_ARGUMENTS); i++)
    call->arguments[i] =
        orr_formulas_constant (&self->formulas, orr_cell_plan_round (self->book->plan, numbers.at[i]));
}

static void
read_arguments (OrrRuleParser *self, Call *call)
{
  guint count = orr_rule_function_count_arguments (call->function);

  if (!orr_rule_parser_accept (self, "("))
    refuse_arguments (self, call);
  for (guint i = 0; i < count; i++)
    {
      if (orr_rule_word_is (orr_rule_parser_peek (self, 0), ")"))
        refuse_arguments (self, call);
      if (i > 0)
        orr_rule_parser_expect (self, ",");
      read_argument (self, call, i);
    }
  if (orr_rule_parser_accept (self, ","))
    {
      if (call->function->kind != ORR_RULE_COUNT ||
          orr_rule_parser_peek (self, 0)->token.kind != ORR_RULE_TOKEN_PORT)
        refuse_arguments (self, call);
      call->slot = orr_rule_parser_read_slot (self);
    }
  orr_rule_parser_expect (self, ")");
}

static guint32
make_if (OrrFormulas *formulas, const Call *call)
{
  const guint32 *arguments = call->arguments;
  guint32 unless_true = arguments[2];

  if (orr_rule_function_count_arguments (call->function) > 3)
    unless_true =
        orr_formulas_choose (formulas, orr_formulas_not (formulas, arguments[0]), arguments[2], arguments[3]);
  return orr_formulas_choose (formulas, arguments[0], arguments[1], unless_true);
}

static guint32
make_call (OrrFormulas *formulas, const Call *call)
{
  const OrrRuleFunction *function = call->function;
  guint32 a = call->arguments[0], b = call->arguments[1];

  switch (function->kind)
    {
    case ORR_RULE_CONSTANT:
      return orr_formulas_constant (formulas, function->value);
    case ORR_RULE_TRUTH:
      return orr_formulas_truth (formulas, function->value);
    case ORR_RULE_TEST:
      a = orr_formulas_call (formulas, function, a, b);
      return orr_formulas_equal (formulas, a, orr_formulas_constant (formulas, 1));
    case ORR_RULE_MIN:
      return orr_formulas_combine (formulas, ORR_FORMULA_MIN, a, b);
    case ORR_RULE_MAX:
      return orr_formulas_combine (formulas, ORR_FORMULA_MAX, a, b);
    case ORR_RULE_IS_UNDEFINED:
      return orr_formulas_equal (formulas, a, ORR_FORMULA_NAN);
    case ORR_RULE_IF:
      return make_if (formulas, call);
    case ORR_RULE_COUNT:
      return orr_formulas_count (
          formulas, function->arguments ? a : orr_formulas_constant (formulas, function->value), call->slot);
    case ORR_RULE_POSITION:
      return orr_formulas_position (formulas, a);
    case ORR_RULE_TIME:
      return orr_formulas_time (formulas);
    case ORR_RULE_PORT_VALUE:
      return orr_formulas_input (formulas, orr_span_is_caseless (call->port, "thisPort")
                                               ? ORR_NONE
                                               : orr_rulebook_intern (formulas->book->inputs, call->port));
    case ORR_RULE_SEND:
      return orr_formulas_send (formulas, orr_rulebook_intern (formulas->book->sends, call->port), b);
    default:
      return orr_formulas_call (formulas, function, a, b);
    }
}

guint32
orr_rule_parser_read_call (OrrRuleParser *self)
{
  Call call = { orr_rule_parser_take (self) };
  const OrrRuleWord *next = orr_rule_parser_peek (self, 0);
  gboolean has_numbers = next->token.kind == ORR_RULE_TOKEN_NEIGHBOR;

  call.function = orr_rule_function_find (call.word->token.text, has_numbers || orr_rule_word_is (next, "("));
  if (!call.function)
    {
      orr_rule_parser_report (self, ORR_SEVERITY_ERROR, call.word,
                              _("there is no function or constant “%.*s”"),
                                 ORR_RULE_QUOTE (call.word->token.text));
      return ORR_FORMULA_NAN;
    }
  if (call.function->arguments && has_numbers)
    read_whole_numbers (self, &call);
  else if (call.function->arguments)
    read_arguments (self, &call);
  else if (orr_rule_word_is (next, "(") && orr_rule_word_is (orr_rule_parser_peek (self, 1), ")"))
    self->next += 2;
  return self->has_failed ? ORR_FORMULA_NAN : make_call (&self->formulas, &call);
}
