#pragma once

#include "diagram/orr-plot.h"
#include "formats/figure/orr-plate.h"

/* Plots in files. */

#define ORR_PLATE_PLOT_WIDTH 720
#define ORR_PLATE_PLOT_HEIGHT 400

/* The plot of @sheet is borrowed. */
OrrPlate *orr_plate_new_sheet (const OrrPlotSheet *sheet);

/* This page, with two pixels to a unit. */
gboolean orr_plate_write_png (OrrPlate *self, const char *title, const char *path, OrrJob *job,
                              GError **error);
