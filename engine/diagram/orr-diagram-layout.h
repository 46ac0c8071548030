#pragma once

#include "diagram/orr-diagram.h"

/* Finds places for the boxes that have none, and routes the edges. With none placed, the whole is arranged;
 * else each newcomer goes to a free spot near its neighbours. */
void orr_diagram_lay_out (OrrDiagram *self);

/* The place on the grid nearest to @near where a box of that size is clear of all others, and of labels. */
OrrSpot orr_diagram_find_room (const OrrDiagram *self, OrrSpot near, double width, double height);
