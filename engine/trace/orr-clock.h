#pragma once

#include "base/orr-job.h"
#include "trace/orr-trace.h"

typedef enum
{
  ORR_PACE_TRUE,      /* in proportion to simulated time */
  ORR_PACE_SKIP_GAPS, /* the same, with long idle gaps shortened */
  ORR_PACE_EQUAL,     /* the same time from each instant to the next */
} OrrPace;

#define ORR_N_PACES (ORR_PACE_EQUAL + 1)

/* A gap between instants weighs its length, up to longest_gap. A limit of one tick makes them all equal. */
typedef struct
{
  OrrTime longest_gap;
  GArray
      *before; /* OrrTime: the weight before each chunk, and after the last; empty if no gap is shortened */
} OrrGapWeights;

/* @self has its array, with nothing in it. */
void orr_gap_weights_measure (OrrGapWeights *self, const OrrTrace *trace, OrrPace pace);

/* Maps simulated time to the seconds that playing it takes at normal speed. Animations are timed in those
 * seconds, so they are as easy to follow in a log of years as in one of milliseconds. */
typedef struct _OrrClock OrrClock;

/* @trace is borrowed. Playing all of it takes @duration seconds. */
OrrClock *orr_clock_new (const OrrTrace *trace, OrrPace pace, double duration);
/* For a run: @speed simulated seconds take one, however long @trace is. */
OrrClock *orr_clock_new_real (const OrrTrace *trace, double speed);
void orr_clock_free (OrrClock *self);

/* From 0 at the trace's start to the duration at its end, and on in proportion after that. */
double orr_clock_get_seconds (const OrrClock *self, OrrTime time);

/* The inverse, held within the trace. */
OrrTime orr_clock_get_time (const OrrClock *self, double seconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrClock, orr_clock_free)
