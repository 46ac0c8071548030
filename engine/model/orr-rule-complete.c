#include "model/orr-rule-draft.h"

#include "base/orr-array.h"
#include "base/orr-text.h"
#include "cells/orr-rule-functions.h"

#include <glib/gi18n-lib.h>

#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"
#define MACRO_OPENING "#macro("
#define EXCERPT_LENGTH 60

typedef struct
{
  const OrrCellPlan *plan;
  OrrSpan typed;
  GArray *found;
  gboolean is_whole; /* what is typed is one of them already */
} Search;

static const struct
{
  const char *word, *help;
} keywords[] = {
  { "rule : ", N_("Result, delay and { condition }") },
    { "and", N_("True if both are") },
      { "or", N_("True if either is") },
        { "not", N_("The opposite") },
          { "xor", N_("True if exactly one is") },
            { "imp", N_("False only if the first is true and the second false") },
              { "eqv", N_("True if both are the same") },
                { "thisPort", N_("The port that has just had an input") },
              };

static void
clear_completion (gpointer data)
{
  OrrCompletion *completion = data;

  g_free (completion->text);
  g_free (completion->label);
  g_free (completion->detail);
}

static void
offer (Search *self, const char *text, const char *label, const char *detail)
{
  gsize length = orr_span_length (self->typed);

  if (g_ascii_strncasecmp (text, self->typed.start, length) != 0)
    return;
  for (guint i = 0; i < self->found->len; i++)
    if (g_str_equal (g_array_index (self->found, OrrCompletion, i).text, text))
      return;
  self->is_whole |= !text[length];
  g_array_append_vals (self->found, &(OrrCompletion){ g_strdup (text), g_strdup (label), g_strdup (detail) },
                       1);
}

static char *
format_call (const OrrRuleFunction *function)
{
  return function->arguments ? g_strdup_printf ("%s(%s)", function->name, function->arguments)
                             : g_strdup (function->name);
}

static void
offer_words (Search *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (keywords); i++)
    offer (self, keywords[i].word, keywords[i].word, _(keywords[i].help));
  for (const OrrRuleFunction *function = orr_rule_functions; function->name; function++)
    {
      g_autofree char *text = g_strconcat (function->name, function->arguments ? "(" : "", NULL);
      g_autofree char *label = format_call (function);

      offer (self, text, label, _(function->help));
    }
}

static void
offer_neighbors (Search *self)
{
  for (guint i = 0; i < self->plan->neighbors->len; i++)
    {
      const OrrCoords *offset = &g_array_index (self->plan->neighbors, OrrCoords, i);
      g_autoptr (GString) text = g_string_new (NULL);

      orr_coords_append (offset, self->plan->grid.n_dims, text);
      offer (self, text->str, text->str,
             orr_coords_equal (offset, &(OrrCoords){ 0 }) ? _("The cell itself") : _("A neighbour"));
    }
}

static void
offer_declared (Search *self)
{
  const OrrCellPlan *plan = self->plan;

  for (guint slot = 0; slot < plan->slots->len; slot++)
    {
      g_autofree char *text = g_strconcat (slot < plan->n_ports ? "~" : "$", plan->slots->pdata[slot], NULL);

      offer (self, text, text, slot < plan->n_ports ? _("A neighbour port") : _("A variable"));
    }
  for (guint i = 0; i < plan->macros->len; i++)
    {
      const OrrCellText *macro = &g_array_index (plan->macros, OrrCellText, i);
      g_autofree char *text = g_strconcat (MACRO_OPENING, macro->name, ")", NULL);
      g_autofree char *excerpt = orr_text_dup_excerpt (orr_span (macro->text), EXCERPT_LENGTH);

      offer (self, text, text, excerpt);
    }
}

static void
offer_cell_ports (Search *self, gboolean are_inputs)
{
  for (guint i = 0; i < self->plan->links->len; i++)
    {
      const OrrCellLink *link = &g_array_index (self->plan->links, OrrCellLink, i);

      if (link->is_input == are_inputs)
        offer (self, link->cell_port, link->cell_port, are_inputs ? _("An input") : _("An output"));
    }
  if (are_inputs)
    offer (self, "thisPort", "thisPort", _("The port that has just had an input"));
}

