#include "cells/orr-rule-parser.h"

#include <glib/gi18n-lib.h>

static OrrRuleTokenKind
peek_kind (const OrrRuleParser *self, guint ahead)
{
  return orr_rule_parser_peek (self, ahead)->token.kind;
}

static gboolean
peek_is (const OrrRuleParser *self, guint ahead, const char *sign)
{
  return orr_rule_word_is (orr_rule_parser_peek (self, ahead), sign);
}

static gboolean
is_between_rules (const OrrRuleParser *self, guint ahead)
{
  return peek_kind (self, ahead) == ORR_RULE_TOKEN_END || peek_kind (self, ahead) == ORR_RULE_TOKEN_KEY;
}

/* Where a rule sets a slot twice, the later value is the one that counts. */
static void
add_effect (OrrRuleParser *self, OrrCellRule *rule, guint32 slot, guint32 value)
{
  GArray *effects = self->book->effects;
  OrrCellEffect effect = { slot, orr_formulas_as_value (&self->formulas,
                                                        orr_formulas_after_sends (&self->formulas, value)) };

  for (guint i = rule->first_effect; slot != ORR_NONE && i < effects->len; i++)
    if (g_array_index (effects, OrrCellEffect, i).slot == slot)
      g_array_index (effects, OrrCellEffect, i).slot = ORR_NONE;
  g_array_append_val (effects, effect);
  rule->n_effects++;
  if (slot != ORR_NONE && slot >= self->book->plan->n_ports)
    self->assigned[slot] = effect.value;
}

static void
read_statement (OrrRuleParser *self, OrrCellRule *rule)
{
  guint32 slot = 0, value;

  if (peek_kind (self, 0) == ORR_RULE_TOKEN_PORT ||
      (peek_kind (self, 0) == ORR_RULE_TOKEN_VARIABLE && peek_is (self, 1, ":=")))
    {
      slot = orr_rule_parser_read_slot (self);
      orr_rule_parser_expect (self, ":=");
      value = orr_rule_parser_read_expression (self);
    }
  else
    {
      gboolean is_send = peek_is (self, 0, "send");

      value = orr_rule_parser_read_expression (self);
      if (is_send && peek_is (self, 0, ";"))
        slot = ORR_NONE;
    }
  add_effect (self, rule, slot, value);
}

static void
read_block (OrrRuleParser *self, OrrCellRule *rule)
{
  orr_rule_parser_expect (self, "{");
  while (!peek_is (self, 0, "}"))
    {
      read_statement (self, rule);
      if (!orr_rule_parser_accept (self, ";"))
        break;
    }
  orr_rule_parser_expect (self, "}");
}

/* How many words the result at the start of a rule has. */
static guint
measure_result (const OrrRuleParser *self)
{
  guint length = peek_is (self, 0, "-") || peek_is (self, 0, "+");
  int depth = 0;

  do
    {
      depth += peek_is (self, length, "{") || peek_is (self, length, "[");
      depth -= peek_is (self, length, "}") || peek_is (self, length, "]");
    }
  while (!is_between_rules (self, ++length) && depth > 0);
  return length;
}

/* The assignments are written after the results, but come before them. */
static void
read_effects (OrrRuleParser *self, OrrCellRule *rule)
{
  guint start = self->next, length = measure_result (self), end = 0;

  if (peek_is (self, length, "{") && (peek_is (self, length + 1, "}") || peek_is (self, length + 2, ":=")))
    {
      self->next += length;
      read_block (self, rule);
      end = self->next;
      if (!self->has_failed)
        self->next = start;
    }
  if (peek_is (self, 0, "{"))
    read_block (self, rule);
  else
    add_effect (self, rule, 0, orr_rule_parser_read_operand (self));
  self->next = MAX (self->next, end);
}

static guint32
read_delay (OrrRuleParser *self)
{
  const OrrRuleWord *first = orr_rule_parser_peek (self, 0);
  gboolean has_braces = orr_rule_parser_accept (self, "{");
  guint32 delay;

  if (is_between_rules (self, 0))
    orr_rule_parser_miss (self, _("a delay"));
  delay = has_braces ? orr_rule_parser_read_expression (self) : orr_rule_parser_read_operand (self);
  if (has_braces)
    orr_rule_parser_expect (self, "}");
  if (orr_rulebook_get_formula (self->book, delay)->kind >= ORR_FORMULA_TRUTH && is_between_rules (self, 0))
    orr_rule_parser_report (self, ORR_SEVERITY_ERROR, first, "%s",
                            _("a delay in milliseconds is expected before the condition"));
  return orr_formulas_after_sends (&self->formulas, orr_formulas_as_number (&self->formulas, delay));
}

