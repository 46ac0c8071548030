#pragma once

#include "orr-finder.h"
#include "orr-lanes.h"

#include <gtk/gtk.h>

/* The lane of the timeline that marks collisions. It stays under the header while the others scroll. A
 * contact is a diamond with a solid bar, and a broken clearance a hollow triangle with a thin one. */

#define ORR_COLLISION_LANE_HEIGHT 22

/* It is there only while @finder has found some. */
int orr_collision_lane_get_height (OrrFinder *finder);

/* @widget gives the colours. */
void orr_collision_lane_paint (OrrFinder *finder, const OrrLanes *lanes, GtkWidget *widget, cairo_t *cr,
                               PangoLayout *layout);

/* The collision at that pixel of the timeline, or ORR_NONE. */
guint orr_collision_lane_pick (OrrFinder *finder, const OrrLanes *lanes, double x, double y);
/* The tooltip there, or NULL. */
char *orr_collision_lane_describe (OrrFinder *finder, const OrrLanes *lanes, double x, double y);

/* The sign of a contact, or of a broken clearance, in the present colour of @cr. */
void orr_collision_paint_sign (cairo_t *cr, gboolean is_near, double x, double y);
