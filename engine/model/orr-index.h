#pragma once

#include "model/orr-document.h"

/* Who has which name and who refers to what, without a walk of the document. The index is made at the first
 * question, and then follows each change. */

/* Makes it now, so that the first edit does not have to. */
void orr_index_prepare (OrrDocument *document);

/* Whether a child of @parent with that type has @name, whatever its case. Models share their names, and those
 * that they have in the log, over the whole document, because that is how a log finds them. */
gboolean orr_index_has_name (OrrDocument *document, const OrrType *type, const OrrNode *parent,
                             const char *name);

/* A new array of the nodes that have a reference to @target, each once. NULL if there are none. */
GPtrArray *orr_index_list_referrers (OrrDocument *document, OrrId target);

/* Likewise, those whose expressions may have @name in them: they have its first word, in any case. */
GPtrArray *orr_index_list_mentioners (OrrDocument *document, const char *name);
