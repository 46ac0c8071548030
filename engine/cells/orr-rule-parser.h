#pragma once

#include "cells/orr-formulas.h"
#include "cells/orr-rule-lexer.h"

/* Reads one text of rules. After an error in a rule it sees only the end of the text, so that no function has
 * to check, until it is told to go on with the next. */

typedef struct
{
  OrrRuleToken token;
  OrrRulePlace place, use;
} OrrRuleWord;

typedef struct
{
  OrrRulebook *book;
  OrrFormulas formulas;
  GArray *faults;
  GArray *words; /* OrrRuleWord, with macros pasted in and without comments; the last is the end */
  guint next;
  guint depth;
  gboolean has_failed;                  /* in this rule */
  gboolean is_faulty;                   /* in any */
  char *flaw;                           /* the first thing that this rule names and the cells lack, or NULL */
  guint n_flaws;                        /* in any rule */
  guint32 assigned[ORR_MAX_CELL_SLOTS]; /* what this rule has put in each variable so far, or ORR_NONE */
} OrrRuleParser;

/* orr-rule-words.c */

void orr_rule_parser_load (OrrRuleParser *self, const OrrCellText *text);
void orr_rule_parser_report (OrrRuleParser *self, OrrSeverity severity, const OrrRuleWord *word,
                             const char *format, ...) G_GNUC_PRINTF (4, 5);
/* Takes @message, which says what the cells lack. CD++ objects to that only when a cell gets as far, so in a
 * space that computes as it does, this is a warning until then. */
void orr_rule_parser_report_lack (OrrRuleParser *self, const OrrRuleWord *word, char *message);
/* Says that @what is expected in place of the next word. */
void orr_rule_parser_miss (OrrRuleParser *self, const char *what);

const OrrRuleWord *orr_rule_parser_peek (const OrrRuleParser *self, guint ahead);
const OrrRuleWord *orr_rule_parser_take (OrrRuleParser *self);
/* Takes the next word if it is the sign or the operator @text. */
gboolean orr_rule_parser_accept (OrrRuleParser *self, const char *text);
void orr_rule_parser_expect (OrrRuleParser *self, const char *sign);

/* orr-rule-keys.c */

/* Leaves of the words what CD++ would, which joins the texts of all "rule" keys and ignores other keys. */
void orr_rule_parser_sift_keys (OrrRuleParser *self);

/* orr-rule-expressions.c */

guint32 orr_rule_parser_read_expression (OrrRuleParser *self);
guint32 orr_rule_parser_read_condition (OrrRuleParser *self);
/* What needs no brackets around it. */
guint32 orr_rule_parser_read_operand (OrrRuleParser *self);
/* The next word, which is a ~port or a $variable. 0 if the cells lack it. */
guint orr_rule_parser_read_slot (OrrRuleParser *self);

/* orr-rule-calls.c */

/* A constant or a function, whose name is the next word. */
guint32 orr_rule_parser_read_call (OrrRuleParser *self);

/* orr-rule-statements.c */

OrrCellChapter orr_rule_parser_read_chapter (OrrRuleParser *self);

static inline gboolean
orr_rule_word_is (const OrrRuleWord *self, const char *text)
{
  return orr_span_is_caseless (self->token.text, text);
}

/* For "%.*s". */
#define ORR_RULE_QUOTE(span) (int) MIN (orr_span_length (span), 60), (span).start
