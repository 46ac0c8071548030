#pragma once

#include "expr/orr-expr.h"
#include "model/orr-document.h"

/* A rule on one line, as a diagram shows it and a person types it: "in.card == 3", "1 < out.level < 5",
 * "in.job: count < 2 / count += 1". It is "" for any event. An animation has one too, without an action. */

char *orr_rule_label_format (const OrrNode *rule);

/* One step of undo. What fits no simpler form becomes the condition, so nothing that was typed is lost. */
void orr_rule_label_set (OrrDocument *document, const OrrNode *rule, const char *text);

/* Which parts of @text would be the condition and the action of @rule. Either may be empty. A trigger that
 * needs no condition gives the port that it starts with. */
void orr_rule_label_locate (const OrrNode *rule, const char *text, OrrExprRange *condition,
                            OrrExprRange *action);
