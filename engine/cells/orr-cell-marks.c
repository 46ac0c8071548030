#include "cells/orr-cell-marks.h"

#include "base/orr-array.h"

#include <stdlib.h>

/* With one swath in so many marked, looking at them all is quicker than sorting. */
#define CROWDED 64

void
orr_cell_marks_init (OrrCellMarks *self, guint32 n_swaths)
{
  *self = (OrrCellMarks){ g_new0 (OrrLaneSet, n_swaths), g_new (guint32, n_swaths + 1), 0, n_swaths };
}

void
orr_cell_marks_clear (OrrCellMarks *self)
{
  g_free (self->lanes);
  g_free (self->swaths);
}

static int
compare_swaths (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (*(const guint32 *) a, *(const guint32 *) b);
}

void
orr_cell_marks_sort (OrrCellMarks *self)
{
  if (self->count <= self->n_swaths / CROWDED)
    {
      qsort (self->swaths, self->count, sizeof (guint32), compare_swaths);
      return;
    }
  for (guint32 swath = 0, count = 0; count < self->count; swath++)
    {
      self->swaths[count] = swath;
      count += self->lanes[swath] != 0;
    }
}

void
orr_cell_marks_empty (OrrCellMarks *self)
{
  for (guint32 i = 0; i < self->count; i++)
    self->lanes[self->swaths[i]] = 0;
  self->count = 0;
}
