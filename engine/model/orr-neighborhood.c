#include "model/orr-neighborhood.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "cells/orr-cell-plan.h"
#include "model/orr-edit.h"

#include <glib/gi18n-lib.h>

GArray *
orr_neighborhood_read (const OrrNode *space, guint n_dims)
{
  GArray *offsets = orr_array_new (sizeof (OrrCoords), NULL);

  orr_coords_parse_list (orr_span (orr_node_get (space, "neighbours")->text), n_dims, offsets);
  return g_array_set_size (offsets, CLAMP (offsets->len, 1, ORR_MAX_NEIGHBORS));
}

typedef struct
{
  const OrrCellGrid *grid;
  OrrNeighborShape shape;
  gint32 reach;
  OrrCoords offset;
  GArray *offsets;
} Maker;

/* @room is what the coordinates before @dim have left of the distance. */
static void
add_offsets (Maker *self, guint dim, gint32 room)
{
  gint32 reach = dim < self->grid->n_dims && self->grid->dims[dim] > 1 ? self->reach : 0;

  if (dim == self->grid->n_dims)
    {
      g_array_append_val (self->offsets, self->offset);
      return;
    }
  for (gint32 step = -reach; step <= reach && self->offsets->len <= ORR_MAX_NEIGHBORS; step++)
    {
      gint32 cost = self->shape == ORR_NEIGHBORS_MOORE   ? 0
                    : self->shape == ORR_NEIGHBORS_ROUND ? step * step
                                                         : ABS (step);

      self->offset.at[dim] = step;
      if (cost <= room)
        add_offsets (self, dim + 1, room - cost);
    }
}

GArray *
orr_neighborhood_make (const OrrCellGrid *grid, OrrNeighborShape shape, guint reach, GError **error)
{
  g_autoptr (GArray) offsets = orr_array_new (sizeof (OrrCoords), NULL);
  Maker self = { grid, shape, (gint32) MIN (reach, ORR_MAX_NEIGHBORS), .offsets = offsets };

  /* A circle of half a cell more has no lone cells at its poles. */
  add_offsets (&self, 0, shape == ORR_NEIGHBORS_ROUND ? self.reach * (self.reach + 1) : self.reach);
  if (offsets->len <= ORR_MAX_NEIGHBORS)
    return g_steal_pointer (&offsets);
  orr_fail (error, ORR_ERROR_LIMIT, NULL, 0,
            _("that is more than the limit of %d neighbours"), ORR_MAX_NEIGHBORS);
  return NULL;
}

guint32
orr_neighborhood_find (const GArray *offsets, const OrrCoords *offset)
{
  for (guint32 i = 0; i < offsets->len; i++)
    if (orr_coords_equal (&g_array_index (offsets, OrrCoords, i), offset))
      return i;
  return ORR_NONE;
}

static gboolean
precedes (const OrrCoords *a, const OrrCoords *b)
{
  guint d = 0;

  while (d + 1 < ORR_MAX_DIMS && a->at[d] == b->at[d])
    d++;
  return a->at[d] < b->at[d];
}

void
orr_neighborhood_toggle (GArray *offsets, const OrrCoords *offset)
{
  guint32 index = orr_neighborhood_find (offsets, offset);

  if (index == ORR_NONE)
    {
      for (index = 0; index < offsets->len && precedes (&g_array_index (offsets, OrrCoords, index), offset);)
        index++;
      g_array_insert_vals (offsets, index, offset, 1);
    }
  else
    for (; index != ORR_NONE && offsets->len > 1; index = orr_neighborhood_find (offsets, offset))
      g_array_remove_index (offsets, index);
}

void
orr_edit_set_neighbors (OrrDocument *document, const OrrNode *space, const GArray *offsets, guint n_dims)
{
  g_autofree char *text = orr_coords_format_list (offsets, n_dims);

  orr_edit_set (document, space, "neighbours", (OrrDatum){ .text = text }, FALSE);
}
