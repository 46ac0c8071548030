#pragma once

#include "base/orr-id-map.h"
#include "trace/orr-stylus.h"

/* Past these, further elements are left out, and further values share a label. */
#define ORR_STYLUS_MAX_ELEMENTS 6
#define ORR_STYLUS_MAX_LABELS 32

/* How many cells have one value. */
typedef struct
{
  OrrWaveform *waveform;
  guint32 count, written;
} OrrHeadcount;

struct _OrrStylus
{
  OrrGroove groove;
  OrrTrace *trace;  /* that it has read, or NULL */
  GArray *channels; /* likewise */
  OrrTime time;

  GPtrArray *labels;
  GArray *ranks; /* double: for each label its number, or infinity */
  OrrIdMap label_indices;

  /* The first value that is defined decides how all are read. */
  enum
  {
    ORR_FORM_UNKNOWN,
    ORR_FORM_NUMBERS,
    ORR_FORM_VECTORS,
    ORR_FORM_TUPLES,
    ORR_FORM_LABELS
  } form;
  OrrWaveform *waveforms[ORR_STYLUS_MAX_ELEMENTS];
  guint n_waveforms;
  OrrWaveform *tally; /* of rows; NULL if there is no use for it */
  guint64 n_rows, first_hash;

  GArray *headcounts; /* OrrHeadcount, for each label */
  GByteArray *cells;  /* one more than the label of each, or 0 */
};

/* The index of the label of @value, which it gains if need be. */
guint orr_stylus_intern (OrrStylus *self, OrrValue value);
void orr_stylus_count_cell (OrrStylus *self, OrrTime time, guint32 cell, OrrValue value);
void orr_stylus_add_headcounts (const OrrStylus *self, OrrTime end, GArray *strands);
