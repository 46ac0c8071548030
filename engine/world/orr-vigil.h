#pragma once

#include "model/orr-document.h"
#include "world/orr-store.h"

/* A client that has just died still holds its leases. This watches whoever stands in the way of owning @model
 * until their lease lapses. It fails with ORR_WORLD_ERROR_TAKEN at their first sign of life. */
gboolean orr_vigil_keep (OrrStore *store, const OrrDocument *document, OrrId model, const OrrJob *job,
                         GError **error);
