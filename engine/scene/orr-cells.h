#pragma once

#include "scene/orr-colormap.h"
#include "scene/orr-grid.h"
#include "scene/orr-look.h"

/* How a cell space is shown. */
typedef struct
{
  OrrGrid grid;
  const OrrCellPort *port; /* or NULL */
  guint element;
  OrrColormap *colormap;
  GArray *background; /* OrrValue */
  gboolean hide_background;
} OrrCells;

OrrCells *orr_cells_new (OrrStage *stage, const OrrActor *actor);
void orr_cells_free (OrrCells *self);

/* Makes the colour maps and legends, once the actors are in place. */
void orr_stage_color_cells (OrrStage *self);
