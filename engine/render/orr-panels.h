#pragma once

#include "render/orr-renderer.h"

/* The cards that tell how a picture was made. They stand above its legends. */

/* A blank one, to be placed among the labels before the time that those take is known. */
cairo_surface_t *orr_panel_new_statistics (double scale);
void orr_panel_paint_statistics (cairo_surface_t *panel, OrrOverlay *overlay, const OrrTheme *theme,
                                 const OrrShot *shot, const OrrDrawCounts *counts);

/* What the lines of a survey mean. */
cairo_surface_t *orr_panel_new_key (OrrOverlay *overlay, const OrrTheme *theme, const OrrShot *shot,
                                    const OrrSurveyCounts *counts);
