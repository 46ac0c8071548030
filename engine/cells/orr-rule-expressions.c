#include "cells/orr-rule-parser.h"

#include <glib/gi18n-lib.h>

#define MAX_NESTING 200

static gboolean
descend (OrrRuleParser *self)
{
  if (++self->depth > MAX_NESTING)
    orr_rule_parser_report (self, ORR_SEVERITY_ERROR, orr_rule_parser_peek (self, 0),
                            _("this is nested more than %d deep"), MAX_NESTING);
  return !self->has_failed;
}

guint
orr_rule_parser_read_slot (OrrRuleParser *self)
{
  const OrrRuleWord *word = orr_rule_parser_take (self);
  gboolean is_variable = word->token.kind == ORR_RULE_TOKEN_VARIABLE;
  guint32 slot = orr_cell_plan_find_slot (self->book->plan, word->token.name, is_variable);

  if (slot != ORR_NONE)
    return slot;
  orr_rule_parser_report_lack (self, word,
                               g_strdup_printf (is_variable ? _("the cells have no variable “%.*s”")
                                                            : _("the cells have no neighbour port “%.*s”"),
                                                                 ORR_RULE_QUOTE (word->token.name)));
  return 0;
}

static guint32
read_number (OrrRuleParser *self, double sign)
{
  const OrrRuleWord *word = orr_rule_parser_take (self);
  double number = 0;

  if (!orr_number_parse (word->token.text, &number))
    orr_rule_parser_report (self, ORR_SEVERITY_ERROR, word, "%s", _("this number is too large"));
  return orr_formulas_constant (&self->formulas, orr_cell_plan_round (self->book->plan, sign * number));
}

static guint32
find_neighbor (const OrrCellPlan *plan, const OrrCoords *offset)
{
  for (guint32 i = 0; i < plan->neighbors->len; i++)
    if (orr_coords_equal (&g_array_index (plan->neighbors, OrrCoords, i), offset))
      return i;
  return ORR_NONE;
}

/* CD++ objects to a neighbour that is not declared only when a cell gets as far as that rule. */
static guint32
read_neighbor (OrrRuleParser *self, const OrrRuleWord *word, OrrSpan written)
{
  const OrrCellPlan *plan = self->book->plan;
  OrrSpan text = written;
  OrrCoords offset;
  guint n_dims = orr_coords_take (&text, &offset), slot = 0;
  guint32 neighbor = find_neighbor (plan, &offset);

  if (n_dims != plan->grid.n_dims)
    orr_rule_parser_report_lack (
        self, word,
        g_strdup_printf (ngettext ("a neighbour in this space has %u coordinate",
                                   "a neighbour in this space has %u coordinates", plan->grid.n_dims),
                         plan->grid.n_dims));
  if (orr_rule_parser_peek (self, 0)->token.kind == ORR_RULE_TOKEN_PORT)
    slot = orr_rule_parser_read_slot (self);
  if (n_dims != plan->grid.n_dims)
    return ORR_FORMULA_NAN;
  if (neighbor != ORR_NONE || orr_coords_equal (&offset, &(OrrCoords){ 0 }))
    return orr_formulas_read (&self->formulas, slot, neighbor);
  orr_rule_parser_report (self, ORR_SEVERITY_WARNING, word,
                          _("%.*s is not one of the neighbours, so it is always ?"),
                             ORR_RULE_QUOTE (written));
  return ORR_FORMULA_NAN;
}

/* The text of a neighbour that a macro or a comment has cut into several words, which are then taken. Or
 * NULL. */
static char *
take_cut_neighbor (OrrRuleParser *self)
{
  g_autoptr (GString) text = NULL;
  OrrCoords offset;
  guint count = 0;

  if (!orr_rule_word_is (orr_rule_parser_peek (self, 0), "("))
    return NULL;
  for (text = g_string_new (NULL); !g_str_has_suffix (text->str, ")") && count <= 3 * ORR_MAX_DIMS;)
    {
      OrrSpan word = orr_rule_parser_peek (self, count++)->token.text;

      g_string_append_len (text, word.start, (gssize) orr_span_length (word));
    }
  if (orr_coords_take (&(OrrSpan){ text->str, text->str + text->len }, &offset) < 2)
    return NULL;
  self->next += count;
  return g_strdup (text->str);
}

