#pragma once

#include "scene/orr-cell-palette.h"

/* Columns, rows and layers, from @low up to but without @high. */
typedef struct
{
  guint low[3], high[3];
} OrrPlaces;

/* Layers of a picture that lie one on another. */
typedef struct
{
  guint first, end;
  OrrVec origin; /* in the frame of the space: where the picture's place 0, 0, 0 would start */
} OrrStack;

/* How the cells of a large space look at one row of the trace, in a few bytes for each place. Cells that were
 * moved are not in it. */
typedef struct _OrrCellPicture
{
  OrrCellStyle style;
  guint size[3];  /* columns, rows and layers */
  GArray *stacks; /* OrrStack */
  OrrVec step;    /* from one place to the next, in the frame of the space; rows run against Y */
  OrrVec share;   /* of a step that a cell's size is */

  /* For each place: columns first, then rows, then layers. */
  guint32 *cells; /* ORR_NONE where there is none */
  guint32 *colors;
  guint16 *forms; /* NULL when all have @form */

  guint16 form;
  guint32 *states;   /* for each cell, or NULL */
  gboolean is_sheet; /* its layers are flat, and lie side by side */
  gboolean has_shapes, has_captions, has_opaque, has_translucent; /* at some time, maybe */

  guint64 revision;
  OrrPlaces changed; /* since the one before */
  gboolean is_gone;  /* its space was made anew, and its style is no longer valid */

  /* Its own. */
  guint first[3]; /* the grid's place that is its 0, 0, 0 */
  OrrRow row;
  OrrCellPalette *palette;
} OrrCellPicture;

/* NULL for a space that is not pictured. It is borrowed until the next seek or edit, and costs by the cells
 * that changed since it was last asked for. */
const OrrCellPicture *orr_frame_get_picture (const OrrFrame *self, guint32 actor);

/* To know it again later. */
const OrrCellPicture *orr_cell_picture_ref (const OrrCellPicture *self);
void orr_cell_picture_unref (const OrrCellPicture *self);

/* Of the picture of @actor and of where it is, or 0 without one. */
guint64 orr_frame_hash_picture (const OrrFrame *self, guint32 actor);

static inline gsize
orr_cell_picture_count_places (const OrrCellPicture *self)
{
  return (gsize) self->size[0] * self->size[1] * self->size[2];
}

static inline gsize
orr_cell_picture_get_index (const OrrCellPicture *self, guint column, guint row, guint layer)
{
  return ((gsize) layer * self->size[1] + row) * self->size[0] + column;
}

static inline OrrTexel
orr_cell_picture_get_texel (const OrrCellPicture *self, gsize index)
{
  return (OrrTexel){ self->colors[index], self->forms           ? self->forms[index]
                                          : self->colors[index] ? self->form
                                                                : 0 };
}

static inline guint32
orr_cell_picture_get_state (const OrrCellPicture *self, guint32 cell)
{
  return self->states ? self->states[cell] : 0;
}

/* From places, which may be fractions, to the frame of the space. */
static inline OrrVec
orr_cell_picture_locate (const OrrCellPicture *self, const OrrStack *stack, OrrVec place)
{
  return (OrrVec){ stack->origin.x + place.x * self->step.x, stack->origin.y + place.y * self->step.y,
                   stack->origin.z + place.z * self->step.z };
}

/* From a length and direction in the frame of the space to one in places. */
static inline OrrVec
orr_cell_picture_measure (const OrrCellPicture *self, OrrVec length)
{
  return (OrrVec){ length.x / self->step.x, length.y / self->step.y, length.z / self->step.z };
}

/* The part of its place that a cell of @height takes. */
OrrBox orr_cell_picture_get_room (const OrrCellPicture *self, double height);

/* The height of the highest cell that it can have. */
double orr_cell_picture_get_ceiling (const OrrCellPicture *self);
