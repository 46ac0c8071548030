#include "trace/orr-trace-merge.h"

#include "trace/orr-trace-writer.h"
#include "trace/orr-values.h"

typedef struct
{
  OrrTime time; /* of its next row */
  OrrRow row, end;
} Stretch;

typedef struct
{
  const OrrTrace *source;
  OrrTrace *merged;
  OrrTraceWriter *writer;
  OrrRows rows;
  OrrValues *setters; /* in place of codes, the source row that last set each cell */
  guint32 *twins;     /* for each channel, its superseded twin or 0 */
} Merge;

static gboolean
comes_first (const Stretch *a, const Stretch *b)
{
  return a->time != b->time ? a->time < b->time : a->row < b->row;
}

static void
sift_down (Stretch *heap, guint size, guint slot)
{
  Stretch moving = heap[slot];

  for (guint child; (child = slot * 2 + 1) < size; slot = child)
    {
      child += child + 1 < size && comes_first (&heap[child + 1], &heap[child]);
      if (!comes_first (&heap[child], &moving))
        break;
      heap[slot] = heap[child];
    }
  heap[slot] = moving;
}

static guint32
get_twin (Merge *self, guint32 channel)
{
  if (self->twins[channel] == 0)
    {
      OrrChannel twin = *orr_trace_get_channel (self->source, channel);

      twin.superseded = TRUE;
      self->twins[channel] = orr_trace_add_channel (self->merged, &twin);
    }
  return self->twins[channel];
}

static void
flush (Merge *self)
{
  orr_trace_writer_append (self->writer, &self->rows);
  self->rows.n_rows = self->rows.n_instants = 0;
}

static void
move_row (Merge *self, OrrRow row, OrrTime time)
{
  OrrEvent event = orr_trace_get_event (self->source, row);

  if (orr_channel_sets_cells (orr_trace_get_channel (self->source, event.channel)))
    {
      OrrRow *setter = &self->setters->codes[self->setters->tracks[event.channel].offset + event.cell];

      if (*setter > row)
        event.channel = get_twin (self, event.channel);
      else
        *setter = row;
    }
  orr_rows_set_time (&self->rows, time);
  orr_rows_add (&self->rows, event.channel, event.cell, event.code);
  if (self->rows.n_rows == ORR_CHUNK_ROWS)
    flush (self);
}

/* Moves what @stretch has at its next time, as far as the end of the chunk. */
static void
move_instant (Merge *self, Stretch *stretch)
{
  const OrrChunk *chunk = orr_trace_get_chunk (self->source, stretch->row / ORR_CHUNK_ROWS);
  guint offset = stretch->row % ORR_CHUNK_ROWS;
  OrrRow end = stretch->row - offset + orr_chunk_get_start (chunk, orr_chunk_find_row (chunk, offset) + 1);

  for (; stretch->row < MIN (end, stretch->end); stretch->row++)
    move_row (self, stretch->row, stretch->time);
  if (stretch->row < stretch->end)
    stretch->time = orr_trace_get_time (self->source, stretch->row);
}

static OrrTrace *
copy_without_rows (const OrrTrace *trace)
{
  OrrTrace *copy = orr_trace_copy (trace);

  g_ptr_array_set_size (copy->chunks, 0);
  g_ptr_array_set_size (copy->keyframes, 0);
  copy->n_rows = 0;
  for (guint i = 0; i < copy->channels->len; i++)
    orr_trace_get_channel (copy, i)->n_rows = 0;
  return copy;
}

OrrTrace *
orr_trace_merge (const OrrTrace *trace, const GArray *stretches, OrrJob *job, GError **error)
{
  g_autoptr (OrrTrace) merged = copy_without_rows (trace);
  g_autoptr (OrrTraceWriter) writer = orr_trace_writer_new (merged);
  g_autoptr (OrrValues) setters = orr_values_new (trace);
  g_autofree guint32 *twins = g_new0 (guint32, trace->channels->len);
  g_autofree Stretch *heap = g_new (Stretch, stretches->len);
  Merge merge = { .source = trace, .merged = merged, .writer = writer, .setters = setters, .twins = twins };
  guint size = stretches->len;

  for (guint i = size; i-- > 0;)
    {
      OrrRow row = g_array_index (stretches, OrrRow, i);

      heap[i] = (Stretch){ orr_trace_get_time (trace, row), row,
                           i + 1 < size ? g_array_index (stretches, OrrRow, i + 1) : trace->n_rows };
      sift_down (heap, size, i);
    }
  orr_rows_init (&merge.rows, ORR_CHUNK_ROWS);
  while (size > 0 && orr_job_check (job, error))
    {
      move_instant (&merge, &heap[0]);
      if (heap[0].row == heap[0].end)
        heap[0] = heap[--size];
      sift_down (heap, size, 0);
    }
  flush (&merge);
  orr_rows_clear (&merge.rows);
  orr_trace_writer_finish (writer);
  return size == 0 ? g_steal_pointer (&merged) : NULL;
}
