#pragma once

#include "cells/orr-rulebook.h"
#include "model/orr-document.h"

/* A <cell-space> and its parts, read for the engine that runs them. The ids in a plan are those of nodes. */

/* Whether @space has rules, and so runs. */
gboolean orr_cell_space_has_rules (const OrrNode *space);

/* FALSE if its "dimensions" are no size, or have more than ORR_MAX_CELLS. */
gboolean orr_cell_space_read_grid (const OrrNode *space, OrrCellGrid *grid);

/* What is wrong is left out, and added to @problems, which may be NULL. NULL only for a faulty size. Without
 * @has_sheets it costs nothing by the cells, which suits an editor. */
OrrCellPlan *orr_cell_space_read_plan (const OrrNode *space, gboolean has_sheets, GPtrArray *problems);

/* "line 3, column 9 of the rules “life”" */
char *orr_rule_fault_describe_place (const OrrRuleFault *fault);

/* orr_rulebook_new() for a plan of @space, with each fault as a problem of its node. */
OrrRulebook *orr_cell_space_compile (const OrrNode *space, const OrrCellPlan *plan, GPtrArray *problems);
