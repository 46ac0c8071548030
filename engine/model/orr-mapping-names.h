#pragma once

#include "model/orr-document.h"

/* Whether @property is one by which a mapping names a class, an attribute or a parameter. */
gboolean orr_mapping_names_by (const OrrProperty *property);

/* What it could name there (char *), the likeliest first. */
GPtrArray *orr_mapping_list_names (const OrrDocument *document, const OrrNode *mapping,
                                   const OrrProperty *property);

/* One step. It starts from @selection, which may be NULL: a class, a field, an object or an attribute. */
const OrrNode *orr_edit_add_mapping (OrrDocument *document, const OrrNode *selection);
