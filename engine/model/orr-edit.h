#pragma once

#include "model/orr-document.h"

/* The edits that a user asks for. Each is one step of undo, and keeps the document consistent. */

/* Opens a step with that label. */
void orr_edit_begin (OrrDocument *document, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Within a step. Takes @node. Children stand in the order in which their parent's type lists their types. */
const OrrNode *orr_edit_insert (OrrDocument *document, OrrNode *node, const OrrNode *parent);

/* A node named "@stem @number", or the next that is free among the children of @parent. */
OrrNode *orr_edit_make_numbered (OrrDocument *document, const OrrType *type, const OrrNode *parent,
                                 const char *stem, guint *number);

/* Sets a property. Successive values for one property undo together when @continued. Renaming a model keeps
 * it bound to its name in the log, and choosing a model file puts it to use. */
void orr_edit_set (OrrDocument *document, const OrrNode *node, const char *name, OrrDatum value,
                   gboolean continued);

/* Removing a state removes the rules and animations that refer to it. Returns how many those were. */
guint orr_edit_remove (OrrDocument *document, const OrrNode *node);

/* The nearest sibling of the same type before (-1) or after (1) @node, or NULL. */
const OrrNode *orr_edit_find_neighbor (const OrrNode *node, int side);

/* Moves @node past that sibling. For a rule, this changes its precedence. */
void orr_edit_reorder (OrrDocument *document, const OrrNode *node, int side);
