#pragma once

#include "geometry/orr-vec.h"
#include "model/orr-document.h"

/* Where models stand, from the document alone. */

#define ORR_PLATFORM_HEIGHT 0.22

/* A model of automatic shape that holds others is drawn as a slab, and they stand on top of it. */
gboolean orr_placement_is_platform (const OrrNode *model);

/* Within its parent. Both leave out its own joints. */
OrrPose orr_placement_get_local (const OrrNode *model);
OrrPose orr_placement_get_world (const OrrNode *model);

/* The frame in which the children of @parent are placed, with its joints as they start. It may be the root.
 */
OrrPose orr_placement_get_frame (const OrrNode *parent);

/* Within a transaction. Numbers are rounded to millionths, so that files stay readable. */
void orr_placement_set_world (OrrDocument *document, const OrrNode *model, OrrPose pose);

/* Sets a vector, rounded in the same way. */
void orr_placement_set_vector (OrrDocument *document, const OrrNode *node, const char *name, OrrVec value);

#define ORR_LEAST_SIZE 0.001

/* The lengths of its sides, each at least that. The signs, which mirror its shape, are left out and kept. */
OrrVec orr_placement_get_size (const OrrNode *model);
void orr_placement_set_size (OrrDocument *document, const OrrNode *model, OrrVec size);

/* By itself or by an ancestor. */
gboolean orr_placement_is_locked (const OrrNode *node);
