#pragma once

#include "geometry/orr-segment.h"

#include <math.h>

/* A number over time, with its least and greatest over any stretch at hand, so that drawing it costs by the
 * pixels. NAN is a gap. One thread adds to it, and hands out snapshots, which never change. */
typedef struct _OrrWaveform OrrWaveform;

/* Low is above high when it holds nothing. */
typedef struct
{
  double low, high;
} OrrSwing;

#define ORR_SWING_EMPTY ((OrrSwing){ INFINITY, -INFINITY })

typedef struct
{
  OrrTime time;
  double value;
  gboolean moves; /* from here to the next, and in one direction; else it holds */
} OrrKnot;

OrrWaveform *orr_waveform_new (void);
OrrWaveform *orr_waveform_ref (OrrWaveform *self);
void orr_waveform_unref (OrrWaveform *self);

/* Times never go back. Each lasts until the next. */
void orr_waveform_add (OrrWaveform *self, OrrTime time, double value);
void orr_waveform_add_motion (OrrWaveform *self, OrrTime time, const OrrSegment *segment, guint part);

/* All so far, going on until @end. It shares nearly all its memory. */
OrrWaveform *orr_waveform_snapshot (const OrrWaveform *self, OrrTime end);

guint orr_waveform_count (const OrrWaveform *self);
OrrKnot orr_waveform_get (const OrrWaveform *self, guint index);
/* How many knots are at or before @time. */
guint orr_waveform_count_until (const OrrWaveform *self, OrrTime time);

/* The rest is for snapshots. */

OrrTime orr_waveform_get_end (const OrrWaveform *self);
/* After all that happens at @time. NAN before the first knot and after the end. */
double orr_waveform_read (const OrrWaveform *self, OrrTime time);
/* Of the knots from @first up to, but without, @end. */
OrrSwing orr_waveform_measure_knots (const OrrWaveform *self, guint first, guint end);
/* Of every value that it has at those times or between them, however briefly. */
OrrSwing orr_waveform_measure (const OrrWaveform *self, OrrTime from, OrrTime until);

static inline OrrSwing
orr_swing_cover (OrrSwing self, double value)
{
  return (OrrSwing){ value < self.low ? value : self.low, value > self.high ? value : self.high };
}

static inline OrrSwing
orr_swing_join (OrrSwing a, OrrSwing b)
{
  return (OrrSwing){ MIN (a.low, b.low), MAX (a.high, b.high) };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrWaveform, orr_waveform_unref)
