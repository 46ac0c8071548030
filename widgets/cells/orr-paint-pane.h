#pragma once

#include "orr-cell-view.h"

/* An OrrCellView between its tools, and the choice of what to paint, with which value and in which layer. */
#define ORR_TYPE_PAINT_PANE (orr_paint_pane_get_type ())
G_DECLARE_FINAL_TYPE (OrrPaintPane, orr_paint_pane, ORR, PAINT_PANE, GtkBox)

OrrPaintPane *orr_paint_pane_new (OrrSession *session);
OrrCellView *orr_paint_pane_get_view (OrrPaintPane *self);

/* Call it when @space, which may be NULL, is another or has changed. */
void orr_paint_pane_show (OrrPaintPane *self, const OrrNode *space);
