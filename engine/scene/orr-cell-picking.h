#pragma once

#include "scene/orr-frame.h"

/* What stands in for the instances of a pictured space. Neither does anything for other actors. */

/* How far along @ray the first cell in the picture of @actor is, and which @cell that is. Infinity for none.
 */
double orr_frame_cast_cells (const OrrFrame *self, guint32 actor, OrrRay ray, guint32 *cell);

/* Appends to @instances the blocks to outline for @cell, or for ORR_NONE the whole space. */
void orr_frame_list_cell_blocks (const OrrFrame *self, guint32 actor, guint32 cell, GArray *instances);
