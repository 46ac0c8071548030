#pragma once

#include "orr-cell-inquiry.h"

#include <adwaita.h>

/* The neighbourhood as a cell saw it when it tried its rules. A click on a value goes to that cell and
 * moment. */
#define ORR_TYPE_SIGHT_GRID (orr_sight_grid_get_type ())
G_DECLARE_FINAL_TYPE (OrrSightGrid, orr_sight_grid, ORR, SIGHT_GRID, AdwBin)

GtkWidget *orr_sight_grid_new (OrrSession *session);

/* What the neighbours had on the port @slot. @account is of a trial, and is not kept. */
void orr_sight_grid_show (OrrSightGrid *self, const OrrCellAccount *account, guint slot);
