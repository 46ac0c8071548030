#pragma once

#include "geometry/orr-vec.h"
#include "model/orr-document.h"

/* Parameters that hold a path: an array of places in their model's frame. */

gboolean orr_parameter_is_path (const OrrNode *node);

/* A new array of OrrVec, as @model has them. It is empty unless all are vectors. */
GArray *orr_waypoints_read (const OrrDocument *document, const OrrNode *model, const OrrNode *parameter);

/* As an edit. Puts the point @index at @place, or a new one before it if it @inserts. One that comes within
 * @near of a neighbour is removed, unless only two are left. */
void orr_waypoints_put (OrrDocument *document, const OrrNode *model, const OrrNode *parameter, guint index,
                        gboolean inserts, OrrVec place, double near);

/* Writes @place as an expression, to a hundredth of a millimetre. */
void orr_waypoint_append (GString *text, OrrVec place);
