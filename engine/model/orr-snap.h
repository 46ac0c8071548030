#pragma once

#include "model/orr-connectors.h"

/* What moving models does to their connections. All of it is within a step, and @models are as
 * orr_transform_list_movable() gives them. */

/* Before a move: a new array of the snapped joints between @models and the rest. */
GArray *orr_snap_list_joints (const OrrDocument *document, const GPtrArray *models);

/* After it. Those of @joints, which may be NULL, that were pulled apart are disconnected. If a free connector
 * is within @reach of one that it fits, the models shift and turn until the two meet. All that then meet are
 * connected. Returns whether any do. */
gboolean orr_snap_settle (OrrDocument *document, const GPtrArray *models, const GArray *joints, double reach);

/* Puts a new @model at @point of the world, and settles it. It also snaps if @point itself is within reach.
 */
gboolean orr_snap_drop (OrrDocument *document, const OrrNode *model, OrrVec point, double reach);

/* Puts @model at a free end of @anchor. FALSE, with nothing changed, if none fits. */
gboolean orr_snap_append (OrrDocument *document, const OrrNode *model, const OrrNode *anchor);
