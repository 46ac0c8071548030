#include "trace/orr-density.h"

#define SPREAD_COLUMNS 6
/* Of a narrow chunk without tallies, one row in this many is read. It is prime, so as not to fall into step
 * with a model. */
#define SAMPLE_STRIDE 251
/* With this many channels each row that is read misses the cache, so wide chunks are sampled as well, to
 * about so many rows in all. */
#define MANY_CHANNELS 65536
#define MAX_READ_ROWS 100000

typedef struct
{
  const OrrTrace *trace;
  const guint32 *lanes;
  guint n_lanes, n_columns;
  guint32 *counts;
} Density;

static inline void
count (Density *self, guint32 index, guint column, guint32 amount)
{
  const OrrChannel *channel = orr_trace_get_channel (self->trace, index);
  guint32 lane = self->lanes[channel->model];

  if (channel->bookkeeping)
    return;
  if (lane != ORR_NONE)
    self->counts[(gsize) lane * self->n_columns + column] += amount;
  self->counts[(gsize) self->n_lanes * self->n_columns + column] += amount;
}

guint32 *
orr_density_measure (const OrrTrace *trace, const OrrRow *edges, guint n_columns, const guint32 *lanes,
                     guint n_lanes)
{
  Density density = { trace, lanes, n_lanes, n_columns, g_new0 (guint32, (gsize) (n_lanes + 1) * n_columns) };
  guint stride = trace->run && trace->channels->len >= MANY_CHANNELS
                     ? MIN ((edges[n_columns] - edges[0]) / MAX_READ_ROWS | 1, SAMPLE_STRIDE)
                     : 1;

  for (guint column = 0; column < n_columns; column++)
    for (OrrRow row = edges[column], end; row < edges[column + 1]; row = end)
      {
        const OrrChunk *chunk = orr_trace_get_outline (trace, row / ORR_CHUNK_ROWS);
        OrrRow first = row - row % ORR_CHUNK_ROWS;
        gboolean narrow = edges[column - MIN (column, SPREAD_COLUMNS / 2)] <= first &&
                          edges[MIN (column + SPREAD_COLUMNS / 2 + 1, n_columns)] >= first + ORR_CHUNK_ROWS;

        end = MIN (edges[column + 1], first + chunk->n_rows);
        if (!narrow || chunk->n_tallies == 0)
          orr_spill_extent_touch (&chunk->row_extent);
        for (guint i = 0; narrow && i < chunk->n_tallies; i++)
          count (&density, chunk->tallies[i].channel, column,
                 (chunk->tallies[i].count * (end - row) + ORR_CHUNK_ROWS - 1) / ORR_CHUNK_ROWS);
        for (guint i = row - first; narrow && chunk->n_tallies == 0 && i < end - first; i += SAMPLE_STRIDE)
          count (&density, orr_column_get (chunk->channels, i), column, MIN (SAMPLE_STRIDE, end - first - i));
        for (guint i = row - first; !narrow && i < end - first; i += stride)
          count (&density, orr_column_get (chunk->channels, i), column, MIN (stride, end - first - i));
      }
  return density.counts;
}
