#pragma once

#include "model/orr-document.h"

/* Keeps the results of mappings in step with their sources. Only sources are shared: every client works out
 * the same results for itself, so nothing can echo. */

/* Adds to the open step what follows from its @changes (OrrChange) so far. Only a user's edit of a result is
 * written back. The document calls this as each step ends. */
void orr_mapper_complete (OrrDocument *document, const GArray *changes, OrrOrigin origin);

/* Works out every result of a document that was just read. */
void orr_mapper_start (OrrDocument *document);
