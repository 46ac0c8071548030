#pragma once

#include "model/orr-document.h"

/* What lists call @node: its name, or a summary such as "idle → busy". */
char *orr_describe_title (const OrrDocument *document, const OrrNode *node);

/* For a rule or an animation, what sets it off, such as "input card_in = 1". NULL for other nodes. */
char *orr_describe_trigger (const OrrNode *node);
