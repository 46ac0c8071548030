#pragma once

#include "scene/orr-frame.h"

/* What models stand on. Locked ones bear weight like any other. @models are as from
 * orr_transform_list_movable(), and never bear each other. */

/* Whether it is a floor plan, a backdrop, terrain or a plane in the state that it shows. */
gboolean orr_footing_is_scenery (const OrrFrame *frame, guint32 actor);

/* Where something lands that is aimed along @ray at the point @floor: on the platform, terrain or sheet in
 * the way, if any. */
OrrVec orr_footing_find_ground (const OrrFrame *frame, OrrRay ray, OrrVec floor);

/* The height of the terrain above or below @point, or NAN where there is none. */
double orr_footing_measure_terrain (const OrrFrame *frame, OrrVec point);

/* For each of @models, how far it must rise to keep to the terrain when it goes by @shift from its place in
 * @feet. It is zero for one that did not stand on the terrain, or on the ground beside it. */
double *orr_footing_find_rises (const OrrFrame *frame, const GPtrArray *models, const OrrVec *feet,
                                OrrVec shift);

/* Stands each on the highest thing below it, as one step of undo, after which @frame is out of date. One that
 * is under terrain, or under its platform, comes up. */
void orr_footing_drop (OrrDocument *document, const OrrFrame *frame, const GPtrArray *models);
