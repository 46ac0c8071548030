#pragma once

#include "trace/orr-stats.h"

/* A table of statistics, for people and for programs. A missing figure is left out, and never NaN. */

/* The two columns that come before the figures. */
enum
{
  ORR_STAT_COLUMN_NONE = -3,
  ORR_STAT_COLUMN_COMPONENT,
  ORR_STAT_COLUMN_TITLE
};

/* Translated. @column is one of those, or an OrrStatFigure. */
const char *orr_stat_column_get_label (int column);
/* "wait (s)" or "state busy" */
char *orr_stat_dup_title (const OrrStat *self);
/* Rounded; "" if it has none. */
OrrDigits orr_stat_format (const OrrStat *self, OrrStatFigure figure);
/* What in the trace it was worked out from: a "state", "input", "output", "variable" or "cells", or "" for
 * the model as a whole; and the name of that, which the caller frees. */
const char *orr_stat_find_source (const OrrStat *self, char **name);
gboolean orr_stats_has_figure (const OrrStats *self, OrrStatFigure figure);

/* The numbers of its rows (guint), in the order of @column. Rows that lack it come last either way. */
GArray *orr_stats_sort (const OrrStats *self, int column, gboolean descends);

/* "00:01:40:000 to 01:00:00:000, seed 1" */
char *orr_stats_describe_range (const OrrStats *self);

/* Aligned columns, with the first @max_rows rows. */
void orr_stats_append_text (const OrrStats *self, guint max_rows, GString *out);
/* Each row has its unit, the range and the seed. With @by_tabs it is for the clipboard. */
void orr_stats_append_csv (const OrrStats *self, gboolean by_tabs, GString *out);
/* An array with an object for each component. Results are left out. */
void orr_stats_append_components_json (const OrrStats *self, GString *out);
void orr_stats_append_json (const OrrStats *self, GString *out);
