#include "trace/orr-keyframe.h"

#include "base/orr-array.h"

#define MIN_UNDO_ROWS (4 * ORR_CHUNK_ROWS)
#define MAX_UNDO_ROWS (1u << 22)
#define SEARCH_BLOCK 256

/* What the latest rows overwrote, in a ring. */
typedef struct _OrrUndo
{
  OrrRow first; /* the earliest row that it has been told of */
  guint32 size; /* a power of two */
  OrrLatest overwritten[];
} Undo;

static guint32
count_codes (const OrrTrace *trace, guint32 index)
{
  const OrrChannel *channel = orr_trace_get_channel (trace, index);

  if (channel->on_cell)
    return orr_channel_sets_cells (channel) ? orr_trace_get_model (trace, channel->model)->space->n_cells : 0;
  return channel->bookkeeping && !trace->run ? 0 : 1;
}

/* With room for @n_spare more channels without cells. */
static OrrValues *
allocate (guint n_tracks, gsize n_codes, gsize n_spare)
{
  OrrValues *self = g_atomic_rc_box_alloc0 (sizeof *self + (n_tracks + n_spare) * sizeof (OrrTrack) +
                                            (n_codes + n_spare) * sizeof (OrrCode));

  self->n_tracks = n_tracks;
  self->tracks = (OrrTrack *) (self + 1);
  self->codes = (OrrCode *) (self->tracks + n_tracks + n_spare);
  self->n_codes = 1;
  return self;
}

OrrValues *
orr_values_new (const OrrTrace *trace)
{
  guint n_tracks = trace->channels->len;
  gsize n_codes = 1; /* the first takes whatever is not kept, which saves a branch a row */
  OrrValues *self;

  for (guint i = 0; i < n_tracks; i++)
    n_codes += count_codes (trace, i);
  self = allocate (n_tracks, n_codes, trace->run ? n_tracks : 0);
  for (guint i = 0; i < n_tracks; i++)
    {
      guint32 count = count_codes (trace, i);

      self->tracks[i] = (OrrTrack){ count ? self->n_codes : 0, count, 0 };
      self->n_codes += count;
    }
  return self;
}

OrrValues *
orr_values_new_latest (const OrrLatest *latest, guint n_channels, OrrRow row)
{
  OrrValues *self = allocate (n_channels, (gsize) n_channels + 1, 0);

  for (guint i = 0; i < n_channels; i++)
    {
      self->tracks[i] = (OrrTrack){ i + 1, 1, latest[i].after };
      self->codes[i + 1] = latest[i].code;
    }
  self->n_codes += n_channels;
  self->row = row;
  return self;
}

OrrValues *
orr_values_new_with_cells (const GArray *latest, const GPtrArray *cells, OrrRow row)
{
  gsize n_codes = 1;
  OrrValues *self;

  for (guint i = 0; i < latest->len; i++)
    n_codes += i < cells->len && cells->pdata[i] ? ((const GArray *) cells->pdata[i])->len : 1;
  self = allocate (latest->len, n_codes, 0);
  for (guint i = 0; i < latest->len; i++)
    {
      const OrrLatest *last = &g_array_index (latest, OrrLatest, i);
      const GArray *codes = i < cells->len ? cells->pdata[i] : NULL;
      guint32 count = codes ? codes->len : 1;

      self->tracks[i] = (OrrTrack){ count ? self->n_codes : 0, count, last->after };
      if (count > 0)
        memcpy (self->codes + self->n_codes, codes ? (const OrrCode *) codes->data : &last->code,
                count * sizeof (OrrCode));
      self->n_codes += count;
    }
  self->row = row;
  return self;
}

void
orr_values_free (OrrValues *self)
{
  g_free (self->undo);
  g_atomic_rc_box_release (self);
}

void
orr_values_point_at_extent (OrrValues *self)
{
  self->tracks = (OrrTrack *) self->extent.data;
  self->codes = (OrrCode *) (self->tracks + self->n_tracks);
}

