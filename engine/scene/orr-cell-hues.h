#pragma once

#include "cells/orr-sheet.h"
#include "scene/orr-stage.h"

/* The colours of a space's initial values, for the scene before a run and for an editor. */

/* A reference to the palette (OrrColorRange) that @space shows: its own, or else its file's. NULL for none.
 */
GArray *orr_cell_space_dup_palette (const OrrNode *space, const OrrAssetTables *assets);

/* A map with the palette, scale and range of @space, which holds on to that palette. */
OrrColormap *orr_cell_colormap_new (const OrrNode *space, const OrrAssetTables *assets);
void orr_cell_colormap_free (gpointer map);

/* Where a finished @map has only a few values, they take the colours that the value looks of @cells give. */
void orr_cell_colormap_take_looks (OrrColormap *map, const OrrCells *cells);

/* The ranges of a finished @map: its palette, or one that looks much like it. */
GArray *orr_cell_colormap_list_ranges (const OrrColormap *map);

/* The same for what the scene shows of @space. */
GArray *orr_stage_list_cell_ranges (const OrrStage *stage, const OrrNode *space);

/* Whether it is in no log and has no rules, so that it has no values to show. */
static inline gboolean
orr_cells_are_blank (const OrrCells *self)
{
  return self->stand_in && !self->stand_in->initial;
}

/* Which element of a tuple @space shows before it has run. */
guint orr_cell_space_get_element (const OrrNode *space);

/* A number or "?": the value in @parts, or that @element of a tuple. */
OrrValue orr_cell_parts_get_shown (const double *parts, guint width, guint element);

/* Makes @self cover @value, which is one of those. The first becomes the usual one. */
void orr_series_note_start (OrrSeries *self, OrrValue value);
