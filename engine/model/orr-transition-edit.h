#pragma once

#include "model/orr-tree-edit.h"

/* Each is one step of undo. */

/* One that is taken after a second. @from is NULL for any state, and @to for staying. */
const OrrNode *orr_edit_draw_transition (OrrDocument *document, const OrrNode *model, const OrrNode *from,
                                         const OrrNode *to);

/* Gives @transition what @text says, and declares what that names and is not there yet, which the note tells.
 * @prefers_channel is as for orr_declarations_plan(). */
gboolean orr_tree_edit_label (OrrTreeEdit *self, const OrrNode *transition, const char *text,
                              gboolean prefers_channel, GError **error);

/* Whether an arrow that is drawn in the machine of @model should be a transition, rather than a rule. */
gboolean orr_tree_edit_draws_transitions (const OrrTreeEdit *self, const OrrNode *model);