static const char *
skip_back (const char *text, const char *p, const char *characters)
{
  while (p > text && strchr (characters, p[-1]))
    p--;
  return p;
}

static gboolean
comes_after (const char *text, const char *p, const char *opening)
{
  gsize length = strlen (opening);

  return (gsize) (p - text) >= length && g_ascii_strncasecmp (p - length, opening, length) == 0;
}

/* Where the word, the macro or the neighbour that ends at @cursor begins. */
static const char *
find_start (const char *text, const char *cursor)
{
  const char *word = skip_back (text, cursor, NAME_CHARACTERS);
  const char *macro = skip_back (text, cursor, NAME_CHARACTERS "-.");
  const char *numbers = skip_back (text, cursor, G_CSET_DIGITS ",-");

  if (comes_after (text, macro, MACRO_OPENING))
    return macro - strlen (MACRO_OPENING);
  if (comes_after (text, numbers, "(") && skip_back (text, numbers - 1, NAME_CHARACTERS) == numbers - 1)
    return numbers - 1;
  return word - (word > text && strchr ("~$#", word[-1]));
}

static gboolean
is_in_comment (const char *text, const char *p)
{
  while (p > text && p[-1] != '\n' && p[-1] != '%')
    p--;
  return p > text && p[-1] == '%';
}

GArray *
orr_rule_draft_complete (const OrrRuleDraft *self, guint cursor, gboolean is_asked, OrrExprRange *replaced)
{
  const char *text = self->text, *start = find_start (text, text + cursor);
  const char *end = text + cursor + strspn (text + cursor, NAME_CHARACTERS);
  Search search = { self->plan,
                    { start, text + cursor },
                    orr_array_new (sizeof (OrrCompletion), clear_completion) };
  gboolean is_input = comes_after (text, start, "portValue("),
           is_port = is_input || comes_after (text, start, "send(");

  *replaced = (OrrExprRange){ (guint) (start - text), (guint) (end - text) };
  if (!self->plan || is_in_comment (text, start))
    return search.found;
  if (is_port)
    offer_cell_ports (&search, is_input);
  else
    {
      offer_neighbors (&search);
      offer_declared (&search);
      offer_words (&search);
    }
  if (!is_asked && (search.is_whole || end > text + cursor || (start == end && !is_port)))
    g_array_set_size (search.found, 0);
  return search.found;
}

static char *
explain_word (OrrSpan word, gboolean is_call)
{
  const OrrRuleFunction *function = orr_rule_function_find (word, is_call);
  g_autofree char *call = function ? format_call (function) : NULL;

  return function ? g_strdup_printf ("%s: %s", call, _(function->help)) : NULL;
}

static char *
explain_macro (const OrrCellPlan *plan, OrrSpan name)
{
  for (guint i = 0; plan && i < plan->macros->len; i++)
    if (orr_span_is_caseless (name, g_array_index (plan->macros, OrrCellText, i).name))
      return orr_text_dup_excerpt (orr_span (g_array_index (plan->macros, OrrCellText, i).text),
                                   2 * EXCERPT_LENGTH);
  return NULL;
}

char *
orr_rule_draft_explain (const OrrRuleDraft *self, guint offset)
{
  OrrSpan rest = orr_span (self->text);
  OrrRuleToken token;

  do
    token = orr_rule_token_take (&rest, self->n_dims);
  while (token.kind != ORR_RULE_TOKEN_END && token.text.end <= self->text + offset);
  if (token.text.start > self->text + offset)
    return NULL;
  if (token.kind == ORR_RULE_TOKEN_MACRO)
    return explain_macro (self->plan, token.name);
  return token.kind == ORR_RULE_TOKEN_WORD
             ? explain_word (token.text, orr_span_has_prefix (orr_span_trim (rest), "("))
             : NULL;
}
