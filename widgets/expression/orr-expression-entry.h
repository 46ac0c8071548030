#pragma once

#include "orr-session.h"

#include <gtk/gtk.h>

/* An entry for an expression, statements or a template. It completes names, and underlines and explains what
 * is wrong as you type. It changes no document: read its text on "activate", or when the focus leaves. */
#define ORR_TYPE_EXPRESSION_ENTRY (orr_expression_entry_get_type ())
G_DECLARE_FINAL_TYPE (OrrExpressionEntry, orr_expression_entry, ORR, EXPRESSION_ENTRY, GtkEntry)

GtkWidget *orr_expression_entry_new (OrrSession *session);

/* Says what the text is for, which gives it its names and its type: a property of @node, or for NULL the
 * whole label of a rule. It leaves the text alone. */
void orr_expression_entry_set_target (OrrExpressionEntry *self, const OrrNode *node, const char *property);

/* The same for a part of @holder, a model or the root, that does not exist yet. */
void orr_expression_entry_set_draft (OrrExpressionEntry *self, const OrrNode *holder, const OrrType *type,
                                     const char *property);

/* Whether it is offering completions, and so keeps Escape, Tab and the arrows for itself. */
gboolean orr_expression_entry_is_completing (OrrExpressionEntry *self);
