#pragma once

#include "model/orr-document.h"

/* The edits that a user asks for. Each is one step of undo, and keeps the document consistent. */

/* Sets a property. Successive values for one property undo together when @continued. Renaming a model keeps
 * it bound to its name in the log, and choosing a model file puts it to use. */
void orr_edit_set (OrrDocument *document, const OrrNode *node, const char *name, OrrDatum value,
                   gboolean continued);

/* A model's first state is its present look, so that adding one changes nothing until a rule leads to it.
 * Then this adds two: the second, which it returns, in a colour of its own. */
const OrrNode *orr_edit_add_state (OrrDocument *document, const OrrNode *model);

/* A rule from any state to @target, or for NULL to the model's last state, which is added if need be. @port
 * may be NULL for any. */
const OrrNode *orr_edit_add_rule (OrrDocument *document, const OrrNode *model, const OrrNode *target,
                                  const char *port, OrrDirection direction);
const OrrNode *orr_edit_add_animation (OrrDocument *document, const OrrNode *model, const char *port,
                                       OrrDirection direction);
const OrrNode *orr_edit_add_camera (OrrDocument *document, const double target[3], double heading,
                                    double pitch, double distance);

/* Removing a state removes the rules and animations that refer to it. Returns how many those were. */
guint orr_edit_remove (OrrDocument *document, const OrrNode *node);

/* The nearest sibling of the same type before (-1) or after (1) @node, or NULL. */
const OrrNode *orr_edit_find_neighbor (const OrrNode *node, int side);

/* Moves @node past that sibling. For a rule, this changes its precedence. */
void orr_edit_reorder (OrrDocument *document, const OrrNode *node, int side);
