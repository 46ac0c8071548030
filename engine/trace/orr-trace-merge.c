#include "trace/orr-trace-merge.h"

#include "base/orr-array.h"
#include "trace/orr-trace-writer.h"
#include "trace/orr-values.h"

/* So many long stretches can be read side by side and all stay resident. */
#define FAN_IN 64
/* With its tallies and its share of the keyframes. */
#define MAX_CHUNK_SIZE (1 << 20)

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
  const OrrChunk *chunk = orr_trace_get_rows (self->source, stretch->row / ORR_CHUNK_ROWS);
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

/* The stretches from @row on that are merged at once. Returns their end. */
static OrrRow
list_stretches (const OrrTrace *trace, OrrRow row, GArray *stretches)
{
  guint64 min_rows = orr_spill_get_threshold () / sizeof (Stretch);
  Stretch open = { orr_trace_get_time (trace, row), row, trace->n_rows };
  OrrTime latest = open.time;

  for (guint index = row / ORR_CHUNK_ROWS; index < trace->chunks->len; index++)
    {
      const OrrChunk *chunk = orr_trace_get_rows (trace, index);

      for (guint i = index == row / ORR_CHUNK_ROWS ? orr_chunk_find_row (chunk, row % ORR_CHUNK_ROWS) : 0;
           i < chunk->n_instants; latest = orr_chunk_get_time (chunk, i++))
        {
          if (orr_chunk_get_time (chunk, i) >= latest)
            continue;
          open.end = index * ORR_CHUNK_ROWS + orr_chunk_get_start (chunk, i);
          if (g_array_append_val (stretches, open)->len >= FAN_IN && open.end - row >= min_rows)
            return open.end;
          open = (Stretch){ orr_chunk_get_time (chunk, i), open.end, trace->n_rows };
        }
    }
  g_array_append_val (stretches, open);
  return trace->n_rows;
}

/* It empties @stretches. */
static gboolean
merge_stretches (Merge *self, GArray *stretches, OrrJob *job, GError **error)
{
  Stretch *heap = (Stretch *) stretches->data;
  guint size = stretches->len;

  for (guint i = size / 2; i-- > 0;)
    sift_down (heap, size, i);
  while (size > 0 && orr_job_check (job, error))
    {
      move_instant (self, &heap[0]);
      if (heap[0].row == heap[0].end)
        heap[0] = heap[--size];
      sift_down (heap, size, 0);
    }
  g_array_set_size (stretches, 0);
  return size == 0;
}

/* If one pass is enough its rows go to @spill, and otherwise to a new *@scratch. */
static OrrTrace *
make_pass (const OrrTrace *trace, guint32 *twins, OrrSpill *spill, OrrSpill **scratch, OrrJob *job,
           GError **error)
{
  g_autoptr (GArray) stretches = orr_array_new (sizeof (Stretch), NULL);
  g_autoptr (OrrTrace) merged = copy_without_rows (trace);
  g_autoptr (OrrValues) setters = orr_values_new (trace);
  g_autoptr (OrrTraceWriter) writer = orr_trace_writer_new (merged);
  Merge merge = { .source = trace, .merged = merged, .writer = writer, .setters = setters, .twins = twins };
  OrrRow end = list_stretches (trace, 0, stretches);
  gboolean ok;

  if (end < trace->n_rows)
    spill = *scratch =
        orr_spill_new (orr_spill_get_threshold (), (guint64) trace->chunks->len * MAX_CHUNK_SIZE);
  orr_trace_writer_set_spill (writer, spill);
  orr_rows_init (&merge.rows, ORR_CHUNK_ROWS);
  while ((ok = merge_stretches (&merge, stretches, job, error)) && end < trace->n_rows)
    end = list_stretches (trace, end, stretches);
  flush (&merge);
  orr_rows_clear (&merge.rows);
  orr_trace_writer_finish (writer);
  return ok ? g_steal_pointer (&merged) : NULL;
}

static OrrTrace *
merge_into (OrrTrace *trace, OrrSpill *spill, OrrJob *job, GError **error)
{
  g_autofree guint32 *twins = g_new0 (guint32, trace->channels->len);
  OrrSpill *scratch = NULL;

  orr_trace_ref (trace);
  do
    {
      g_autoptr (OrrSpill) source_scratch = g_steal_pointer (&scratch);
      g_autoptr (OrrTrace) source = trace;

      trace = make_pass (source, twins, spill, &scratch, job, error);
    }
  while (trace && scratch);
  g_clear_pointer (&scratch, orr_spill_unref);
  return trace;
}

OrrTrace *
orr_trace_merge (OrrTrace *trace, OrrJob *job, GError **error)
{
  return merge_into (trace, orr_heap_get_spill (trace->heap), job, error);
}

static void
copy_range (Merge *self, OrrRowRange range)
{
  for (OrrRow row = range.first; row < range.end; row++)
    {
      OrrEvent event = orr_trace_get_event (self->source, row);

      orr_rows_set_time (&self->rows, orr_trace_get_time (self->source, row));
      orr_rows_add (&self->rows, event.channel, event.cell, event.code);
      if (self->rows.n_rows == ORR_CHUNK_ROWS)
        flush (self);
    }
}

OrrTrace *
orr_trace_merge_ranges (const OrrTrace *trace, const GArray *ranges, OrrJob *job, GError **error)
{
  g_autoptr (OrrSpill) nowhere = orr_spill_new (G_MAXUINT64, 0);
  g_autoptr (OrrTrace) ordered = copy_without_rows (trace);
  g_autoptr (OrrTraceWriter) writer = orr_trace_writer_new (ordered);
  Merge merge = { .source = trace, .writer = writer };

  orr_trace_writer_set_spill (writer, nowhere);
  orr_rows_init (&merge.rows, ORR_CHUNK_ROWS);
  for (guint i = 0; i < ranges->len; i++)
    copy_range (&merge, g_array_index (ranges, OrrRowRange, i));
  flush (&merge);
  orr_rows_clear (&merge.rows);
  return orr_trace_writer_finish (writer) ? g_steal_pointer (&ordered)
                                          : merge_into (ordered, nowhere, job, error);
}
