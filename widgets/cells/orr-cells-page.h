#pragma once

#include "orr-cell-view.h"

/* Edits the cell space that was last selected: its size, neighbourhood, palette, initial values and rules.
 * Its signal "changed" comes when that space may be another. */
#define ORR_TYPE_CELLS_PAGE (orr_cells_page_get_type ())
G_DECLARE_FINAL_TYPE (OrrCellsPage, orr_cells_page, ORR, CELLS_PAGE, GtkWidget)

OrrCellsPage *orr_cells_page_new (OrrSession *session);

/* NULL if the document has none. */
const OrrNode *orr_cells_page_get_space (OrrCellsPage *self);

/* Brings the canvas to the front, and returns it. */
OrrCellView *orr_cells_page_show_canvas (OrrCellsPage *self);
