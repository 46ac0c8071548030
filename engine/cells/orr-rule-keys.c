#include "cells/orr-rule-parser.h"

#include <glib/gi18n-lib.h>

#define MAX_AHEAD 1000 /* words, in search of a brace */

static const OrrRuleWord *
get_word (const GArray *words, guint index)
{
  return &g_array_index (words, OrrRuleWord, index);
}

static gboolean
is_brace (const OrrRuleWord *word)
{
  return orr_rule_word_is (word, "{") || orr_rule_word_is (word, "}");
}

/* Whether no space parts the word at @index from the one before. */
static gboolean
is_glued (const GArray *words, guint index)
{
  const OrrRuleWord *word = get_word (words, index);

  return index > 0 && word[-1].token.text.end == word->token.text.start && !is_brace (word - 1) &&
         word[-1].token.kind != ORR_RULE_TOKEN_KEY;
}

static gboolean
is_rule_key (const GArray *words, guint index)
{
  return get_word (words, index)->token.kind == ORR_RULE_TOKEN_KEY && !is_glued (words, index);
}

/* Whether a key such as "#rule :" or "note :" starts at @index. */
static gboolean
is_other_key (const GArray *words, guint index)
{
  if (is_glued (words, index) || is_rule_key (words, index) || is_brace (get_word (words, index)))
    return FALSE;
  while (++index < words->len && is_glued (words, index) && !orr_rule_word_is (get_word (words, index), ":"))
    if (get_word (words, index)->token.kind == ORR_RULE_TOKEN_KEY)
      return TRUE;
  return index < words->len && orr_rule_word_is (get_word (words, index), ":") &&
         get_word (words, index - 1)->token.kind == ORR_RULE_TOKEN_WORD;
}

/* Whether the key at @index has no text, or one that goes on inside the braces of the rule before. */
static gboolean
is_idle_key (const GArray *words, guint index, gboolean is_in_braces)
{
  guint next = index + 1;

  if (next == words->len || is_rule_key (words, next))
    return TRUE;
  while (is_in_braces && next < MIN (words->len, index + MAX_AHEAD) && !is_brace (get_word (words, next)))
    next++;
  return is_in_braces && next < words->len && orr_rule_word_is (get_word (words, next), "}");
}

void
orr_rule_parser_sift_keys (OrrRuleParser *self)
{
  g_autoptr (GArray) words = g_array_copy (self->words);
  gboolean is_ignoring = FALSE, is_in_braces = FALSE, is_in_remark = FALSE;

  g_array_set_size (self->words, 0);
  for (guint i = 0; i < words->len; i++)
    {
      const OrrRuleWord *word = get_word (words, i);

      is_ignoring &= !is_rule_key (words, i);
      if (!is_ignoring && !is_in_braces && !is_in_remark && (is_ignoring = is_other_key (words, i)))
        orr_rule_parser_report (
            self, ORR_SEVERITY_WARNING, word, "%s",
            _("this key is not “rule”, so as in CD++ it is ignored, up to the next rule"));
      if (is_ignoring)
        continue;
      if (is_rule_key (words, i) && is_idle_key (words, i, is_in_braces))
        {
          orr_rule_parser_report (self, ORR_SEVERITY_WARNING, word, "%s", _("no rule starts here"));
          continue;
        }
      if (is_brace (word) || is_rule_key (words, i))
        is_in_braces = orr_rule_word_is (word, "{");
      is_in_remark |= orr_rule_word_is (word, "#");
      g_array_append_vals (self->words, word, 1);
    }
}
