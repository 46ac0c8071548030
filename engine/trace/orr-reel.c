#include "trace/orr-reel.h"

#include "base/orr-array.h"
#include "trace/orr-keyframe.h"

/* With more channels, the tallies of a chunk would be a large part of it. */
#define MAX_TALLIED 1024
#define TALLY_BLOCK 64

void
orr_reel_init (OrrReel *self, gboolean keeps)
{
  *self = (OrrReel){
    .keeps = keeps,
    .chunks = g_ptr_array_new_with_free_func (g_atomic_rc_box_release),
    .keyframes = g_ptr_array_new_with_free_func (g_atomic_rc_box_release),
    .latest = orr_array_new (sizeof (OrrLatest), NULL),
  };
  orr_rows_init (&self->open, ORR_CHUNK_ROWS);
  g_clear_pointer (&self->open.cells, g_free);
  orr_rows_set_time (&self->open, 0);
}

void
orr_reel_clear (OrrReel *self)
{
  orr_rows_clear (&self->open);
  g_ptr_array_unref (self->chunks);
  g_ptr_array_unref (self->keyframes);
  g_array_unref (self->latest);
  g_clear_pointer (&self->cells, g_ptr_array_unref);
}

static void
free_codes (gpointer codes)
{
  if (codes)
    g_array_unref (codes);
}

void
orr_reel_add_cells (OrrReel *self, guint32 channel, guint32 n_kept)
{
  if (!self->cells)
    {
      self->cells = g_ptr_array_new_with_free_func (free_codes);
      self->open.cells = g_new0 (guint32, ORR_CHUNK_ROWS);
    }
  g_ptr_array_set_size (self->cells, (int) channel + 1);
  self->cells->pdata[channel] =
      g_array_set_size (g_array_sized_new (FALSE, TRUE, sizeof (OrrCode), n_kept), n_kept);
  self->n_cell_codes += n_kept;
}

void
orr_reel_write_cells (OrrReel *self, guint32 channel, const guint32 *cells, const OrrCode *codes, guint count)
{
  OrrRows *open = &self->open;
  guint first = open->n_rows;
  guint32 *restrict channels = open->channels + first;
  const GArray *kept;

  open->n_rows += count;
  if (!self->keeps)
    return;
  memcpy (open->cells + first, cells, count * sizeof *cells);
  memcpy (open->codes + first, codes, count * sizeof *codes);
  for (guint i = 0; i < count; i++)
    channels[i] = channel;
  kept = self->cells->pdata[channel];
  if (kept->len > 0)
    for (guint i = 0; i < count; i++)
      g_array_index (kept, OrrCode, cells[i]) = codes[i];
}

/* Cells' rows come in long stretches of one channel, whose counter would keep waiting for itself. */
static gboolean
is_one_channel (const guint32 *block)
{
  guint32 differences = 0;

  for (guint i = 0; i < TALLY_BLOCK; i++)
    differences |= block[i] ^ block[0];
  return differences == 0;
}

static guint
tally (const OrrRows *rows, guint n_channels, OrrTally *tallies)
{
  guint32 counts[MAX_TALLIED] = { 0 };
  guint n_tallies = 0, row = 0;

  for (; rows->cells && row + TALLY_BLOCK <= rows->n_rows; row += TALLY_BLOCK)
    if (is_one_channel (rows->channels + row))
      counts[rows->channels[row]] += TALLY_BLOCK;
    else
      for (guint i = 0; i < TALLY_BLOCK; i++)
        counts[rows->channels[row + i]]++;
  for (; row < rows->n_rows; row++)
    counts[rows->channels[row]]++;
  for (guint32 i = 0; i < n_channels; i++)
    if (counts[i] > 0)
      tallies[n_tallies++] = (OrrTally){ i, counts[i] };
  return n_tallies;
}

static OrrChunk *
pack_open (const OrrReel *self, guint n_channels)
{
  OrrRows rows = self->open;
  OrrTally tallies[MAX_TALLIED];

  /* The clock may have moved on since the last row. */
  rows.n_instants -= rows.starts[rows.n_instants - 1] == rows.n_rows;
  return orr_chunk_new (&rows, tallies, n_channels <= MAX_TALLIED ? tally (&rows, n_channels, tallies) : 0);
}

/* When the chunk's tallies say how many channels it has, its last few rows are often enough. */
static void
note_latest (OrrReel *self, guint n_channels, guint n_tallies)
{
  OrrLatest *restrict latest = (OrrLatest *) g_array_set_size (self->latest, n_channels)->data;
  const guint32 *restrict channels = self->open.channels;
  const OrrCode *restrict codes = self->open.codes;
  OrrRow first = self->n_sealed;

  for (guint i = 0; n_tallies == 0 && i < ORR_CHUNK_ROWS; i++)
    latest[channels[i]] = (OrrLatest){ codes[i], first + i + 1 };
  for (guint i = ORR_CHUNK_ROWS, unseen = n_tallies; unseen > 0 && i-- > 0;)
    if (latest[channels[i]].after <= first)
      {
        latest[channels[i]] = (OrrLatest){ codes[i], first + i + 1 };
        unseen--;
      }
}

/* Keyframes cost at most a byte a row. */
static void
add_keyframe (OrrReel *self)
{
  gsize size =
      self->latest->len * (sizeof (OrrTrack) + sizeof (OrrCode)) + self->n_cell_codes * sizeof (OrrCode);
  OrrValues *keyframe;

  if (self->n_sealed - self->last_keyframe < MAX (size, (gsize) 2 * ORR_CHUNK_ROWS))
    return;
  keyframe = self->cells ? orr_values_new_with_cells (self->latest, self->cells, self->n_sealed)
                         : orr_values_new_latest ((OrrLatest *) self->latest->data, self->latest->len,
                                                  self->n_sealed);
  g_ptr_array_add (self->keyframes, orr_values_spill (keyframe, self->spill));
  self->last_keyframe = self->n_sealed;
  self->size += size;
}

void
orr_reel_seal (OrrReel *self, guint n_channels)
{
  OrrTime time = orr_reel_get_time (self);

  if (self->keeps)
    {
      OrrChunk *chunk = pack_open (self, n_channels);

      self->size += g_atomic_rc_box_get_size (chunk);
      note_latest (self, n_channels, chunk->n_tallies);
      g_ptr_array_add (self->chunks, orr_chunk_spill (chunk, self->spill, &self->shelf));
    }
  /* Rows that are not of cells leave that column alone. */
  if (self->cells)
    memset (self->open.cells, 0, ORR_CHUNK_ROWS * sizeof *self->open.cells);
  self->n_sealed += ORR_CHUNK_ROWS;
  self->open.n_rows = self->open.n_instants = 0;
  orr_rows_set_time (&self->open, time);
  if (self->keeps)
    add_keyframe (self);
}

static gpointer
acquire_box (gconstpointer box, gpointer unused)
{
  return g_atomic_rc_box_acquire ((gpointer) box);
}

void
orr_reel_fill (const OrrReel *self, OrrTrace *trace)
{
  g_ptr_array_extend (trace->chunks, self->chunks, acquire_box, NULL);
  g_ptr_array_extend (trace->keyframes, self->keyframes, acquire_box, NULL);
  if (self->open.n_rows > 0)
    g_ptr_array_add (trace->chunks, pack_open (self, trace->channels->len));
  trace->n_rows = self->n_sealed + self->open.n_rows;
  trace->end = orr_reel_get_time (self);
}
