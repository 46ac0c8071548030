#pragma once

#include "model/orr-document.h"

/* Within a transaction, before the "dimensions" of @space become @text. With another number of coordinates,
 * its neighbours, rules, zones, links and initial values are rewritten to have as many. Values go to, or come
 * from, the first layer; zones reach through all new layers. */
void orr_cell_space_refit (OrrDocument *document, const OrrNode *space, const char *text);

/* One step: the same, and sets them. FALSE, and nothing changes, if @text is no size or is too large. */
gboolean orr_edit_resize_cells (OrrDocument *document, const OrrNode *space, const char *text,
                                GError **error);
