#include "trace/orr-chronicle.h"

#include "base/orr-array.h"
#include "trace/orr-run.h"

#define BLOCK_ROWS 256

typedef struct
{
  OrrRow n_known;
  GArray *lasts; /* OrrRow: the channel's last row in each block that has any */
} Strand;

struct _OrrChronicle
{
  OrrTrace *trace;     /* or NULL */
  GHashTable *strands; /* by channel */
  GPtrArray *places;   /* for each channel, its strand during an update, and otherwise NULL */
};

static void
strand_free (gpointer data)
{
  Strand *self = data;

  g_array_unref (self->lasts);
  g_free (self);
}

OrrChronicle *
orr_chronicle_new (void)
{
  OrrChronicle *self = g_new0 (OrrChronicle, 1);

  self->strands = g_hash_table_new_full (NULL, NULL, NULL, strand_free);
  self->places = g_ptr_array_new ();
  return self;
}

void
orr_chronicle_free (OrrChronicle *self)
{
  g_clear_pointer (&self->trace, orr_trace_unref);
  g_hash_table_unref (self->strands);
  g_ptr_array_unref (self->places);
  g_free (self);
}

static Strand *
get_strand (const OrrChronicle *self, guint32 channel)
{
  return g_hash_table_lookup (self->strands, GUINT_TO_POINTER (channel));
}

static void
turn_to (OrrChronicle *self, const OrrTrace *trace, const GArray *channels)
{
  g_autoptr (GHashTable) old = self->strands;
  g_autoptr (OrrTrace) earlier = self->trace;

  if (!earlier || !orr_trace_extends (trace, earlier))
    g_hash_table_remove_all (old);
  self->trace = orr_trace_ref ((OrrTrace *) trace);
  self->strands = g_hash_table_new_full (NULL, NULL, NULL, strand_free);
  for (guint i = 0; i < channels->len; i++)
    {
      gpointer key = GUINT_TO_POINTER (g_array_index (channels, guint32, i)), strand;

      if (!g_hash_table_steal_extended (old, key, NULL, &strand))
        strand = g_memdup2 (&(Strand){ 0, orr_array_new (sizeof (OrrRow), NULL) }, sizeof (Strand));
      g_hash_table_insert (self->strands, key, strand);
    }
}

static inline void
note (Strand *self, OrrRow row)
{
  OrrRow *last = self->lasts->len > 0 ? &g_array_index (self->lasts, OrrRow, self->lasts->len - 1) : NULL;

  if (last && *last / BLOCK_ROWS == row / BLOCK_ROWS)
    *last = row;
  else
    g_array_append_val (self->lasts, row);
}

/* From @from to the end of its chunk, which it returns. @strands has a place for each channel. */
static OrrRow
read_chunk (const OrrTrace *trace, Strand *const *strands, OrrRow from)
{
  const OrrChunk *chunk = orr_trace_get_chunk (trace, from / ORR_CHUNK_ROWS);
  const OrrColumn channels = chunk->channels;
  OrrRow first = from - from % ORR_CHUNK_ROWS;
  gboolean has_any = chunk->n_tallies == 0;

  for (guint i = 0; !has_any && i < chunk->n_tallies; i++)
    has_any = strands[chunk->tallies[i].channel] != NULL;
  for (guint i = from - first, end = has_any ? chunk->n_rows : 0; i < end; i++)
    {
      Strand *strand = strands[orr_column_get (channels, i)];

      if (strand && first + i >= strand->n_known)
        note (strand, first + i);
    }
  return first + chunk->n_rows;
}

gboolean
orr_chronicle_update (OrrChronicle *self, const OrrTrace *trace, const GArray *channels, gint64 deadline)
{
  OrrRow row = trace->n_rows;
  Strand **strands;

  g_ptr_array_set_size (self->places, (int) trace->channels->len);
  strands = (Strand **) self->places->pdata;

  turn_to (self, trace, channels);
  for (guint i = 0; i < channels->len; i++)
    {
      guint32 channel = g_array_index (channels, guint32, i);

      strands[channel] = get_strand (self, channel);
      row = MIN (row, strands[channel]->n_known);
    }
  for (OrrRow from = row; row < trace->n_rows && (row == from || g_get_monotonic_time () < deadline);)
    row = read_chunk (trace, strands, row);
  for (guint i = 0; i < channels->len; i++)
    {
      Strand *strand = get_strand (self, g_array_index (channels, guint32, i));

      strand->n_known = MAX (strand->n_known, row);
      strands[g_array_index (channels, guint32, i)] = NULL;
    }
  return row == trace->n_rows;
}

OrrRow
orr_chronicle_count_known (const OrrChronicle *self, guint32 channel)
{
  return get_strand (self, channel)->n_known;
}

OrrRow
orr_chronicle_find_last (const OrrChronicle *self, guint32 channel, OrrRow n_rows)
{
  const GArray *lasts = get_strand (self, channel)->lasts;
  guint count;

  ORR_PARTITION (count, lasts->len, g_array_index (lasts, OrrRow, count) < n_rows);
  if (count < lasts->len && g_array_index (lasts, OrrRow, count) / BLOCK_ROWS == n_rows / BLOCK_ROWS)
    for (OrrRow row = n_rows; row-- > n_rows - n_rows % BLOCK_ROWS;)
      if (orr_trace_get_row_channel (self->trace, row) == channel)
        return row;
  return count > 0 ? g_array_index (lasts, OrrRow, count - 1) : ORR_NONE;
}
