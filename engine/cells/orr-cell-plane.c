#include "cells/orr-cell-plane.h"

#include "base/orr-array.h"
#include "base/orr-random.h"

OrrCellPlane
orr_cell_plane_make (const OrrCellGrid *grid, guint row_dim, guint column_dim, OrrCoords through)
{
  if (grid->n_dims == 1)
    return (OrrCellPlane){ ORR_NONE, 0, 0, 1, grid->dims[0], grid->dims[0], 1 };
  through.at[row_dim] = through.at[column_dim] = 0;
  return (OrrCellPlane){ row_dim,
                         column_dim,
                         orr_cell_grid_find (grid, &through),
                         grid->dims[row_dim],
                         grid->dims[column_dim],
                         orr_cell_grid_get_stride (grid, row_dim),
                         orr_cell_grid_get_stride (grid, column_dim) };
}

static void
add_spot (const OrrCellPlane *self, OrrCellSpot spot, GArray *cells)
{
  guint32 cell = orr_cell_plane_find (self, spot);

  if (cell != ORR_NONE)
    g_array_append_val (cells, cell);
}

/* The corners of the rectangle of @a and @b, grown by @margin and cut at the border. */
static void
bound (const OrrCellPlane *self, OrrCellSpot a, OrrCellSpot b, gint32 margin, OrrCellSpot *low,
       OrrCellSpot *high)
{
  *low = (OrrCellSpot){ MAX (MIN (a.row, b.row) - margin, 0), MAX (MIN (a.column, b.column) - margin, 0) };
  *high = (OrrCellSpot){ MIN (MAX (a.row, b.row) + margin, (gint32) self->n_rows - 1),
                         MIN (MAX (a.column, b.column) + margin, (gint32) self->n_columns - 1) };
}

static void
list_thin_line (const OrrCellPlane *self, OrrCellSpot from, OrrCellSpot to, GArray *cells)
{
  double down = to.row - from.row, across = to.column - from.column;
  gint32 n_steps = (gint32) MAX (fabs (down), fabs (across));

  add_spot (self, from, cells);
  for (gint32 i = 1; i <= n_steps; i++)
    add_spot (self,
              (OrrCellSpot){ from.row + (gint32) lround (down * i / n_steps),
                             from.column + (gint32) lround (across * i / n_steps) },
              cells);
}

void
orr_cell_plane_list_line (const OrrCellPlane *self, OrrCellSpot from, OrrCellSpot to, guint size,
                          GArray *cells)
{
  double down = to.row - from.row, across = to.column - from.column;
  double length = MAX (down * down + across * across, 1);
  /* A brush of even width is centred on a corner. */
  double shift = size % 2 ? 0 : 0.5, radius = size / 2.0 - 0.1;
  OrrCellSpot low, high;

  if (size <= 1)
    {
      list_thin_line (self, from, to, cells);
      return;
    }
  bound (self, from, to, (gint32) size / 2, &low, &high);
  for (OrrCellSpot spot = low; spot.row <= high.row; spot.row++)
    for (spot.column = low.column; spot.column <= high.column; spot.column++)
      {
        double y = spot.row - from.row - shift, x = spot.column - from.column - shift;
        double along = CLAMP ((y * down + x * across) / length, 0, 1);

        y -= along * down;
        x -= along * across;
        if (x * x + y * y <= radius * radius)
          add_spot (self, spot, cells);
      }
}

void
orr_cell_plane_list_rectangle (const OrrCellPlane *self, OrrCellSpot corner, OrrCellSpot opposite,
                               GArray *cells)
{
  OrrCellSpot low, high;

  bound (self, corner, opposite, 0, &low, &high);
  for (OrrCellSpot spot = low; spot.row <= high.row; spot.row++)
    for (spot.column = low.column; spot.column <= high.column; spot.column++)
      add_spot (self, spot, cells);
}

void
orr_cell_plane_list_region (const OrrCellPlane *self, const OrrSheet *sheet, OrrCellSpot start, GArray *cells)
{
  static const OrrCellSpot sides[] = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } };
  g_autofree guint8 *is_listed = g_malloc0 (sheet->n_cells);
  guint32 first = orr_cell_plane_find (self, start);

  if (first == ORR_NONE)
    return;
  is_listed[first] = TRUE;
  g_array_append_val (cells, first);
  for (guint next = cells->len - 1; next < cells->len; next++)
    {
      OrrCellSpot spot = orr_cell_plane_locate (self, g_array_index (cells, guint32, next));

      for (guint i = 0; i < G_N_ELEMENTS (sides); i++)
        {
          guint32 cell = orr_cell_plane_find (
              self, (OrrCellSpot){ spot.row + sides[i].row, spot.column + sides[i].column });

          if (cell == ORR_NONE || is_listed[cell] ||
              !orr_cell_value_is_same (orr_sheet_get (sheet, cell), orr_sheet_get (sheet, first),
                                       sheet->width))
            continue;
          is_listed[cell] = TRUE;
          g_array_append_val (cells, cell);
        }
    }
}

void
orr_cells_scatter (GArray *cells, double share, guint64 seed)
{
  guint32 *all = (guint32 *) cells->data;
  guint n_kept = 0;

  for (guint i = 0; i < cells->len; i++)
    if (orr_random_unit (&(OrrRandom){ seed, 0, all[i] }) < share)
      all[n_kept++] = all[i];
  g_array_set_size (cells, n_kept);
}

/* Takes the cells of @box out of @is_left if all are in it. @cells is room to work in. */
static gboolean
claim (const OrrCellGrid *grid, const OrrCellBox *box, guint8 *is_left, GArray *cells)
{
  if (!is_left[orr_cell_grid_find (grid, &box->low)])
    return FALSE;
  orr_cell_grid_list_box (grid, box, g_array_set_size (cells, 0));
  for (guint i = 0; i < cells->len; i++)
    if (!is_left[g_array_index (cells, guint32, i)])
      return FALSE;
  for (guint i = 0; i < cells->len; i++)
    is_left[g_array_index (cells, guint32, i)] = FALSE;
  return TRUE;
}

GArray *
orr_sheet_list_boxes (const OrrSheet *sheet, double value)
{
  const OrrCellGrid *grid = &sheet->grid;
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree guint8 *is_left = g_malloc0 (sheet->n_cells);
  GArray *boxes = orr_array_new (sizeof (OrrCellBox), NULL);

  for (guint32 cell = 0; cell < sheet->n_cells; cell++)
    is_left[cell] = *orr_sheet_get (sheet, cell) == value;
  for (guint32 cell = 0; cell < sheet->n_cells; cell++)
    {
      OrrCellBox box;

      if (!is_left[cell])
        continue;
      box.low = box.high = orr_cell_grid_locate (grid, cell);
      for (guint d = grid->n_dims; d-- > 0;)
        for (OrrCellBox face = box;; box.high.at[d]++)
          {
            face.low.at[d] = face.high.at[d] = box.high.at[d] + 1;
            if ((guint32) face.low.at[d] == grid->dims[d] || !claim (grid, &face, is_left, cells))
              break;
          }
      g_array_append_val (boxes, box);
    }
  return boxes;
}
