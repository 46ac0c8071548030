#pragma once

#include "trace/orr-stats.h"

#include <adwaita.h>

/* The rows of an OrrStats, sorted by a click on a heading. Its signal "chosen" comes when the user picks a
 * row, and "activated" at a double click or Enter. */
#define ORR_TYPE_STATS_TABLE (orr_stats_table_get_type ())
G_DECLARE_FINAL_TYPE (OrrStatsTable, orr_stats_table, ORR, STATS_TABLE, AdwBin)

/* @stats may be NULL. The order and the chosen row are kept. */
void orr_stats_table_set_stats (OrrStatsTable *self, OrrStats *stats);
/* NULL if there is none. */
const OrrStat *orr_stats_table_get_chosen (OrrStatsTable *self);