OrrValues *
orr_values_spill (OrrValues *self, OrrSpill *spill)
{
  OrrValues plan = *self;

  g_return_val_if_fail (self->codes == (OrrCode *) (self->tracks + self->n_tracks), self);

  if (!orr_spill_put (spill, NULL, self->tracks,
                      self->n_tracks * sizeof (OrrTrack) + self->n_codes * sizeof (OrrCode), &plan.extent))
    return self;
  orr_values_free (self);
  orr_values_point_at_extent (&plan);
  return g_atomic_rc_box_dup (sizeof plan, &plan);
}

/* @from, which may be NULL for the start, can know fewer channels and cells than @self. */
static void
restore (OrrValues *self, const OrrValues *from)
{
  if (from)
    orr_spill_extent_touch (&from->extent);
  memset (self->codes, 0, self->n_codes * sizeof (OrrCode));
  for (guint i = 0; i < self->n_tracks; i++)
    {
      const OrrTrack *track = from && i < from->n_tracks ? &from->tracks[i] : NULL;

      self->tracks[i].after = track ? track->after : 0;
      if (track)
        memcpy (self->codes + self->tracks[i].offset, from->codes + track->offset,
                track->n_codes * sizeof (OrrCode));
    }
  self->row = from ? from->row : 0;
}

OrrValues *
orr_values_extend (const OrrValues *self, const OrrTrace *trace)
{
  OrrValues *extended = orr_values_new (trace);

  restore (extended, self);
  return extended;
}

static gboolean
has_room (const OrrValues *self, const OrrTrace *trace)
{
  for (guint i = self->n_tracks; i < trace->channels->len; i++)
    if (orr_trace_get_channel (trace, i)->on_cell)
      return FALSE;
  return self->tracks + trace->channels->len <= (OrrTrack *) self->codes;
}

OrrValues *
orr_values_grow (OrrValues *self, const OrrTrace *trace)
{
  if (!trace->run || !has_room (self, trace))
    {
      g_autoptr (OrrValues) old = self;

      self = orr_values_extend (old, trace);
      self->undo = g_steal_pointer (&old->undo);
    }
  while (self->n_tracks < trace->channels->len)
    self->tracks[self->n_tracks++] = (OrrTrack){ self->n_codes++, 1, 0 };
  return self;
}

static inline gsize
locate (const OrrTrack *track, guint32 cell)
{
  return track->offset + (cell & -(guint32) (track->n_codes > 0));
}

/* @undo may be NULL. */
G_ALWAYS_INLINE static inline void
replay (OrrValues *self, Undo *undo, OrrColumn channels, OrrColumn cells, OrrColumn codes, guint from,
        guint to)
{
  OrrTrack *tracks = self->tracks;
  OrrCode *latest = self->codes;
  OrrRow row = self->row;

  for (guint i = from; i < to; i++)
    {
      OrrTrack *track = &tracks[orr_column_get (channels, i)];
      OrrCode *code = &latest[locate (track, orr_column_get (cells, i))];

      if (undo)
        undo->overwritten[row & (undo->size - 1)] = (OrrLatest){ *code, track->after };
      *code = orr_column_get (codes, i);
      track->after = ++row;
    }
  self->row = row;
}

void
orr_values_apply (OrrValues *self, const OrrRows *rows)
{
  replay (self, NULL, (OrrColumn){ rows->channels, 4 }, (OrrColumn){ rows->cells, 4 },
          (OrrColumn){ rows->codes, 4 }, 0, rows->n_rows);
}

/* The last at or before @row, or NULL. */
static const OrrValues *
find_keyframe (const OrrTrace *trace, OrrRow row)
{
  guint index;

  ORR_PARTITION (index, trace->keyframes->len,
                 ((const OrrValues *) trace->keyframes->pdata[index])->row <= row);
  return index > 0 ? trace->keyframes->pdata[index - 1] : NULL;
}

/* One past the last of the rows from @from up to @to that has @value, or @from. Whole blocks are ruled out
 * by a loop that the compiler can vectorise, since a crowd's keyframes are millions of rows apart. */
