#pragma once

#include "project/orr-assets.h"

/* Collision shapes are often coarse, and those of links that are near each other overlap before anything has
 * moved. Within a transaction, this has such links of @robot pass each other, with a note for each pair. */
void orr_robot_excuse_overlaps (OrrDocument *document, const OrrNode *robot, const OrrAssets *assets,
                                const char *file, GPtrArray *problems);
