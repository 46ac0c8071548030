#pragma once

#include "visual/orr-visual.h"

/* Expressions as someone who is writing them needs to see them: in the light of the log. */

typedef struct
{
  const OrrProperty *property;
  guint start, end; /* bytes of its text */
  char *message;
} OrrExpressionFault;

/* The names of @model, with the ports and the fields that the log has for it. If it has any ports there, no
 * others may be named. */
OrrExprScope *orr_visual_make_scope (OrrVisual *self, const OrrNode *model);

/* The names of that property of @node, or for NULL those of the whole label of a rule or a transition. */
OrrExprScope *orr_visual_make_scope_for (OrrVisual *self, const OrrNode *node, const OrrProperty *property);

/* What would be wrong with @text as that property of @node, or for NULL as the whole label of a rule; or
 * NULL. */
char *orr_visual_check_text (OrrExprScope *scope, const OrrNode *node, const OrrProperty *property,
                             const char *text, OrrExprRange *range);

/* What is wrong with the expressions of @node (OrrExpressionFault), or NULL. */
GArray *orr_visual_check_node (OrrVisual *self, const OrrNode *node);
