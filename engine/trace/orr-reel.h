#pragma once

#include "trace/orr-trace.h"

/* The rows of a run, as they are packed into chunks and keyframes. Unlike a log's, they are
 * always in order, and come at up to a hundred million a second. */
typedef struct
{
  OrrRows open; /* those of the next chunk */
  OrrRow n_sealed;
  gboolean keeps; /* or it only counts them */
  gsize size;     /* of the chunks and keyframes */
  GPtrArray *chunks, *keyframes;
  OrrSpill *spill; /* borrowed; its owner sets it */
  OrrSpillShelf shelf;
  GArray *latest;   /* OrrLatest for each channel, as of the sealed rows */
  GPtrArray *cells; /* by channel, the latest OrrCode of each cell, or NULL; NULL in a run without cells */
  gsize n_cell_codes;
  OrrRow last_keyframe;
} OrrReel;

void orr_reel_init (OrrReel *self, gboolean keeps);
void orr_reel_clear (OrrReel *self);

/* @channel has rows of cells, of which the first @n_kept keep their latest values. */
void orr_reel_add_cells (OrrReel *self, guint32 channel, guint32 n_kept);
/* Rows on such a channel. The open chunk has room for them. */
void orr_reel_write_cells (OrrReel *self, guint32 channel, const guint32 *cells, const OrrCode *codes,
                           guint count);

/* Packs the open rows, which fill a chunk. */
void orr_reel_seal (OrrReel *self, guint n_channels);

/* Gives @trace, which has its channels, every row so far. */
void orr_reel_fill (const OrrReel *self, OrrTrace *trace);

static inline OrrTime
orr_reel_get_time (const OrrReel *self)
{
  return self->open.times[self->open.n_instants - 1];
}