static guint32
read_variable (OrrRuleParser *self)
{
  guint slot = orr_rule_parser_read_slot (self);

  return self->assigned[slot] != ORR_NONE ? self->assigned[slot]
                                          : orr_formulas_read (&self->formulas, slot, ORR_NONE);
}

static guint32
read_tuple (OrrRuleParser *self)
{
  guint32 items[ORR_MAX_TUPLE];
  guint count = 0;

  do
    items[count++] = orr_rule_parser_read_expression (self);
  while (count < ORR_MAX_TUPLE && orr_rule_parser_accept (self, ","));
  if (orr_rule_word_is (orr_rule_parser_peek (self, 0), ","))
    orr_rule_parser_report (self, ORR_SEVERITY_ERROR, orr_rule_parser_peek (self, 0),
                            _("a tuple can have at most %d items"), ORR_MAX_TUPLE);
  orr_rule_parser_expect (self, "]");
  return orr_formulas_tuple (&self->formulas, items, count);
}

static guint32
read_signed (OrrRuleParser *self, double sign)
{
  guint32 value;

  if (orr_rule_parser_peek (self, 0)->token.kind == ORR_RULE_TOKEN_NUMBER)
    return read_number (self, sign);
  value = orr_rule_parser_read_operand (self);
  return sign > 0 ? value
                  : orr_formulas_combine (&self->formulas, ORR_FORMULA_SUBTRACT, ORR_FORMULA_ZERO, value);
}

static guint32
read_after_sign (OrrRuleParser *self)
{
  guint32 value = ORR_FORMULA_NAN;

  if (orr_rule_parser_accept (self, "("))
    {
      value = orr_rule_parser_read_expression (self);
      orr_rule_parser_expect (self, ")");
    }
  else if (orr_rule_parser_accept (self, "["))
    value = read_tuple (self);
  else if (orr_rule_parser_accept (self, "-"))
    value = read_signed (self, -1);
  else if (orr_rule_parser_accept (self, "+"))
    value = read_signed (self, 1);
  else
    orr_rule_parser_miss (self, _("a value"));
  return value;
}

static guint32
read_primary (OrrRuleParser *self)
{
  const OrrRuleWord *word = orr_rule_parser_peek (self, 0);
  g_autofree char *cut = take_cut_neighbor (self);

  if (cut)
    return read_neighbor (self, word, orr_span (cut));
  switch (word->token.kind)
    {
    case ORR_RULE_TOKEN_NUMBER:
      return read_number (self, 1);
    case ORR_RULE_TOKEN_UNDEFINED:
      orr_rule_parser_take (self);
      return ORR_FORMULA_NAN;
    case ORR_RULE_TOKEN_NEIGHBOR:
      return read_neighbor (self, orr_rule_parser_take (self), word->token.text);
    case ORR_RULE_TOKEN_VARIABLE:
      return read_variable (self);
    case ORR_RULE_TOKEN_WORD:
      return orr_rule_parser_read_call (self);
    default:
      return read_after_sign (self);
    }
}

guint32
orr_rule_parser_read_operand (OrrRuleParser *self)
{
  guint32 value = descend (self) ? read_primary (self) : ORR_FORMULA_NAN;

  while (orr_rule_parser_accept (self, "!"))
    value = orr_formulas_item (&self->formulas, value, read_primary (self));
  self->depth--;
  return value;
}

static guint32
read_product (OrrRuleParser *self)
{
  guint32 value = orr_rule_parser_read_operand (self);

  for (gboolean is_times;
       (is_times = orr_rule_parser_accept (self, "*")) || orr_rule_parser_accept (self, "/");)
    value = orr_formulas_combine (&self->formulas, is_times ? ORR_FORMULA_MULTIPLY : ORR_FORMULA_DIVIDE,
                                  value, orr_rule_parser_read_operand (self));
  return value;
}

static guint32
read_sum (OrrRuleParser *self)
{
  guint32 value = read_product (self);

  for (gboolean is_plus;
       (is_plus = orr_rule_parser_accept (self, "+")) || orr_rule_parser_accept (self, "-");)
    value = orr_formulas_combine (&self->formulas, is_plus ? ORR_FORMULA_ADD : ORR_FORMULA_SUBTRACT, value,
                                  read_product (self));
  return value;
}

