#pragma once

#include "base/orr-problems.h"
#include "cells/orr-sheet.h"
#include "model/orr-document.h"

/* The initial values of a cell space. A <cell-variable>, or the space itself for its ports, has one value for
 * all cells, and holds a <cell-values> for each line of cells that differs from it. So painting a cell
 * changes one short line of the file. @holder is either of the two. */

/* What is wrong is left out, and added to @problems, which may be NULL. NULL if the sheet would be too large.
 */
OrrSheet *orr_cell_sheet_read (const OrrNode *holder, const OrrCellGrid *grid, GPtrArray *problems);

/* Adds what reading would find wrong with @node alone, which is a holder or a <cell-values>. It costs by the
 * text. */
void orr_cell_sheet_check (const OrrNode *node, const OrrCellGrid *grid, GPtrArray *problems);

/* The width that the sheet would have, found without making it. */
guint orr_cell_sheet_measure (const OrrNode *holder);

/* Makes @holder start as @sheet does, within a transaction. Only the nodes that differ are touched. */
void orr_cell_sheet_write (OrrDocument *document, const OrrNode *holder, const OrrSheet *sheet);
