#pragma once

#include "model/orr-document.h"

/* What keeps expressions true when a row of replicas gives way to single models. Call these within a step. */

/* Puts numbers for `index` and `count` in @model, which was that replica, and in what it holds. */
void orr_unroll_replica (OrrDocument *document, const OrrNode *model, guint32 index, guint32 count);

/* Puts an array of the siblings @singles wherever @row is named, just before it is removed. Returns FALSE if
 * some use could not be rewritten. */
gboolean orr_unroll_row (OrrDocument *document, const OrrNode *row, const GPtrArray *singles);
