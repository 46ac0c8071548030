#pragma once

#include "orr-viewport.h"
#include "project/orr-stock.h"

/* Shows a new @item at a pixel, snapped to what is near. FALSE while something else is editing. */
gboolean orr_viewport_carry (OrrViewport *self, const OrrStockItem *item, double x, double y);

/* Leaves it there, selected, as one step of undo, or else takes it away. Nothing happens if none is carried.
 */
void orr_viewport_end_carry (OrrViewport *self, gboolean keeps);
