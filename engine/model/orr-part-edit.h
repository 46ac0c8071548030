#pragma once

#include "model/orr-document.h"

/* Edits of the parts that make a model run. Each is one step of undo, or part of the step that is open. */

/* Where a part of @type goes while @selection, which may be NULL, is selected: its model, that model's
 * definition, or the root. NULL if it has no place there. */
const OrrNode *orr_edit_find_holder (const OrrDocument *document, const OrrType *type,
                                     const OrrNode *selection);

/* With a free name, and with values that suit @holder: a controller takes a joint that has none. */
const OrrNode *orr_edit_add_part (OrrDocument *document, const OrrType *type, const OrrNode *holder);

/* Within a step, once @controller drives something else: the settings that the user has not chosen suit that.
 */
void orr_edit_suit_subject (OrrDocument *document, const OrrNode *controller);

/* NULL if @instance takes the definition's own value. */
const OrrNode *orr_override_find (const OrrNode *instance, const OrrNode *parameter);
/* Sets @parameter as @holder has it. For an instance that is an override, which an empty @text takes back.
 * @text is an expression, or a number with a unit. */
void orr_edit_set_parameter (OrrDocument *document, const OrrNode *holder, const OrrNode *parameter,
                             const char *text);
