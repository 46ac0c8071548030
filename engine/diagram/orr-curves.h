#pragma once

#include "diagram/orr-diagram.h"

/* The shapes of edges. Each replaces the polyline @path. */

/* From outline to outline, with the @bend of an OrrDiagramEdge. It is a loop if the boxes are the same. */
void orr_curve_trace_arrow (GArray *path, const OrrDiagramBox *from, const OrrDiagramBox *to, OrrSpot bend);

/* Leaves @from and reaches @to heading right. */
void orr_curve_trace_wire (GArray *path, OrrSpot from, OrrSpot to);

/* The same, but at right angles: it takes the level lane from @start to @end. */
void orr_curve_trace_detour (GArray *path, OrrSpot from, OrrSpot start, OrrSpot end, OrrSpot to);

/* Where a ray from the middle of @box leaves it. */
OrrSpot orr_curve_find_rim (const OrrDiagramBox *box, OrrSpot heading);

/* The bend of @edge once its middle has been dragged by @shift from where @bend has it. Within @tolerance of
 * straight, it is straight. */
OrrSpot orr_curve_shift_bend (const OrrDiagramEdge *edge, OrrSpot bend, OrrSpot shift, double tolerance);