static guint32
make_at_most (OrrFormulas *formulas, guint32 a, guint32 b)
{
  guint32 low = orr_formulas_as_number (formulas, a), high = orr_formulas_as_number (formulas, b);
  guint32 is_less = orr_formulas_combine (formulas, ORR_FORMULA_LESS, low, high);

  return orr_formulas_connect (formulas, ORR_FORMULA_OR, is_less, orr_formulas_equal (formulas, low, high));
}

static guint32
read_comparison (OrrRuleParser *self)
{
  OrrFormulas *formulas = &self->formulas;
  guint32 left = read_sum (self);

  if (orr_rule_parser_accept (self, "="))
    return orr_formulas_equal (formulas, left, read_sum (self));
  if (orr_rule_parser_accept (self, "!="))
    return orr_formulas_not (formulas, orr_formulas_equal (formulas, left, read_sum (self)));
  if (orr_rule_parser_accept (self, "<"))
    return orr_formulas_combine (formulas, ORR_FORMULA_LESS, left, read_sum (self));
  if (orr_rule_parser_accept (self, ">"))
    return orr_formulas_combine (formulas, ORR_FORMULA_LESS, read_sum (self), left);
  if (orr_rule_parser_accept (self, "<="))
    return make_at_most (formulas, left, read_sum (self));
  if (orr_rule_parser_accept (self, ">="))
    return make_at_most (formulas, read_sum (self), left);
  return left;
}

/* Of @formula, which began at @word. */
static guint32
need_truth (OrrRuleParser *self, const OrrRuleWord *word, guint32 formula)
{
  guint32 truth = orr_formulas_as_truth (&self->formulas, formula);

  if (truth != ORR_NONE)
    return truth;
  orr_rule_parser_report (self, ORR_SEVERITY_ERROR, word, "%s",
                          _("this is a number, where a condition such as x = 1 is expected"));
  return orr_formulas_truth (&self->formulas, 0);
}

static guint32
read_negation (OrrRuleParser *self)
{
  guint n_nots = 0;
  const OrrRuleWord *first;
  guint32 value;

  while (orr_rule_parser_accept (self, "not"))
    n_nots++;
  first = orr_rule_parser_peek (self, 0);
  value = read_comparison (self);
  if (n_nots > 0)
    value = need_truth (self, first, value);
  return n_nots % 2 == 1 ? orr_formulas_not (&self->formulas, value) : value;
}

static const struct
{
  const char *word;
  OrrFormulaKind kind;
  gboolean negates_left;
} connectives[] = {
  { "and", ORR_FORMULA_AND },      { "or", ORR_FORMULA_OR },   { "xor", ORR_FORMULA_XOR },
  { "imp", ORR_FORMULA_OR, TRUE }, { "eqv", ORR_FORMULA_EQV },
};

/* Its place among those, or ORR_NONE. */
static guint32
accept_connective (OrrRuleParser *self)
{
  for (guint32 i = 0; i < G_N_ELEMENTS (connectives); i++)
    if (orr_rule_parser_accept (self, connectives[i].word))
      return i;
  return ORR_NONE;
}

/* All the connectives are on one level, so "a or b and c" is "(a or b) and c". */
guint32
orr_rule_parser_read_expression (OrrRuleParser *self)
{
  const OrrRuleWord *first = orr_rule_parser_peek (self, 0);
  guint32 left = read_negation (self);

  for (guint32 i; (i = accept_connective (self)) != ORR_NONE;)
    {
      const OrrRuleWord *second = orr_rule_parser_peek (self, 0);

      left = need_truth (self, first, left);
      if (connectives[i].negates_left)
        left = orr_formulas_not (&self->formulas, left);
      left = orr_formulas_connect (&self->formulas, connectives[i].kind, left,
                                   need_truth (self, second, read_negation (self)));
    }
  return left;
}

guint32
orr_rule_parser_read_condition (OrrRuleParser *self)
{
  const OrrRuleWord *first = orr_rule_parser_peek (self, 0);

  return need_truth (self, first, orr_rule_parser_read_expression (self));
}
