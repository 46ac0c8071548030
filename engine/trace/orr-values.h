#pragma once

#include "trace/orr-trace.h"

typedef struct
{
  gsize offset; /* of its first code */
  guint32 n_codes;
  OrrRow after; /* one past its latest row, or 0 */
} OrrTrack;

/* The latest value of every channel, and of every cell on it, after some number of rows. A trace keeps some
 * of these as keyframes, spaced so that a seek costs by the size of the model and not the length of the log.
 */
typedef struct
{
  OrrRow row;
  guint n_tracks; /* one for each channel */
  OrrTrack *tracks;
  gsize n_codes;
  OrrCode *codes;
  struct _OrrUndo *undo; /* private; NULL until it has gone backward, and so in a keyframe */
  OrrSpillExtent extent; /* of a keyframe's tracks and codes; touch it before reading them */
} OrrValues;

/* Of a channel that has no cells. */
typedef struct
{
  OrrCode code;
  OrrRow after;
} OrrLatest;

/* Before the first row of @trace. */
OrrValues *orr_values_new (const OrrTrace *trace);
/* After @row rows of a run. */
OrrValues *orr_values_new_latest (const OrrLatest *latest, guint n_channels, OrrRow row);
void orr_values_free (OrrValues *self);

/* The values of @self, with room for what @trace has gained since. */
OrrValues *orr_values_extend (const OrrValues *self, const OrrTrace *trace);

/* The same, in place of @self, which it takes. For a run it costs by what was gained. */
OrrValues *orr_values_grow (OrrValues *self, const OrrTrace *trace);

/* Takes a new keyframe, and returns it or one whose tracks and codes are in @spill. */
OrrValues *orr_values_spill (OrrValues *self, OrrSpill *spill);
/* For a keyframe that has all but the addresses of those. */
void orr_values_point_at_extent (OrrValues *self);

/* Moves past @rows, which come next, before they are packed. */
void orr_values_apply (OrrValues *self, const OrrRows *rows);

/* Moves either way. A short way costs by the rows that it passes, which are all that has changed. @self must
 * have been made for @trace. */
void orr_values_seek (OrrValues *self, const OrrTrace *trace, OrrRow row);

/* The latest code on one @channel without cells after @n_rows rows, for when no other is wanted. */
OrrCode orr_values_look_back (const OrrTrace *trace, guint32 channel, OrrRow n_rows);

/* ORR_CODE_NONE before the first row there, and for cells' inputs and bookkeeping, which are not kept. */
static inline OrrCode
orr_values_get (const OrrValues *self, guint32 channel, guint32 cell)
{
  return cell < self->tracks[channel].n_codes ? self->codes[self->tracks[channel].offset + cell]
                                              : ORR_CODE_NONE;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrValues, orr_values_free)
