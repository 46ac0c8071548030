#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* The selected cell: its values, its history and how far it has been moved. It hides while there is none. */
#define ORR_TYPE_CELL_PAGE (orr_cell_page_get_type ())
G_DECLARE_FINAL_TYPE (OrrCellPage, orr_cell_page, ORR, CELL_PAGE, GtkBox)

OrrCellPage *orr_cell_page_new (OrrSession *session);
void orr_cell_page_update (OrrCellPage *self, OrrChanged what);

/* Puts the focus where the coordinates of another cell are typed. */
void orr_cell_page_ask (OrrCellPage *self);
