#pragma once

#include "model/orr-document.h"

/* Edits of the parts that make a model run. Each is one step of undo, or part of the step that is open. */

/* Where a part of @type goes while @selection, which may be NULL, is selected: its model, that model's
 * definition, or the root. NULL if it has no place there. */
const OrrNode *orr_edit_find_holder (const OrrDocument *document, const OrrType *type,
                                     const OrrNode *selection);

/* With a free name, and with values that suit @holder: a controller takes a joint that has none. */
const OrrNode *orr_edit_add_part (OrrDocument *document, const OrrType *type, const OrrNode *holder);

/* The first breakpoint on a state or a transition, or NULL. */
const OrrNode *orr_breakpoint_find (const OrrDocument *document, const OrrNode *target);
/* Adds one, which it returns, or removes those that are there. */
const OrrNode *orr_edit_toggle_breakpoint (OrrDocument *document, const OrrNode *target);

/* NULL if @instance takes the definition's own value. */
const OrrNode *orr_override_find (const OrrNode *instance, const OrrNode *parameter);
/* An empty @value goes back to the definition's. */
void orr_edit_set_override (OrrDocument *document, const OrrNode *instance, const OrrNode *parameter,
                            const char *value);
