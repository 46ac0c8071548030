#pragma once

#include "project/orr-assets.h"
#include "project/orr-replay.h"
#include "scene/orr-stage.h"

/* Adds what is wrong with the stage's document to @problems. @path is its file, or NULL. */
void orr_check_document (const OrrStage *stage, const OrrReplay *replay, const OrrAssets *assets,
                         const char *path, GPtrArray *problems);
