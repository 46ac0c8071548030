#pragma once

#include "scene/orr-colormap.h"
#include "scene/orr-grid.h"
#include "scene/orr-look.h"

/* A space with more cells has a picture, in place of an instance for each. */
#define ORR_MAX_PLAIN_CELLS 4096

/* How the cells with certain values look. */
typedef struct
{
  OrrValueChoice choice;
  GArray *values; /* OrrValue */
  double low, high;
  OrrLook look;
} OrrValueLook;

typedef struct
{
  guint32 cell;
  OrrVec offset;
} OrrMovedCell;

/* How a cell space is shown. */
typedef struct
{
  OrrGrid grid;
  OrrSpace *stand_in;      /* the cells of a space that is in no log, or NULL */
  GArray *moved;           /* OrrMovedCell, in order of cell */
  const OrrCellPort *port; /* or NULL */
  guint element;
  OrrColormap *colormap;
  GArray *background; /* OrrValue */
  gboolean hide_background;
  gboolean has_plate;
  double opacity;
  guint mesh;          /* of a cell that is not background, or ORR_NONE for a block */
  GArray *value_looks; /* OrrValueLook */
  OrrRelief relief;
  const OrrCellPort *relief_port; /* NULL when it is the port that is shown */
  guint relief_element;
  double relief_low, relief_high;
  gboolean is_pictured;
  struct _OrrCellPicture *picture; /* NULL until a frame asks for it */
} OrrCells;

/* @actor need not be in the log. */
OrrCells *orr_cells_new (OrrStage *stage, const OrrActor *actor);
void orr_cells_free (OrrCells *self);

/* The middle of a cell's base, moved or not, in the frame of its space. */
OrrVec orr_cells_locate (const OrrCells *self, guint32 cell);

gboolean orr_cells_is_background (const OrrCells *self, OrrValue value);

/* The height or size that @value stands for, from 0 to 1. */
double orr_cells_find_relief (const OrrCells *self, OrrValue value);

/* The first value look that fits, or NULL. */
const OrrLook *orr_cells_find_look (const OrrCells *self, OrrValue value);

/* Makes the colour maps and legends, once the actors are in place. */
void orr_stage_color_cells (OrrStage *self);

/* Of OrrValue, borrowed from @text, which has semicolons between them. */
GArray *orr_cells_parse_values (const char *text);

/* Such as "(3,4)", or the name of a cell that has no coordinates. */
char *orr_cell_dup_name (const OrrSpace *space, guint32 cell);

/* The whole numbers in @text, whatever is between them. Returns how many, up to ORR_MAX_DIMS. */
guint orr_cell_read_coordinates (const char *text, guint32 numbers[ORR_MAX_DIMS]);

/* The same spelling for all ways to write a cell's coordinates, such as "3 4". */
char *orr_cell_normalize_name (const OrrSpace *space, const char *name);
