#pragma once

#include "model/orr-document.h"

/* What lists call @node: its name, or a summary such as "idle → busy". */
char *orr_describe_title (const OrrDocument *document, const OrrNode *node);

/* A second line: what sets off a rule or an animation, such as "input on card = 1", a variable's type or a
 * binding's expression. NULL for other nodes. */
char *orr_describe_trigger (const OrrNode *node);
/* The same for any part, such as a transition's label or a joint's kind. It may be NULL or empty. */
char *orr_describe_detail (const OrrDocument *document, const OrrNode *node);

/* "definition", or what @node is an instance of and how many replicas it has, as in "belt ×3". It is empty
 * for other nodes. */
char *orr_describe_component (const OrrDocument *document, const OrrNode *node);
