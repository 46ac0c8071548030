#pragma once

#include "model/orr-document.h"

/* Breakpoints and watches as nodes. Each edit is one step of undo. */

/* Whether @node, which may be NULL, is a state or a transition. */
gboolean orr_breakpoint_can_be_on (const OrrNode *node);

/* The first breakpoint on the state or transition @target, or NULL. */
const OrrNode *orr_breakpoint_find (const OrrNode *target);

/* Removes the breakpoints on @target, or adds one if there are none. */
void orr_breakpoint_toggle (OrrDocument *document, const OrrNode *target);

/* @holder is a model or the root. These return the new node. */
const OrrNode *orr_breakpoint_add_condition (OrrDocument *document, const OrrNode *holder,
                                             const char *condition);
const OrrNode *orr_watch_add (OrrDocument *document, const OrrNode *holder, const char *expression);

/* From the command line: "MODEL/STATE", "MODEL/FROM->TO", "MODEL: CONDITION", or a condition on the whole
 * scene. MODEL is any end of a path. NULL if it names nothing, or the condition is faulty. */
const OrrNode *orr_breakpoint_add_text (OrrDocument *document, const char *text, GError **error);

/* Such as "entering busy if count > 3", without its model. */
char *orr_breakpoint_describe (const OrrDocument *document, const OrrNode *breakpoint);
