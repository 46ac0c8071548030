#pragma once

#include "model/orr-placement.h"

/* Moving, turning and scaling models together, in the world. Each is one step of undo, and takes what
 * orr_transform_list_movable() gives. */

/* A new array of the models among @nodes that are neither locked nor held by another of them. */
GPtrArray *orr_transform_list_movable (const GPtrArray *nodes);

void orr_transform_move (OrrDocument *document, const GPtrArray *models, OrrVec by);
void orr_transform_turn (OrrDocument *document, const GPtrArray *models, OrrVec pivot, OrrQuat turn);

/* Stretches them, and all that they hold, away from the origin of @about and along its axes. Shapes are never
 * sheared: each side of one that stands askew grows as a line in its direction would. */
void orr_transform_scale (OrrDocument *document, const GPtrArray *models, OrrPose about, OrrVec factors);

/* Within a transaction. */
void orr_transform_shift (OrrDocument *document, const OrrNode *model, OrrVec by);
