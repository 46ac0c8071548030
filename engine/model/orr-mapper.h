#pragma once

#include "model/orr-document.h"

/* Keeps the results of mappings in step with their sources. Only sources are shared: every client works out
 * the same results for itself, so nothing can echo. */

/* Adds to the open step what follows from its @changes (OrrChange) so far. Only a user's edit of a result is
 * written back. The document calls this as each step ends. */
void orr_mapper_complete (OrrDocument *document, const GArray *changes, OrrOrigin origin);

/* While a world decides the types of the document's objects, no step replaces a plain one by a model. Undoing
 * that would put back values that others have since changed. */
void orr_mapper_leave_types (OrrDocument *document, gboolean leave);

/* Works out every result of a document that was just read. */
void orr_mapper_start (OrrDocument *document);