static char *
join_words (const OrrRuleWord *first, const OrrRuleWord *last)
{
  GString *text = g_string_new (NULL);

  for (const OrrRuleWord *word = first; word <= last; word++)
    {
      if (word > first && word->token.text.start != word[-1].token.text.end)
        g_string_append_c (text, ' ');
      g_string_append_len (text, word->token.text.start, (gssize) orr_span_length (word->token.text));
    }
  return g_strdelimit (g_string_free (text, FALSE), "\r\n\t", ' ');
}

static void
forget_assignments (OrrRuleParser *self)
{
  for (guint slot = 0; slot < self->book->plan->slots->len; slot++)
    self->assigned[slot] = ORR_NONE;
}

static void
read_rule (OrrRuleParser *self)
{
  const OrrRuleWord *key = orr_rule_parser_peek (self, 0), *first, *last;
  OrrCellRule rule = { .first_effect = self->book->effects->len };
  guint n_flaws;

  self->next += key->token.kind == ORR_RULE_TOKEN_KEY;
  first = orr_rule_parser_peek (self, 0);
  forget_assignments (self);
  read_effects (self, &rule);
  forget_assignments (self);
  rule.delay = read_delay (self);
  orr_rule_parser_expect (self, "{");
  n_flaws = self->n_flaws;
  rule.condition = orr_formulas_after_sends (&self->formulas, orr_rule_parser_read_condition (self));
  if (self->n_flaws > n_flaws)
    rule.condition = orr_formulas_truth (&self->formulas, 1);
  last = orr_rule_parser_peek (self, 0);
  orr_rule_parser_expect (self, "}");
  if (self->formulas.is_beyond)
    orr_rule_parser_report (self, ORR_SEVERITY_ERROR, first, "%s",
                            _("the rules are too long or too deep here"));
  if (self->has_failed)
    return;
  rule.place = (OrrRulePlace){ key->use.text, key->use.start, last->use.end };
  rule.text = join_words (first, last);
  rule.flaw = g_steal_pointer (&self->flaw);
  g_array_append_val (self->book->rules, rule);
}

static gboolean
starts_rule (const OrrRuleParser *self)
{
  OrrRuleTokenKind kind = peek_kind (self, 0);

  return kind == ORR_RULE_TOKEN_KEY || kind == ORR_RULE_TOKEN_NUMBER || kind == ORR_RULE_TOKEN_UNDEFINED ||
         peek_is (self, 0, "{") || peek_is (self, 0, "[") || peek_is (self, 0, "-");
}

/* Authors lean on this to write remarks after a "#". */
static void
ignore_rest (OrrRuleParser *self)
{
  const OrrRuleWord *word = orr_rule_parser_peek (self, 0);
  guint n_rules = 0;

  for (; peek_kind (self, 0) != ORR_RULE_TOKEN_END; self->next++)
    n_rules += peek_kind (self, 0) == ORR_RULE_TOKEN_KEY;
  if (n_rules > 0)
    orr_rule_parser_report (
        self, ORR_SEVERITY_WARNING, word,
        ngettext ("this is not a rule, so as in CD++ it is ignored, with the %u rule after it",
                  "this is not a rule, so as in CD++ it is ignored, with the %u rules after it", n_rules),
        n_rules);
  else
    orr_rule_parser_report (self, ORR_SEVERITY_NOTE, word, "%s", _("this is not a rule, and is ignored"));
}

OrrCellChapter
orr_rule_parser_read_chapter (OrrRuleParser *self)
{
  OrrCellChapter chapter = { self->book->rules->len };
  guint32 n_draws = self->book->n_draws;

  for (guint n_read = 0; peek_kind (self, 0) != ORR_RULE_TOKEN_END && !self->formulas.is_beyond; n_read++)
    {
      if (n_read > 0 && !starts_rule (self))
        ignore_rest (self);
      else
        read_rule (self);
      g_clear_pointer (&self->flaw, g_free);
      if (self->has_failed)
        for (self->has_failed = FALSE; !is_between_rules (self, 0);)
          self->next++;
    }
  chapter.count = self->book->rules->len - chapter.first;
  chapter.draws = self->book->n_draws > n_draws;
  return chapter;
}
