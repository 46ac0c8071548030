#pragma once

#include "render/orr-pass.h"

/* Draws the cell spaces that are too large for an instance a cell. Every call needs the same GL context to be
 * current. */
typedef struct _OrrCellPainter OrrCellPainter;

OrrCellPainter *orr_cell_painter_new (void);
void orr_cell_painter_free (OrrCellPainter *self);

/* After the opaque solids, and before the translucent ones. */
void orr_cell_painter_draw (OrrCellPainter *self, OrrPass *pass);
