#pragma once

#include "geometry/orr-plane.h"
#include "model/orr-edit.h"

/* Edits of a model’s states and rules. Those of a rule's ends and precedence serve a transition too. */

/* Whether it is a rule or a transition. */
static inline gboolean
orr_node_is_arrow (const OrrNode *self)
{
  return self->type == &orr_rule_type || self->type == &orr_transition_type;
}

/* A model's first state is its present look, so that adding one changes nothing until a rule leads to it.
 * Then this adds two: the second, which it returns, in a colour of its own. */
const OrrNode *orr_edit_add_state (OrrDocument *document, const OrrNode *model);

/* Adds just one, at a place in the diagram. */
const OrrNode *orr_edit_draw_state (OrrDocument *document, const OrrNode *model, OrrSpot at);

/* A rule on any event, from a state or for NULL from any, to @to. */
const OrrNode *orr_edit_draw_rule (OrrDocument *document, const OrrNode *from, const OrrNode *to);

/* Gives @rule those ends, and leaves its arrow to be routed anew. */
void orr_edit_attach_rule (OrrDocument *document, const OrrNode *rule, const OrrNode *from,
                           const OrrNode *to);

/* The rule from the same state that is tried just before (-1) or after (1) @rule, or NULL. */
const OrrNode *orr_edit_find_rival (const OrrNode *rule, int side);

/* Moves @rule past that one. */
void orr_edit_change_precedence (OrrDocument *document, const OrrNode *rule, int side);

/* The state that @model starts in, or NULL if it has none. */
const OrrNode *orr_edit_find_first_state (const OrrDocument *document, const OrrNode *model);
void orr_edit_set_first_state (OrrDocument *document, const OrrNode *state);

/* Within a step. Sets a place or a bend, or for NULL leaves it to the editor. */
void orr_edit_set_spot (OrrDocument *document, const OrrNode *node, const char *property,
                        const OrrSpot *spot);

/* Forgets all places and bends in the diagram of @model, which is then laid out automatically. */
void orr_edit_arrange_machine (OrrDocument *document, const OrrNode *model);

/* Within a step. Moves the states among @nodes, which have just been pasted, clear of the others of their
 * model. They keep their arrangement. */
void orr_edit_separate_states (OrrDocument *document, const GPtrArray *nodes);

/* A rule from any state to @target, or for NULL to the model's last state, which is added if need be. @port
 * may be NULL for any. */
const OrrNode *orr_edit_add_rule (OrrDocument *document, const OrrNode *model, const OrrNode *target,
                                  const char *port, OrrDirection direction);
const OrrNode *orr_edit_add_animation (OrrDocument *document, const OrrNode *model, const char *port,
                                       OrrDirection direction);
