#include "cells/orr-halo.h"

/* The shortest way to the same cell. Beyond an open border, one place is as good as another. */
static gint32
shorten (const OrrCellPlan *plan, guint neighbor, guint dim)
{
  gint32 size = (gint32) plan->grid.dims[dim],
         offset = g_array_index (plan->neighbors, OrrCoords, neighbor).at[dim];

  if (!plan->wraps)
    return CLAMP (offset, -size, size);
  offset = (offset % size + size) % size;
  return offset > size / 2 ? offset - size : offset;
}

static gsize
find_place (const OrrHalo *self, const OrrCoords *coords)
{
  /* A swath at either end keeps the lanes beside the first and last cells within the plane. */
  gsize place = ORR_SWATH_LANES;

  for (guint d = 0; d < self->plan->grid.n_dims; d++)
    place += ((gsize) coords->at[d] + self->before[d]) * self->strides[d];
  return place;
}

static void
mark (OrrLaneSet *sets, gsize from, gsize to)
{
  while (from < to)
    {
      gsize lane = from % ORR_SWATH_LANES, count = MIN (to - from, ORR_SWATH_LANES - lane);

      sets[from / ORR_SWATH_LANES] |= ~(OrrLaneSet) 0 >> (ORR_SWATH_LANES - count) << lane;
      from += count;
    }
}

static void
mark_row (OrrHalo *self, const OrrCoords *first)
{
  const OrrCellGrid *grid = &self->plan->grid;
  guint last = grid->n_dims - 1;
  gsize start = find_place (self, first), end = start + grid->dims[last];

  mark (self->cells, start, end);
  if (!self->plan->wraps)
    return;
  mark (self->edges, start, start + self->after[last]);
  mark (self->edges, end - self->before[last], end);
  for (guint d = 0; d < last; d++)
    if ((guint32) first->at[d] < self->after[d] || (guint32) first->at[d] >= grid->dims[d] - self->before[d])
      mark (self->edges, start, end);
}

static double
measure (OrrHalo *self)
{
  const OrrCellPlan *plan = self->plan;
  double n_places = 1;

  for (guint d = plan->grid.n_dims; d-- > 0;)
    {
      for (guint i = 0; i < plan->neighbors->len; i++)
        {
          self->before[d] = (guint32) MAX ((gint32) self->before[d], -shorten (plan, i, d));
          self->after[d] = (guint32) MAX ((gint32) self->after[d], shorten (plan, i, d));
        }
      self->strides[d] = (gsize) n_places;
      n_places *= plan->grid.dims[d] + self->before[d] + self->after[d];
    }
  return n_places;
}

gboolean
orr_halo_init (OrrHalo *self, const OrrCellPlan *plan, guint64 most)
{
  const OrrCellGrid *grid = &plan->grid;
  guint32 n_cells = orr_cell_grid_count (grid);
  double n_places;

  *self = (OrrHalo){ plan };
  if ((n_places = measure (self)) > (double) most)
    return FALSE;
  self->n_swaths = (guint32) (n_places / ORR_SWATH_LANES) + 3;
  self->offsets = g_new0 (gssize, plan->neighbors->len);
  self->cells = g_new0 (OrrLaneSet, self->n_swaths);
  self->edges = g_new0 (OrrLaneSet, self->n_swaths);
  self->first_cells = g_new0 (guint32, self->n_swaths);
  for (guint i = 0; i < plan->neighbors->len; i++)
    for (guint d = 0; d < grid->n_dims; d++)
      self->offsets[i] += shorten (plan, i, d) * (gssize) self->strides[d];
  for (guint32 cell = 0; cell < n_cells; cell += grid->dims[grid->n_dims - 1])
    {
      OrrCoords first = orr_cell_grid_locate (grid, cell);

      mark_row (self, &first);
    }
  for (guint32 i = 1; i < self->n_swaths; i++)
    self->first_cells[i] = self->first_cells[i - 1] + orr_lane_set_count (self->cells[i - 1]);
  return TRUE;
}

void
orr_halo_clear (OrrHalo *self)
{
  g_free (self->offsets);
  g_free (self->cells);
  g_free (self->edges);
  g_free (self->first_cells);
}

gsize
orr_halo_find (const OrrHalo *self, guint32 cell)
{
  OrrCoords coords = orr_cell_grid_locate (&self->plan->grid, cell);

  return find_place (self, &coords);
}

/* The two margins together are shorter than the grid, so a cell has at most one image along each dimension.
 */
guint
orr_halo_list_places (const OrrHalo *self, guint32 cell, gsize *places)
{
  const OrrCellGrid *grid = &self->plan->grid;
  OrrCoords coords = orr_cell_grid_locate (grid, cell);
  guint count = 1;

  places[0] = find_place (self, &coords);
  for (guint d = 0; self->plan->wraps && d < grid->n_dims; d++)
    {
      gsize length = grid->dims[d] * self->strides[d];
      gboolean is_early = (guint32) coords.at[d] < self->after[d];

      if (!is_early && (guint32) coords.at[d] < grid->dims[d] - self->before[d])
        continue;
      for (guint i = 0; i < count; i++)
        places[count + i] = is_early ? places[i] + length : places[i] - length;
      count *= 2;
    }
  return count;
}
