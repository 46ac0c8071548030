#pragma once

#include "diagram/orr-layout.h"
#include "geometry/orr-plane.h"

#define ORR_GRID_LAYOUT_LIMIT 24

/* Puts up to ORR_GRID_LAYOUT_LIMIT boxes in columns and rows, which count from 0, so that straight edges are
 * short and seldom cross each other or a box. This suits state machines, whose cycles layers would stretch
 * into a line. Those marked in @firsts tend to the top left. */
void orr_grid_layout_arrange (OrrSpot *places, guint n_boxes, const OrrLayoutEdge *edges, guint n_edges,
                              const gboolean *firsts);
