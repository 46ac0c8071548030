#include "cells/orr-rule-parser.h"

#include <glib/gi18n-lib.h>

#define MAX_NESTED_MACROS 16
#define MAX_WORDS 1000000
#define MAX_FAULTS 100

void
orr_rule_parser_report (OrrRuleParser *self, OrrSeverity severity, const OrrRuleWord *word,
                        const char *format, ...)
{
  OrrRuleFault fault = { severity, word->place, word->use };
  g_autofree char *message = NULL;
  va_list arguments;

  if (self->has_failed)
    return;
  /* The first error is always told. */
  if (self->faults->len < MAX_FAULTS || (severity == ORR_SEVERITY_ERROR && !self->is_faulty))
    {
      va_start (arguments, format);
      message = g_strdup_vprintf (format, arguments);
      va_end (arguments);
      fault.message = g_utf8_make_valid (message, -1);
      g_array_append_val (self->faults, fault);
    }
  self->has_failed = severity == ORR_SEVERITY_ERROR;
  self->is_faulty |= self->has_failed;
}

void
orr_rule_parser_report_lack (OrrRuleParser *self, const OrrRuleWord *word, char *message)
{
  if (self->book->plan->is_single)
    orr_rule_parser_report (self, ORR_SEVERITY_WARNING, word,
                            _("%s, so a cell that gets here stops the run"), message);
  else
    orr_rule_parser_report (self, ORR_SEVERITY_ERROR, word, "%s", message);
  self->n_flaws++;
  if (!self->flaw)
    self->flaw = g_steal_pointer (&message);
  g_free (message);
}

static const OrrCellText *
find_macro (const OrrCellPlan *plan, OrrSpan name)
{
  for (guint i = 0; i < plan->macros->len; i++)
    if (orr_span_is_caseless (name, g_array_index (plan->macros, OrrCellText, i).name))
      return &g_array_index (plan->macros, OrrCellText, i);
  return NULL;
}

static void add_words (OrrRuleParser *self, const OrrCellText *text, const OrrRulePlace *use, guint depth,
                       guint *n_seen);

static void
paste (OrrRuleParser *self, const OrrRuleWord *word, guint depth, guint *n_seen)
{
  const OrrCellText *macro = find_macro (self->book->plan, word->token.name);

  if (!macro)
    orr_rule_parser_report (self, ORR_SEVERITY_ERROR, word,
                            _("there is no macro “%.*s”"), ORR_RULE_QUOTE (word->token.name));
  else if (depth == MAX_NESTED_MACROS)
    orr_rule_parser_report (self, ORR_SEVERITY_ERROR, word,
                            _("the macro “%s” pastes itself in"), macro->name);
  else
    add_words (self, macro, &word->use, depth + 1, n_seen);
}

static void
add_words (OrrRuleParser *self, const OrrCellText *text, const OrrRulePlace *use, guint depth, guint *n_seen)
{
  OrrSpan rest = orr_span (text->text);

  while (!self->has_failed)
    {
      OrrRuleWord word = { orr_rule_token_take (&rest, self->book->plan->grid.n_dims) };

      word.place = (OrrRulePlace){ text, (guint32) (word.token.text.start - text->text),
                                   (guint32) (word.token.text.end - text->text) };
      word.use = use ? *use : word.place;
      if (word.token.kind == ORR_RULE_TOKEN_END)
        break;
      if (++*n_seen > MAX_WORDS)
        orr_rule_parser_report (self, ORR_SEVERITY_ERROR, &word, "%s",
                                _("with their macros, the rules pass the limit of a million words"));
      else if (word.token.kind == ORR_RULE_TOKEN_MACRO)
        paste (self, &word, depth, n_seen);
      else if (word.token.kind != ORR_RULE_TOKEN_COMMENT)
        g_array_append_val (self->words, word);
    }
}

void
orr_rule_parser_load (OrrRuleParser *self, const OrrCellText *text)
{
  OrrRuleWord end = { { ORR_RULE_TOKEN_END, orr_span ("") }, { text }, { text } };
  guint n_seen = 0;

  g_array_set_size (self->words, 0);
  self->next = 0;
  self->has_failed = FALSE;
  add_words (self, text, NULL, 0, &n_seen);
  if (self->has_failed)
    g_array_set_size (self->words, 0);
  orr_rule_parser_sift_keys (self);
  g_array_append_val (self->words, end);
}

const OrrRuleWord *
orr_rule_parser_peek (const OrrRuleParser *self, guint ahead)
{
  guint last = self->words->len - 1;

  return &g_array_index (self->words, OrrRuleWord, self->has_failed ? last : MIN (self->next + ahead, last));
}

const OrrRuleWord *
orr_rule_parser_take (OrrRuleParser *self)
{
  const OrrRuleWord *word = orr_rule_parser_peek (self, 0);

  self->next += word->token.kind != ORR_RULE_TOKEN_END;
  return word;
}

void
orr_rule_parser_miss (OrrRuleParser *self, const char *what)
{
  const OrrRuleWord *word = orr_rule_parser_peek (self, 0);

  if (self->next > 0 && (word->token.kind == ORR_RULE_TOKEN_END || word->token.kind == ORR_RULE_TOKEN_KEY))
    {
      word = &g_array_index (self->words, OrrRuleWord, self->next - 1);
      orr_rule_parser_report (self, ORR_SEVERITY_ERROR, word,
                              _("%s is expected after “%.*s”"), what, ORR_RULE_QUOTE (word->token.text));
    }
  else
    orr_rule_parser_report (self, ORR_SEVERITY_ERROR, word,
                            _("%s is expected in place of “%.*s”"), what, ORR_RULE_QUOTE (word->token.text));
}

gboolean
orr_rule_parser_accept (OrrRuleParser *self, const char *text)
{
  gboolean is_next = orr_rule_word_is (orr_rule_parser_peek (self, 0), text);

  self->next += is_next;
  return is_next;
}

void
orr_rule_parser_expect (OrrRuleParser *self, const char *sign)
{
  if (!orr_rule_parser_accept (self, sign))
    {
      g_autofree char *quoted = g_strdup_printf (_("“%s”"), sign);

      orr_rule_parser_miss (self, quoted);
    }
}
