#pragma once

#include "scene/orr-frame.h"

/* Of a cell's size. */
#define ORR_CELL_FILL 0.92
#define ORR_CELL_FLAT_HEIGHT 0.06

/* What is the same for all the cells of a space. */
typedef struct
{
  const OrrCells *cells;
  gboolean in_box;
  gboolean is_crowded;  /* so many are shown that their details would be noise */
  gboolean lies_flat;   /* all but those with shapes are tiles */
  gboolean has_specks;  /* the background shrinks, so that what is inside can be seen */
  gboolean grows;       /* a cell is as wide as it is high */
  gboolean is_centered; /* in its place, rather than on its floor */
  double fill;          /* the width of one that does not grow, as a part of a cell's size */
} OrrCellStyle;

/* How one cell looks. */
typedef struct
{
  OrrColor color; /* 0 for a hidden one */
  guint mesh;
  gboolean is_shaped;  /* rather than a tile or a block */
  gboolean is_painted; /* its mesh keeps its own colours */
  double height;       /* as a part of a cell's size */
} OrrCellDress;

OrrCellStyle orr_cell_style_make (const OrrCells *cells);

/* Of a cell with @value, in the state that has @look. It does not heed a port of heights. */
OrrCellDress orr_cell_style_dress (const OrrCellStyle *self, OrrValue value, const OrrLook *look);

/* The height that the port of heights gives @cell. */
double orr_cell_style_read_height (const OrrCellStyle *self, const OrrFrame *frame, guint32 cell);

/* Both of those. */
OrrCellDress orr_frame_dress_cell (const OrrFrame *self, const OrrCellStyle *style, const OrrActor *actor,
                                   guint32 cell, guint32 state);

/* The room that a cell of @height takes about the middle of its base, in parts of its size. */
OrrBox orr_cell_style_get_room (const OrrCellStyle *self, double height);

/* The same for @cell, moved or not, in the frame of its space. */
OrrBox orr_cell_style_get_box (const OrrCellStyle *self, guint32 cell, double height);

/* @pose is that of the space. */
OrrInstance orr_cell_make_instance (const OrrCellStyle *style, const OrrCellDress *dress, OrrPose pose,
                                    guint32 actor, guint32 cell);

/* What a cell that has a shape stands on: the floor that its first state or the background would show. 0 for
 * none. */
OrrColor orr_cell_choose_floor (const OrrActor *actor);

/* The label of a cell in @state, filled in. */
char *orr_frame_dup_cell_caption (const OrrFrame *self, const OrrActor *actor, guint32 cell, guint32 state);

/* Whether its cells can look different with the same value. */
static inline gboolean
orr_actor_has_cell_states (const OrrActor *self)
{
  return self->machine && !self->cells->stand_in && self->looks->len > 1;
}
