#include "trace/orr-trace-writer.h"

#include "base/orr-array.h"
#include "trace/orr-values.h"

struct _OrrTraceWriter
{
  OrrTrace *trace;
  OrrRows open; /* the rows of the next chunk */
  OrrSpill *spill;
  OrrSpillShelf shelf;
  OrrRow first_jump; /* the row at which time first went back, or ORR_NONE */
  OrrTime last_time;
  OrrValues *values;
  guint64 values_size; /* the channels and cells that it has room for */
  OrrRow last_keyframe;
  GArray *counts;  /* guint32 for each channel, zero between chunks */
  GArray *tallies; /* OrrTally */
};

OrrTraceWriter *
orr_trace_writer_new (OrrTrace *trace)
{
  OrrTraceWriter *self = g_new0 (OrrTraceWriter, 1);

  self->trace = orr_trace_ref (trace);
  orr_rows_init (&self->open, ORR_CHUNK_ROWS);
  self->spill = orr_heap_get_spill (trace->heap);
  self->first_jump = ORR_NONE;
  self->last_time = G_MININT64;
  self->values = orr_values_new (trace);
  self->counts = orr_array_new (sizeof (guint32), NULL);
  self->tallies = orr_array_new (sizeof (OrrTally), NULL);
  return self;
}

void
orr_trace_writer_free (OrrTraceWriter *self)
{
  orr_trace_unref (self->trace);
  orr_rows_clear (&self->open);
  orr_values_free (self->values);
  g_array_unref (self->counts);
  g_array_unref (self->tallies);
  g_free (self);
}

void
orr_trace_writer_set_spill (OrrTraceWriter *self, OrrSpill *spill)
{
  self->spill = spill;
}

static void
tally (OrrTraceWriter *self, OrrTrace *trace)
{
  guint32 *counts = (guint32 *) g_array_set_size (self->counts, self->trace->channels->len)->data;

  g_array_set_size (self->tallies, 0);
  for (guint i = 0; i < self->open.n_rows; i++)
    {
      guint32 index = self->open.channels[i];

      if (G_UNLIKELY (counts[index]++ == 0))
        {
          OrrChannel *channel = orr_trace_get_channel (trace, index);

          if (channel->n_rows == 0)
            channel->first_row = self->trace->n_rows + i;
          g_array_append_vals (self->tallies, &(OrrTally){ index, 0 }, 1);
        }
    }
  for (guint i = 0; i < self->tallies->len; i++)
    {
      OrrTally *entry = &g_array_index (self->tallies, OrrTally, i);

      entry->count = counts[entry->channel];
      orr_trace_get_channel (trace, entry->channel)->n_rows += entry->count;
      counts[entry->channel] = 0;
    }
}

static void
update_values (OrrTraceWriter *self)
{
  OrrTrace *trace = self->trace;
  guint64 size = trace->channels->len + orr_trace_count_logged (trace);
  gsize keyframe_bytes;

  if (size != self->values_size)
    {
      g_autoptr (OrrValues) old = self->values;

      self->values = orr_values_extend (old, trace);
      self->values_size = size;
    }
  orr_values_apply (self->values, &self->open);

  /* Keyframes cost at most a byte a row. On disk they may cost three, which makes up for the time that a seek
   * spends fetching and checking. */
  keyframe_bytes = self->values->n_codes * sizeof (OrrCode) + self->values->n_tracks * sizeof (OrrTrack);
  if (trace->n_rows - self->last_keyframe >=
      MAX (keyframe_bytes, (gsize) 2 * ORR_CHUNK_ROWS) / (orr_spill_is_whole (self->spill) ? 3 : 1))
    {
      g_ptr_array_add (trace->keyframes,
                       orr_values_spill (orr_values_extend (self->values, trace), self->spill));
      self->last_keyframe = trace->n_rows;
    }
}

/* Counts the open rows into @trace, and returns their chunk. */
static OrrChunk *
pack (OrrTraceWriter *self, OrrTrace *trace)
{
  tally (self, trace);
  if (trace->n_rows == 0)
    trace->start = self->open.times[0];
  trace->n_rows += self->open.n_rows;
  trace->end = self->open.times[self->open.n_instants - 1];
  return orr_chunk_new (&self->open, (OrrTally *) self->tallies->data, self->tallies->len);
}

static void
seal (OrrTraceWriter *self)
{
  g_ptr_array_add (self->trace->chunks,
                   orr_chunk_spill (pack (self, self->trace), self->spill, &self->shelf));
  if (self->first_jump == ORR_NONE)
    update_values (self);
  self->open.n_rows = self->open.n_instants = 0;
}

/* Copies rows @from to @to, which fit the open chunk. @instant is at or before that of the first. */
static guint
copy_rows (OrrTraceWriter *self, const OrrRows *rows, guint from, guint to, guint instant)
{
  OrrRows *open = &self->open;
  guint base = open->n_rows;

  while (instant + 1 < rows->n_instants && rows->starts[instant + 1] <= from)
    instant++;
  for (guint i = instant; i < rows->n_instants && rows->starts[i] < to; i++)
    {
      open->n_rows = base + MAX (rows->starts[i], from) - from;
      if (G_UNLIKELY (rows->times[i] < self->last_time))
        self->first_jump = MIN (self->first_jump, self->trace->n_rows + open->n_rows);
      self->last_time = rows->times[i];
      orr_rows_set_time (open, rows->times[i]);
    }
  memcpy (open->channels + base, rows->channels + from, (to - from) * sizeof (guint32));
  memcpy (open->cells + base, rows->cells + from, (to - from) * sizeof (guint32));
  memcpy (open->codes + base, rows->codes + from, (to - from) * sizeof (OrrCode));
  open->n_rows = base + to - from;
  return instant;
}

void
orr_trace_writer_append (OrrTraceWriter *self, const OrrRows *rows)
{
  for (guint from = 0, instant = 0; from < rows->n_rows;)
    {
      guint to = MIN (rows->n_rows, from + ORR_CHUNK_ROWS - self->open.n_rows);

      instant = copy_rows (self, rows, from, to, instant);
      if (self->open.n_rows == ORR_CHUNK_ROWS)
        seal (self);
      from = to;
    }
}

OrrTrace *
orr_trace_writer_snapshot (OrrTraceWriter *self)
{
  guint n_chunks = MIN (self->first_jump / ORR_CHUNK_ROWS, self->trace->chunks->len);
  OrrTrace *snapshot;

  if (n_chunks == 0)
    return NULL;
  snapshot = orr_trace_copy (self->trace);
  g_ptr_array_set_size (snapshot->chunks, (int) n_chunks);
  snapshot->n_rows = n_chunks * ORR_CHUNK_ROWS;
  snapshot->end = orr_trace_get_time (snapshot, snapshot->n_rows - 1);
  return snapshot;
}

OrrTrace *
orr_trace_writer_peek (OrrTraceWriter *self)
{
  OrrTrace *copy = orr_trace_copy (self->trace);

  if (self->open.n_rows > 0)
    g_ptr_array_add (copy->chunks, pack (self, copy));
  return copy;
}

gboolean
orr_trace_writer_finish (OrrTraceWriter *self)
{
  if (self->open.n_rows > 0)
    seal (self);
  return self->first_jump == ORR_NONE;
}
