#pragma once

#include "model/orr-transition-label.h"

/* What a transition's label names that its model does not have yet: a channel, ports and variables. */

typedef struct
{
  OrrNode *node; /* in no document yet */
  const OrrNode *holder;
} OrrDeclaration;

/* A new array of OrrDeclaration. An unknown "name?" is an input, or with @prefers_channel a channel. */
GArray *orr_declarations_plan (const OrrDocument *document, const OrrNode *model,
                               const OrrTransitionLabel *label, gboolean prefers_channel);

/* Likewise, for the name that is at fault in @text, a @property of @node or with NULL its label: a variable,
 * a port, or where values are fixed a parameter. Empty if @fault is no name that could be declared. */
GArray *orr_declarations_plan_name (const OrrDocument *document, const OrrNode *node,
                                    const OrrProperty *property, const char *text, OrrSpan fault);

/* "the channel “go” and the variable “n”" */
char *orr_declarations_describe (const GArray *declarations);

/* Within a step. */
void orr_declarations_insert (OrrDocument *document, GArray *declarations);

/* Where a new channel for the models in @holder goes: as far out as it can, short of being shared by replicas
 * or instances. */
const OrrNode *orr_declarations_find_channel_home (const OrrNode *holder);

/* Whether @label sets something called @name, which it would then declare. */
gboolean orr_declarations_cover (const OrrTransitionLabel *label, OrrSpan name);
