#pragma once

#include "orr-finder.h"

#include <adwaita.h>

/* The panel beside the timeline: how a search for collisions is going, what it found, and what to do next. It
 * is hidden while there is neither a search nor results. */
#define ORR_TYPE_COLLISION_LIST (orr_collision_list_get_type ())
G_DECLARE_FINAL_TYPE (OrrCollisionList, orr_collision_list, ORR, COLLISION_LIST, AdwBin)

void orr_collision_list_set_finder (OrrCollisionList *self, OrrFinder *finder);
