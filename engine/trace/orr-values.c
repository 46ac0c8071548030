#include "trace/orr-values.h"

#include "base/orr-array.h"

static guint32
count_codes (const OrrTrace *trace, guint32 index)
{
  const OrrChannel *channel = orr_trace_get_channel (trace, index);

  if (channel->on_cell)
    return orr_channel_sets_cells (channel) ? orr_trace_get_model (trace, channel->model)->space->n_cells : 0;
  return channel->bookkeeping && !trace->run ? 0 : 1;
}

static OrrValues *
allocate (guint n_tracks, gsize n_codes)
{
  OrrValues *self =
      g_atomic_rc_box_alloc0 (sizeof *self + n_tracks * sizeof (OrrTrack) + n_codes * sizeof (OrrCode));

  self->n_tracks = n_tracks;
  self->tracks = (OrrTrack *) (self + 1);
  self->codes = (OrrCode *) (self->tracks + n_tracks);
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
  self = allocate (n_tracks, n_codes);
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
  OrrValues *self = allocate (n_channels, (gsize) n_channels + 1);

  for (guint i = 0; i < n_channels; i++)
    {
      self->tracks[i] = (OrrTrack){ i + 1, 1, latest[i].after };
      self->codes[i + 1] = latest[i].code;
    }
  self->n_codes += n_channels;
  self->row = row;
  return self;
}

void
orr_values_free (OrrValues *self)
{
  g_atomic_rc_box_release (self);
}

/* @from, which may be NULL for the start, can know fewer channels and cells than @self. */
static void
restore (OrrValues *self, const OrrValues *from)
{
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

static inline void
replay (OrrValues *self, OrrColumn channels, OrrColumn cells, OrrColumn codes, guint from, guint to)
{
  OrrTrack *tracks = self->tracks;
  OrrCode *latest = self->codes;
  OrrRow row = self->row;

  for (guint i = from; i < to; i++)
    {
      OrrTrack *track = &tracks[orr_column_get (channels, i)];

      latest[track->offset + (orr_column_get (cells, i) & -(guint32) (track->n_codes > 0))] =
          orr_column_get (codes, i);
      track->after = ++row;
    }
  self->row = row;
}

void
orr_values_apply (OrrValues *self, const OrrRows *rows)
{
  replay (self, (OrrColumn){ rows->channels, 4 }, (OrrColumn){ rows->cells, 4 },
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

OrrCode
orr_values_look_back (const OrrTrace *trace, guint32 channel, OrrRow n_rows)
{
  const OrrValues *keyframe = find_keyframe (trace, n_rows);

  for (OrrRow row = n_rows; row-- > (keyframe ? keyframe->row : 0);)
    if (orr_trace_get_row_channel (trace, row) == channel)
      return orr_trace_get_event (trace, row).code;
  return keyframe && channel < keyframe->n_tracks ? orr_values_get (keyframe, channel, 0) : ORR_CODE_NONE;
}

void
orr_values_seek (OrrValues *self, const OrrTrace *trace, OrrRow row)
{
  const OrrValues *keyframe = find_keyframe (trace, row);

  g_return_if_fail (row <= trace->n_rows);
  if (row < self->row || (keyframe && keyframe->row > self->row))
    restore (self, keyframe);
  while (self->row < row)
    {
      const OrrChunk *chunk = orr_trace_get_chunk (trace, self->row / ORR_CHUNK_ROWS);
      guint from = self->row % ORR_CHUNK_ROWS;

      replay (self, chunk->channels, chunk->cells, chunk->codes, from,
              from + MIN (ORR_CHUNK_ROWS - from, row - self->row));
    }
}
