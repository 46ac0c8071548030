#pragma once

#include "formats/csv/orr-table-plan.h"

/* What the first cells of a table's columns show. */

/* Sets the decimal marks, and each column's "is_numeric" and "stamps". */
void orr_table_plan_survey (OrrTablePlan *self, const char *path, OrrDecimalMark given, GPtrArray *problems);

/* Whether a cell of @column comes twice. */
gboolean orr_table_plan_repeats (const OrrTablePlan *self, guint column);

/* Whether its numbers rise, and never fall. */
gboolean orr_table_plan_rises (const OrrTablePlan *self, guint column);

/* Its first number, or NaN. */
double orr_table_plan_read_first (const OrrTablePlan *self, guint column);
