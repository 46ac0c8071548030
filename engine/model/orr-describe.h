#pragma once

#include "model/orr-document.h"

/* What lists call @node: its name, or a summary such as "idle → busy". */
char *orr_describe_title (const OrrDocument *document, const OrrNode *node);

/* A second line: what sets off a rule or an animation, such as "input on card = 1", a variable's type or a
 * binding's expression. NULL for other nodes. */
char *orr_describe_trigger (const OrrNode *node);
