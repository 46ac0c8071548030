#pragma once

#include "trace/orr-trace.h"

/* The rows of a run, as they are packed into chunks and keyframes. Unlike a log's, they have no cells, are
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
  GArray *latest; /* OrrLatest for each channel, as of the sealed rows */
  OrrRow last_keyframe;
} OrrReel;

void orr_reel_init (OrrReel *self, gboolean keeps);
void orr_reel_clear (OrrReel *self);

/* Packs the open rows, which fill a chunk. */
void orr_reel_seal (OrrReel *self, guint n_channels);

/* Gives @trace, which has its channels, every row so far. */
void orr_reel_fill (const OrrReel *self, OrrTrace *trace);

static inline OrrTime
orr_reel_get_time (const OrrReel *self)
{
  return self->open.times[self->open.n_instants - 1];
}
