#pragma once

#include "base/orr-job.h"
#include "trace/orr-trace.h"
#include "trace/orr-waveform.h"

/* Reads one thing out of a trace as waveforms, and goes on from where it was as the trace grows. It belongs
 * to one thread at a time. */
typedef struct _OrrStylus OrrStylus;

typedef enum
{
  ORR_GROOVE_VALUES,   /* or the states that a run’s steps lead to */
  ORR_GROOVE_MESSAGES, /* their values; but if those never differ, or are records or models, how many there
                          were */
  ORR_GROOVE_COUNT,    /* of rows */
  ORR_GROOVE_CELLS,    /* how many have each value */
} OrrGrooveKind;

#define ORR_ALL_ELEMENTS (-1)

/* What is read. A stylus copies it. */
typedef struct
{
  OrrGrooveKind kind;
  guint32 model;
  guint32 cell;         /* or ORR_NONE */
  int element;          /* of a vector or a tuple. With all of them, a run's array is its length. */
  const char *field;    /* of a text or a record, or NULL */
  gboolean has_initial; /* cells start with the values of their space */
  double band;          /* the width of the ranges that cells are counted in, or 0 */
  GStrv labels;         /* that come first, or NULL */
} OrrGroove;

/* One of the waveforms of a stylus. */
typedef struct
{
  OrrWaveform *waveform;
  char *name;   /* of the element or the cells' value; NULL if it is the whole */
  GStrv labels; /* what its 0, 1, … stand for, or NULL */
  gboolean is_count;
} OrrStrand;

OrrStylus *orr_stylus_new (const OrrGroove *groove);
void orr_stylus_free (OrrStylus *self);

/* Reads the rows on @channels (guint32) that it has not, or starts again if @trace does not carry on from the
 * last. FALSE if it was cancelled. */
gboolean orr_stylus_read (OrrStylus *self, const OrrTrace *trace, const GArray *channels, const OrrJob *job);

/* Instead of that, for values that come from elsewhere. */
void orr_stylus_write (OrrStylus *self, OrrTime time, OrrValue value);

/* A new array of OrrStrand: snapshots that go on until @end. */
GArray *orr_stylus_list_strands (const OrrStylus *self, OrrTime end);

/* Whether @self has all the rows of @earlier first, as a later snapshot of a run or of a growing log does. */
gboolean orr_trace_carries_on (const OrrTrace *self, const OrrTrace *earlier);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrStylus, orr_stylus_free)
