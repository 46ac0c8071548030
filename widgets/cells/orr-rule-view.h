#pragma once

#include "model/orr-rule-draft.h"

#include <gtk/gtk.h>

/* The text of rules, in colour, with line numbers and the marks of a draft. Places are in bytes. */
#define ORR_TYPE_RULE_VIEW (orr_rule_view_get_type ())
G_DECLARE_FINAL_TYPE (OrrRuleView, orr_rule_view, ORR, RULE_VIEW, GtkTextView)

char *orr_rule_view_dup_text (OrrRuleView *self);
/* Replaces only the stretch that differs, and leaves the cursor at its end. */
void orr_rule_view_set_text (OrrRuleView *self, const char *text);
void orr_rule_view_replace (OrrRuleView *self, guint start, guint end, const char *text);

guint orr_rule_view_get_cursor (OrrRuleView *self);
/* Selects that, and scrolls to it. */
void orr_rule_view_select (OrrRuleView *self, guint start, guint end);
/* Where the character at @offset is within the widget. */
GdkRectangle orr_rule_view_locate (OrrRuleView *self, guint offset);

/* @draft is of its present text, or NULL. It is borrowed until the next call or the next change to the text.
 */
void orr_rule_view_show_draft (OrrRuleView *self, const OrrRuleDraft *draft, gboolean spares_cursor);

/* Lights the rule that fired, in place of any other; an empty stretch lights none. */
void orr_rule_view_light (OrrRuleView *self, guint start, guint end, gboolean scrolls);
/* The text that has the style of that name, such as "lit" or "error", with a line for each stretch. */
char *orr_rule_view_dup_styled (OrrRuleView *self, const char *style);
