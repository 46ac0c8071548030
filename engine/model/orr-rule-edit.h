#pragma once

#include "cells/orr-rule-lexer.h"
#include "model/orr-document.h"

/* Edits of the rules and macros of a cell space, and of the names that they use. */

static inline gboolean
orr_node_is_rule_text (const OrrNode *self)
{
  return self->type == &orr_cell_rules_type || self->type == &orr_cell_macro_type;
}

/* One step, or a part of the one before if that had the same non-zero @gesture. */
void orr_rule_edit_set_text (OrrDocument *document, const OrrNode *node, const char *text, guint64 gesture);

/* One step. Gives @space the neighbour, port, variable or macro that @token names. */
void orr_rule_edit_declare (OrrDocument *document, const OrrNode *space, const OrrRuleToken *token);

/* The rest is for use within a step, before the name itself changes; orr_edit_set() does so. */

/* Rewrites the uses of a port, a variable or a macro. */
void orr_rule_edit_rename (OrrDocument *document, const OrrNode *space, OrrRuleTokenKind kind,
                           const char *old, const char *new);

/* For any child of a space. Returns the name that it can have, which is the nearest to @wanted that rules can
 * spell and tell from the others. */
char *orr_rule_edit_rename_part (OrrDocument *document, const OrrNode *part, const char *wanted);

/* A port of the new @list that takes the place of one that is gone is that one, renamed. */
void orr_rule_edit_rename_ports (OrrDocument *document, const OrrNode *space, const char *list);
