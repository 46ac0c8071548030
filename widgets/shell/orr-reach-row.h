#pragma once

#include "world/orr-replica.h"

#include <adwaita.h>

/* Says how much of a large world is loaded, and chooses how far that goes, by the action "win.load-within".
 */
#define ORR_TYPE_REACH_ROW (orr_reach_row_get_type ())
G_DECLARE_FINAL_TYPE (OrrReachRow, orr_reach_row, ORR, REACH_ROW, AdwBin)

OrrReachRow *orr_reach_row_new (void);

/* It is hidden unless @replica, which may be NULL, can be loaded by area. */
void orr_reach_row_show (OrrReachRow *self, const OrrReplica *replica);
