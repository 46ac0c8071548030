#pragma once

#include "base/orr-id-map.h"
#include "base/orr-span.h"

#define ORR_MAX_DIMS 8
#define ORR_MAX_CELLS (16u << 20)

/* The size of a cell space. Its cells are numbered from 0, with the last coordinate changing fastest. */
typedef struct
{
  guint n_dims;
  guint32 dims[ORR_MAX_DIMS];
} OrrCellGrid;

/* The coordinates of a cell, or how far a neighbour is from one. Those beyond the grid's are 0. */
typedef struct
{
  gint32 at[ORR_MAX_DIMS];
} OrrCoords;

/* Both corners are inside. */
typedef struct
{
  OrrCoords low, high;
} OrrCellBox;

/* Reads "20, 30", "(20,30)" or "20 x 30". FALSE unless there are 1 to ORR_MAX_DIMS sizes above 0. */
gboolean orr_cell_grid_parse (OrrSpan text, OrrCellGrid *self);
/* "20, 30" */
char *orr_cell_grid_format (const OrrCellGrid *self);

/* G_MAXUINT32 for a grid with that many or more. */
guint32 orr_cell_grid_count (const OrrCellGrid *self);
/* How far apart the numbers of neighbours along @dim are. */
guint32 orr_cell_grid_get_stride (const OrrCellGrid *self, guint dim);

/* ORR_NONE beyond the border. */
guint32 orr_cell_grid_find (const OrrCellGrid *self, const OrrCoords *coords);
guint32 orr_cell_grid_find_neighbor (const OrrCellGrid *self, guint32 cell, const OrrCoords *offset,
                                     gboolean wraps);
OrrCoords orr_cell_grid_locate (const OrrCellGrid *self, guint32 cell);

/* Appends the cells (guint32) that are in @box, in order. */
void orr_cell_grid_list_box (const OrrCellGrid *self, const OrrCellBox *box, GArray *cells);

/* Takes "(1, -2)" off the start of @text, and returns how many numbers it has; or 0, and takes nothing. */
guint orr_coords_take (OrrSpan *text, OrrCoords *self);
/* "(1,-2)" */
void orr_coords_append (const OrrCoords *self, guint n_dims, GString *out);

/* Read "(0,1) (1,0)" and "(0,1)..(0,18) (5,5)" into OrrCoords and OrrCellBox. They return the text from the
 * first thing that is not one of those with @n_dims coordinates, which is empty if all is well. */
OrrSpan orr_coords_parse_list (OrrSpan text, guint n_dims, GArray *coords);
OrrSpan orr_cell_box_parse_list (OrrSpan text, guint n_dims, GArray *boxes);
char *orr_coords_format_list (const GArray *coords, guint n_dims);
char *orr_cell_box_format_list (const GArray *boxes, guint n_dims);

static inline gboolean
orr_coords_equal (const OrrCoords *a, const OrrCoords *b)
{
  return memcmp (a, b, sizeof *a) == 0;
}

static inline gboolean
orr_cell_box_has (const OrrCellBox *self, const OrrCoords *coords)
{
  for (guint d = 0; d < ORR_MAX_DIMS; d++)
    if (coords->at[d] < self->low.at[d] || coords->at[d] > self->high.at[d])
      return FALSE;
  return TRUE;
}
