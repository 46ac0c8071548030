#pragma once

#include "model/orr-document.h"
#include "world/orr-store.h"

/* The tables "class" and "attribute" as the <class> nodes of a document that holds nothing else. What matches
 * a built-in type by name and kind is left out. */
OrrDocument *orr_store_read_classes (OrrStore *self, GError **error);

/* Makes in the tables the changes that lead from the <class> nodes of @before, which may be NULL, to those of
 * @after. */
gboolean orr_store_change_classes (OrrStore *self, const OrrDocument *before, const OrrDocument *after,
                                   GError **error);