static guint
search_back (OrrColumn column, guint from, guint to, guint32 value)
{
  for (; column.width == 4 && to - from >= SEARCH_BLOCK; to -= SEARCH_BLOCK)
    {
      const guint32 *block = (const guint32 *) column.data + to - SEARCH_BLOCK;
      guint n_found = 0;

      for (guint i = 0; i < SEARCH_BLOCK; i++)
        n_found += block[i] == value;
      if (n_found > 0)
        break;
    }
  while (to > from && orr_column_get (column, to - 1) != value)
    to--;
  return to;
}

OrrCode
orr_values_look_back (const OrrTrace *trace, guint32 channel, OrrRow n_rows)
{
  const OrrValues *keyframe = find_keyframe (trace, n_rows);
  OrrRow start = keyframe ? keyframe->row : 0;

  while (n_rows > start)
    {
      const OrrChunk *chunk = orr_trace_get_rows (trace, (n_rows - 1) / ORR_CHUNK_ROWS);
      OrrRow first = (n_rows - 1) / ORR_CHUNK_ROWS * ORR_CHUNK_ROWS;
      guint from = MAX (start, first) - first,
            end = search_back (chunk->channels, from, n_rows - first, channel);

      if (end > from)
        return orr_column_get (chunk->codes, end - 1);
      n_rows = first;
    }
  if (keyframe)
    orr_spill_extent_touch (&keyframe->extent);
  return keyframe && channel < keyframe->n_tracks ? orr_values_get (keyframe, channel, 0) : ORR_CODE_NONE;
}

static void
go_forward (OrrValues *self, const OrrTrace *trace, OrrRow row)
{
  Undo *undo = self->undo;

  while (self->row < row)
    {
      const OrrChunk *chunk = orr_trace_get_rows (trace, self->row / ORR_CHUNK_ROWS);
      guint from = self->row % ORR_CHUNK_ROWS, to = from + MIN (ORR_CHUNK_ROWS - from, row - self->row);

      if (undo && row - (self->row + to - from) < undo->size)
        replay (self, undo, chunk->channels, chunk->cells, chunk->codes, from, to);
      else
        replay (self, NULL, chunk->channels, chunk->cells, chunk->codes, from, to);
    }
  if (undo && row - undo->first > undo->size)
    undo->first = row - undo->size;
}

static void
go_backward (OrrValues *self, const OrrTrace *trace, OrrRow row)
{
  const Undo *undo = self->undo;

  while (self->row > row)
    {
      const OrrChunk *chunk = orr_trace_get_rows (trace, (self->row - 1) / ORR_CHUNK_ROWS);
      OrrRow first = (self->row - 1) / ORR_CHUNK_ROWS * ORR_CHUNK_ROWS, stop = MAX (first, row);

      for (OrrRow i = self->row; i-- > stop;)
        {
          OrrTrack *track = &self->tracks[orr_column_get (chunk->channels, i - first)];
          OrrLatest old = undo->overwritten[i & (undo->size - 1)];

          self->codes[locate (track, orr_column_get (chunk->cells, i - first))] = old.code;
          track->after = old.after;
        }
      self->row = stop;
    }
}

/* Large enough that filling it again from a keyframe costs only a few times what it then saves. */
static Undo *
undo_new (const OrrValues *values)
{
  guint32 size = MIN_UNDO_ROWS;
  Undo *self;

  while (size < MAX_UNDO_ROWS && size < 8 * (values->n_codes + values->n_tracks))
    size *= 2;
  self = g_malloc (sizeof *self + size * sizeof (OrrLatest));
  self->first = values->row;
  self->size = size;
  return self;
}

void
orr_values_seek (OrrValues *self, const OrrTrace *trace, OrrRow row)
{
  const OrrValues *keyframe = find_keyframe (trace, row);
  OrrRow start = keyframe ? keyframe->row : 0;
  gsize restoring = self->n_tracks + self->n_codes / 8; /* its cost, in rows */

  g_return_if_fail (row <= trace->n_rows);
  if (row < self->row && !self->undo)
    self->undo = undo_new (self);
  if (row < self->row && row >= self->undo->first && self->row - row <= restoring + (row - start))
    go_backward (self, trace, row);
  else if (row < self->row || start > self->row + restoring)
    {
      restore (self, keyframe);
      if (self->undo)
        self->undo->first = start;
    }
  go_forward (self, trace, row);
}
