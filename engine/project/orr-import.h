#pragma once

#include "project/orr-assets.h"
#include "project/orr-replay.h"

/* Gives @document a node for each model of @replay that it lacks, and lays those out. Nodes that it has are
 * left as they are. This is no edit, so it cannot be undone. Returns how many it added. */
guint orr_import_models (OrrDocument *document, const OrrReplay *replay, OrrAssets *assets);

/* Within a step. Takes out the models that were added for @before and that @after lacks, unless they have
 * been given more than a place. */
void orr_import_withdraw_models (OrrDocument *document, const OrrTrace *before, const OrrTrace *after);

/* Takes every model out again, for a log whose structure turns out otherwise once all of it is read. */
void orr_import_forget_models (OrrDocument *document);
