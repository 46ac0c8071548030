#pragma once

#include "model/orr-edit.h"

/* Edits of a model’s visual states and rules. */

/* A model's first state is its present look, so that adding one changes nothing until a rule leads to it.
 * Then this adds two: the second, which it returns, in a colour of its own. */
const OrrNode *orr_edit_add_state (OrrDocument *document, const OrrNode *model);

/* A rule from any state to @target, or for NULL to the model's last state, which is added if need be. @port
 * may be NULL for any. */
const OrrNode *orr_edit_add_rule (OrrDocument *document, const OrrNode *model, const OrrNode *target,
                                  const char *port, OrrDirection direction);
const OrrNode *orr_edit_add_animation (OrrDocument *document, const OrrNode *model, const char *port,
                                       OrrDirection direction);
