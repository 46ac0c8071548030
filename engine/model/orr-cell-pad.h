#pragma once

#include "cells/orr-cell-plane.h"
#include "model/orr-document.h"

/* What is being painted in a cell space. Its target is the space for the cells' initial values, a
 * <cell-variable> for those of that, or a <cell-rules> for the zone of the cells that follow them. Make it
 * anew when something else has changed the space. */
typedef struct
{
  OrrId target;
  guint zone;         /* the target's place among the space's rules, from 1; or 0 if it is not one of those */
  OrrSheet *sheet;    /* for zones, that place for each cell, or 0 outside them all */
  OrrCellValue blank; /* what an eraser leaves */
} OrrCellPad;

/* NULL if @target cannot be painted, or if saving would lose what could not be read. */
OrrCellPad *orr_cell_pad_new (const OrrNode *target, GError **error);
void orr_cell_pad_free (OrrCellPad *self);

/* The layer through @through, with the rows and columns that the scene gives the space. */
OrrCellPlane orr_cell_pad_get_plane (const OrrCellPad *self, const OrrDocument *document, OrrCoords through);

/* Changes the sheet alone. For zones, 0 takes the cell out of any, and another value puts it in the target's.
 */
gboolean orr_cell_pad_put (OrrCellPad *self, guint32 cell, const OrrCellValue *value, GError **error);

/* One step: makes the document match the sheet. */
void orr_cell_pad_save (const OrrCellPad *self, OrrDocument *document, const char *label);

/* Both, for @cells (guint32). After a failure the pad no longer matches the document. */
gboolean orr_cell_pad_paint (OrrCellPad *self, OrrDocument *document, const GArray *cells,
                             const OrrCellValue *value, GError **error);

/* As orr_cell_value_parse(), for what a person typed. */
gboolean orr_cell_pad_read_value (const char *text, OrrCellValue *value, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrCellPad, orr_cell_pad_free)
