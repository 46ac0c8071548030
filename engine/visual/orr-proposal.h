#pragma once

#include "model/orr-edit.h"
#include "visual/orr-wiring.h"

/* Visual states and rules that are made from what a log shows. */

/* There are no more colours that are told apart at a glance. */
#define ORR_MAX_PROPOSED_STATES 10

/* A state, and the values that lead to it from any other. */
typedef struct
{
  char *name;
  OrrColor color; /* 0 until it is chosen */
  OrrMatch match;
  char *value; /* or the expression */
  double above, below;
  guint64 count; /* of its events; 0 when unknown */
} OrrProposedState;

typedef enum
{
  ORR_PROPOSAL_EACH,      /* a state for each value */
  ORR_PROPOSAL_RANGES,    /* too many numbers for that */
  ORR_PROPOSAL_COMMONEST, /* too many other values */
} OrrProposalKind;

typedef struct
{
  OrrProposalKind kind;
  char *port;
  OrrDirection direction;
  GArray *states;
  char *field; /* of the state text, or NULL */
} OrrProposal;

OrrProposal *orr_proposal_new (const char *port, OrrDirection direction, const OrrHistogram *histogram);

/* The same for a field of the state text. @histogram is from orr_field_count_values(). */
OrrProposal *orr_proposal_new_for_field (const char *field, const OrrHistogram *histogram);
OrrProposal *orr_proposal_new_for_field_value (const char *field, OrrValue value);

/* One state, for @value, or for any if its type is ORR_VALUE_NONE. */
OrrProposal *orr_proposal_new_for_value (const char *port, OrrDirection direction, OrrValue value);
void orr_proposal_free (OrrProposal *self);

/* Gives the states that have no colour those that @model's states do not use yet. */
void orr_proposal_choose_colors (OrrProposal *self, const OrrNode *model);

/* Adds the states and their rules in one step, but for those whose rule @model has already. A new rule goes
 * ahead of any that would shadow it. Returns the last state, new or not, or NULL for an empty proposal. */
const OrrNode *orr_edit_accept_proposal (OrrDocument *document, const OrrNode *model, OrrProposal *proposal,
                                         guint *n_added);

/* Points a rule or an animation at a port, and at @value unless that is NULL, in one step. Of any other node
 * it sets the port alone. */
void orr_edit_set_trigger (OrrDocument *document, const OrrNode *node, const char *port,
                           OrrDirection direction, const char *value);

/* Makes a rule or an animation try @condition on each report of the model's state, in one step. */
void orr_edit_set_report_trigger (OrrDocument *document, const OrrNode *node, const char *condition);

/* Gives a range that is still 0 to 1 the span of the values in the log: the range of a rule or an animation,
 * or the scale of a colour that is bound to a port or a field. Call it in the transaction that makes @node
 * such. */
void orr_edit_fit_range (OrrDocument *document, OrrWiring *wiring, const OrrNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrProposal, orr_proposal_free)
