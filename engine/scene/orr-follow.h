#pragma once

#include "scene/orr-camera.h"
#include "scene/orr-frame.h"

/* Saved cameras, which may follow a model from where a frame draws it. */

/* The camera that @document is first seen through, or NULL to frame all of it. What runs may go far, so it
 * has its first. */
const OrrNode *orr_follow_find_opening (const OrrDocument *document);

/* The view of the camera @node at the playhead of @frame. */
OrrCamera orr_camera_from_frame (const OrrFrame *frame, const OrrNode *node);

/* The pose that the view of the camera @node is relative to. FALSE, and the world's, if it follows nothing.
 */
gboolean orr_follow_get_anchor (const OrrFrame *frame, const OrrNode *node, OrrPose *anchor);

/* @camera, taken along as its anchor goes @from one pose @to another. */
OrrCamera orr_follow_carry (OrrCamera camera, OrrPose from, OrrPose to);

/* These are each one step of undo, after which @frame is out of date. */

/* Makes the camera @node show what @camera does, at the playhead of @frame. */
void orr_follow_update_camera (OrrDocument *document, const OrrFrame *frame, const OrrNode *node,
                               OrrCamera camera);

/* Saves @camera. With a model to follow, it is aimed at that. */
const OrrNode *orr_follow_add_camera (OrrDocument *document, OrrCamera camera, const OrrNode *followed);
