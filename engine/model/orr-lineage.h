#pragma once

#include "model/orr-about-type.h"
#include "model/orr-document.h"

/* How a definition in one document is known in another, what it needs there, and whether the two agree. */

/* A text of the library entry of @definition, or "". */
const char *orr_lineage_get (const OrrNode *definition, const char *property);

/* What the library knows it by: the source that it was copied from, or else its name. */
const char *orr_lineage_get_key (const OrrNode *definition);

/* Whether it is a definition that was copied from the library. */
gboolean orr_lineage_is_copy (const OrrNode *node);

/* A new array of @definition and of the definitions, parameters and channels outside it that it uses, however
 * indirectly, in the order of the document. */
GPtrArray *orr_lineage_list_needs (const OrrDocument *document, const OrrNode *definition);

/* The child of the root of @document that stands for @need of @source, or NULL. A definition does so by its
 * key, or by being just the same. */
const OrrNode *orr_lineage_find (const OrrDocument *document, const OrrDocument *source, const OrrNode *need);

/* Of all that an instance takes from @definition. Ids and the layout of diagrams do not count. */
guint64 orr_lineage_hash (const OrrDocument *document, const OrrNode *definition);

/* Whether an instance takes @property of a model from its definition. */
gboolean orr_lineage_passes_on (const OrrProperty *property);
