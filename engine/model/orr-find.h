#pragma once

#include "base/orr-fuzzy.h"
#include "model/orr-document.h"

typedef struct
{
  const OrrNode *node;
  int score;
} OrrFound;

/* Up to @limit nodes (OrrFound) whose names match @query: the best first, and equals in the document's order.
 */
GArray *orr_find_named (const OrrDocument *document, const OrrFuzzy *query, guint limit);
