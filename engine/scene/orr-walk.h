#pragma once

#include "scene/orr-camera.h"
#include "scene/orr-frame.h"

/* Going about inside the scene, on foot or in the air. The camera then turns about its eye, not its target.
 */

#define ORR_EYE_HEIGHT 1.7

/* Widens the lens. A walker starts on the floor, in front of what was in the middle of the view. */
void orr_walk_start (OrrCamera *camera, const OrrFrame *frame, gboolean flying);

/* By that many degrees, to the left and down. */
void orr_walk_look (OrrCamera *camera, double heading, double pitch);

/* @stride is in metres: to the right, ahead and up. A walker keeps to whatever is underfoot, climbs what is
 * as low as a step, and slides along what is higher. */
void orr_walk_step (OrrCamera *camera, const OrrFrame *frame, OrrVec stride, gboolean flying);
