#pragma once

#include "base/orr-color.h"
#include "model/orr-document.h"

/* The palette that a cell space keeps in <cell-color> nodes, as an array of OrrColorRange. */

/* NULL if it has none. */
GArray *orr_cell_colors_read (const OrrNode *space);

/* Within a transaction. Only the nodes that differ are touched. */
void orr_cell_colors_write (OrrDocument *document, const OrrNode *space, const GArray *ranges);

/* One step: the same, and puts the palette to use in place of any file or scale. */
void orr_edit_set_palette (OrrDocument *document, const OrrNode *space, const GArray *ranges);

/* Appends a range that is as wide as the last, and comes after all. */
void orr_palette_extend (GArray *ranges);

/* The value that stands for a range: a whole number if it holds one. */
double orr_color_range_get_value (const OrrColorRange *self);
