#include "scene/orr-cell-search.h"

#include "scene/orr-cells.h"

#include <stdlib.h>

guint32
orr_cell_find_named (const OrrSpace *space, const char *text)
{
  guint32 coords[ORR_MAX_DIMS];

  if (space->n_dims > 0 && (strchr (text, '-') || orr_cell_read_coordinates (text, coords) != space->n_dims))
    return ORR_NONE;
  for (guint32 cell = 0; cell < space->n_cells; cell++)
    if (space->n_dims > 0
            ? memcmp (orr_space_get_coords (space, cell), coords, space->n_dims * sizeof *coords) == 0
            : g_str_equal (space->names->pdata[cell], text))
      return cell;
  return ORR_NONE;
}

static gboolean
comes_before (const OrrSpace *space, guint32 a, guint32 b)
{
  for (guint axis = 0; axis < space->n_dims; axis++)
    if (orr_space_get_coords (space, a)[axis] != orr_space_get_coords (space, b)[axis])
      return orr_space_get_coords (space, a)[axis] < orr_space_get_coords (space, b)[axis];
  return FALSE;
}

guint32
orr_cell_find_first (const OrrGrid *grid)
{
  guint32 first = ORR_NONE;

  for (guint32 cell = 0; cell < grid->space->n_cells; cell++)
    if (orr_grid_shows (grid, cell) && (first == ORR_NONE || comes_before (grid->space, cell, first)))
      first = cell;
  return first;
}

static gboolean
is_in_line (const OrrSpace *space, guint32 a, guint32 b, guint along)
{
  for (guint axis = 0; axis < space->n_dims; axis++)
    if (axis != along && orr_space_get_coords (space, a)[axis] != orr_space_get_coords (space, b)[axis])
      return FALSE;
  return TRUE;
}

/* A log need not name every cell, so this steps over gaps. A @side of 0 is either side. */
static guint32
find_along (const OrrGrid *grid, guint32 from, guint axis, double side)
{
  const OrrSpace *space = grid->space;
  gint64 start = orr_space_get_coords (space, from)[axis];
  gint64 least = G_MAXINT64;
  guint32 nearest = ORR_NONE;

  for (guint32 cell = 0; cell < space->n_cells; cell++)
    {
      gint64 step = orr_space_get_coords (space, cell)[axis] - start;

      if ((side == 0 || (double) step * side > 0) && llabs (step) < least &&
          is_in_line (space, from, cell, axis) && orr_grid_shows (grid, cell))
        {
          least = llabs (step);
          nearest = cell;
        }
    }
  return nearest;
}

guint32
orr_cell_find_beside (const OrrGrid *grid, guint32 cell, int right, int back)
{
  gint64 next = cell + (gint64) (right != 0 ? right : -back * grid->n_columns);

  if (grid->space->n_dims == 0)
    return next >= 0 && next < grid->space->n_cells ? (guint32) next : ORR_NONE;
  for (guint i = 0; i < grid->space->n_dims; i++)
    {
      guint axis = grid->order[i];
      double side =
          grid->strides[axis].x * right - grid->strides[axis].y * back; /* rows count from the back */

      if (side != 0 && grid->counts[axis] > 1)
        return find_along (grid, cell, axis, side);
    }
  return ORR_NONE;
}

guint32
orr_cell_find_in_slice (const OrrGrid *grid, guint32 cell)
{
  return orr_grid_shows (grid, cell) ? cell : find_along (grid, cell, grid->slice.axis, 0);
}
