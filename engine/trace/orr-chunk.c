#include "trace/orr-chunk.h"

#include "base/orr-array.h"

void
orr_rows_init (OrrRows *self, guint capacity)
{
  *self = (OrrRows){
    .channels = g_new (guint32, capacity),
    .cells = g_new (guint32, capacity),
    .codes = g_new (OrrCode, capacity),
    .times = g_new (OrrTime, capacity + 1),
    .starts = g_new (guint32, capacity + 1),
  };
}

void
orr_rows_clear (OrrRows *self)
{
  g_free (self->channels);
  g_free (self->cells);
  g_free (self->codes);
  g_free (self->times);
  g_free (self->starts);
}

static const guint8 zeros[ORR_CHUNK_ROWS];

static guint
get_width (guint64 largest)
{
  return largest <= G_MAXUINT8 ? 1 : largest <= G_MAXUINT16 ? 2 : largest <= G_MAXUINT32 ? 4 : 8;
}

static guint
measure (const guint32 *values, guint count)
{
  guint32 bits = 0;

  for (guint i = 0; i < count; i++)
    bits |= values[i];
  return get_width (bits);
}

static gsize
padded (gsize count, gsize width)
{
  return (count * width + 7) / 8 * 8;
}

/* The padding is summed and stored with the rest. */
static char *
pad (char *space, gsize count, gsize width)
{
  memset (space + count * width, 0, padded (count, width) - count * width);
  return space + padded (count, width);
}

/* Fills @column at @space, and returns where the next one goes. */
static char *
pack (OrrColumn *column, const guint32 *restrict values, guint count, char *restrict space)
{
  if (column->width == 1)
    for (guint i = 0; i < count; i++)
      ((guint8 *) space)[i] = (guint8) values[i];
  else if (column->width == 2)
    for (guint i = 0; i < count; i++)
      ((guint16 *) space)[i] = (guint16) values[i];
  else
    memcpy (space, values, count * sizeof *values);
  column->data = space;
  return pad (space, count, column->width);
}

/* Most logs count whole milliseconds, which then fit a narrow column. */
static void
measure_times (OrrChunk *self, const OrrTime *times)
{
  OrrTime latest = times[0];
  gboolean whole_ms = TRUE;
  gboolean whole_us = TRUE;

  self->time_base = times[0];
  for (guint i = 0; i < self->n_instants; i++)
    {
      self->time_base = MIN (self->time_base, times[i]);
      latest = MAX (latest, times[i]);
    }
  for (guint i = 0; whole_us && i < self->n_instants; i++)
    {
      whole_ms &= times[i] % ORR_MILLISECOND == 0;
      whole_us = times[i] % 1000 == 0;
    }
  self->time_unit = whole_ms ? ORR_MILLISECOND : whole_us ? 1000 : 1;
  self->time_steps.width = MAX (4, get_width ((guint64) ((latest - self->time_base) / self->time_unit)));
}

static char *
pack_times (OrrChunk *self, const OrrTime *times, char *space)
{
  for (guint i = 0; i < self->n_instants; i++)
    {
      /* Dividing by a constant is far quicker. */
      OrrTime offset = times[i] - self->time_base;
      OrrTime steps = self->time_unit == ORR_MILLISECOND ? offset / ORR_MILLISECOND
                      : self->time_unit == 1000          ? offset / 1000
                                                         : offset;

      if (self->time_steps.width == 8)
        ((OrrTime *) space)[i] = steps;
      else
        ((guint32 *) space)[i] = (guint32) steps;
    }
  self->time_steps.data = space;
  return pad (space, self->n_instants, self->time_steps.width);
}

OrrChunk *
orr_chunk_new (const OrrRows *rows, const OrrTally *tallies, guint n_tallies)
{
  guint n = rows->n_rows;
  OrrChunk plan = {
    .n_rows = n,
    .channels.width = measure (rows->channels, n),
    .cells = { zeros, rows->cells ? measure (rows->cells, n) : 1 },
    .codes.width = measure (rows->codes, n),
    .n_instants = rows->n_instants,
    .starts.width = 2,
    .n_tallies = n_tallies,
  };
  OrrChunk *self;
  char *space;

  measure_times (&plan, rows->times);
  self = g_atomic_rc_box_alloc (
      sizeof plan + padded (n, plan.channels.width) + padded (rows->cells ? n : 0, plan.cells.width) +
      padded (n, plan.codes.width) + padded (plan.n_instants, plan.starts.width) +
      padded (plan.n_instants, plan.time_steps.width) + n_tallies * sizeof *tallies);
  *self = plan;
  space = pack (&self->channels, rows->channels, n, (char *) (self + 1));
  if (rows->cells)
    space = pack (&self->cells, rows->cells, n, space);
  space = pack (&self->codes, rows->codes, n, space);
  space = pack (&self->starts, rows->starts, rows->n_instants, space);
  space = pack_times (self, rows->times, space);
  self->tallies = memcpy (space, tallies, n_tallies * sizeof *tallies);
  return self;
}

static const char *
point (OrrColumn *column, guint count, const char *space)
{
  column->data = space;
  return space + padded (count, column->width);
}

void
orr_chunk_point_at_extents (OrrChunk *self)
{
  const char *space = point (&self->channels, self->n_rows, self->row_extent.data);

  if (self->cells.data != zeros)
    space = point (&self->cells, self->n_rows, space);
  space = point (&self->codes, self->n_rows, space);
  point (&self->time_steps, self->n_instants, point (&self->starts, self->n_instants, space));
  self->tallies = (const OrrTally *) self->tally_extent.data;
}

OrrChunk *
orr_chunk_spill (OrrChunk *self, OrrSpill *spill, OrrSpillShelf *shelf)
{
  const char *rows = self->channels.data;
  OrrChunk plan = *self;

  if (!orr_spill_put (spill, NULL, rows, (gsize) ((const char *) self->tallies - rows), &plan.row_extent) ||
      (self->n_tallies > 0 &&
       !orr_spill_put (spill, shelf, self->tallies, self->n_tallies * sizeof (OrrTally), &plan.tally_extent)))
    return self;
  g_atomic_rc_box_release (self);
  orr_chunk_point_at_extents (&plan);
  return g_atomic_rc_box_dup (sizeof plan, &plan);
}

guint
orr_chunk_find_row (const OrrChunk *self, guint offset)
{
  guint instant;

  ORR_PARTITION (instant, self->n_instants, orr_chunk_get_start (self, instant) <= offset);
  return instant - 1;
}

guint
orr_chunk_count_instants (const OrrChunk *self, OrrTime time)
{
  guint instant;

  ORR_PARTITION (instant, self->n_instants, orr_chunk_get_time (self, instant) <= time);
  return instant;
}
