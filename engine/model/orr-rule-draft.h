#pragma once

#include "cells/orr-rule-lexer.h"
#include "expr/orr-expr-complete.h"
#include "model/orr-cell-reading.h"

/* Rules or a macro while they are being typed: what is wrong with them, and what could come next. It costs by
 * the texts of the space, and not by its cells. Places are in bytes. */

typedef struct
{
  OrrSeverity severity;
  guint start, end;
  char *message;
  char *place; /* as a problem names it */
} OrrRuleMark;

typedef struct
{
  char *text;
  guint n_dims;
  OrrCellPlan *plan; /* NULL while the space has a faulty size */
  GArray *marks;     /* OrrRuleMark, in order of place. A fault in a macro marks it, and where it is used. */
} OrrRuleDraft;

/* @node with @text in place of its own. */
OrrRuleDraft *orr_rule_draft_new (const OrrNode *node, const char *text);
void orr_rule_draft_free (OrrRuleDraft *self);

guint orr_rule_draft_count (const OrrRuleDraft *self, OrrSeverity at_least);

/* The mark that @offset touches, or else with @in_line the first on its line. NULL if there is none. */
const OrrRuleMark *orr_rule_draft_find_mark (const OrrRuleDraft *self, guint offset, gboolean in_line);

/* The one that @problem is about, or else the first. */
const OrrRuleMark *orr_rule_draft_find_problem (const OrrRuleDraft *self, const OrrProblem *problem);

/* Whether it looks half typed at @cursor, given the draft of the text @before: a run of it would be refused,
 * or would lack some of its rules. */
gboolean orr_rule_draft_is_unfinished (const OrrRuleDraft *self, const OrrRuleDraft *before, guint cursor);

/* Whether orr_rule_edit_declare() would mend @mark, given @token. That borrows from the draft. */
gboolean orr_rule_draft_find_undeclared (const OrrRuleDraft *self, const OrrRuleMark *mark,
                                         OrrRuleToken *token);

/* "Add (0,2) to the neighbours" */
char *orr_rule_describe_declaring (const OrrRuleToken *token);

/* What could be meant at @cursor (OrrCompletion), and what that would take the place of. Unless @is_asked,
 * there are none where nothing has been begun or the word is whole. */
GArray *orr_rule_draft_complete (const OrrRuleDraft *self, guint cursor, gboolean is_asked,
                                 OrrExprRange *replaced);

/* A line on the function or the macro at @offset, or NULL. */
char *orr_rule_draft_explain (const OrrRuleDraft *self, guint offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrRuleDraft, orr_rule_draft_free)
