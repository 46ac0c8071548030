#pragma once

#include "orr-session.h"

#include <gtk/gtk.h>

/* The rules and macros of one cell space. What is typed reaches the document after a pause, unless it looks
 * half typed; then it waits until it is mended or the editor is left. */
#define ORR_TYPE_RULE_EDITOR (orr_rule_editor_get_type ())
G_DECLARE_FINAL_TYPE (OrrRuleEditor, orr_rule_editor, ORR, RULE_EDITOR, GtkBox)

GtkWidget *orr_rule_editor_new (OrrSession *session);

/* 0 for none. */
void orr_rule_editor_set_space (OrrRuleEditor *self, OrrId space);
