#pragma once

#include "base/orr-time.h"
#include "trace/orr-heap.h"

/* Every chunk of a trace but the last has this many rows. */
#define ORR_CHUNK_ROWS 16384u

/* A row's number, or a count of rows. */
typedef guint32 OrrRow;

/* Integers stored as narrowly as the largest of them allows. */
typedef struct
{
  const void *data;
  guint width;
} OrrColumn;

/* Rows as writers gather them. Those of one time are an instant. */
typedef struct
{
  guint32 *channels;
  guint32 *cells; /* NULL when they are all 0 */
  OrrCode *codes;
  guint n_rows;
  OrrTime *times;
  guint32 *starts; /* each instant's first row */
  guint n_instants;
} OrrRows;

/* How many rows of a chunk are on one channel. */
typedef struct
{
  guint32 channel;
  guint32 count;
} OrrTally;

/* An immutable, packed run of rows. */
typedef struct
{
  guint n_rows;
  OrrColumn channels, cells, codes;
  guint n_instants;
  OrrColumn starts;
  OrrColumn time_steps; /* in time_unit, from time_base */
  OrrTime time_base, time_unit;
  guint n_tallies; /* 0 in a run with very many channels, which is not tallied */
  const OrrTally *tallies;
  OrrSpillExtent row_extent, tally_extent;
} OrrChunk;

void orr_rows_init (OrrRows *self, guint capacity);
void orr_rows_clear (OrrRows *self);

/* The rows that are added next happen at @time. */
static inline void
orr_rows_set_time (OrrRows *self, OrrTime time)
{
  if (self->n_instants > 0 && self->starts[self->n_instants - 1] == self->n_rows)
    self->n_instants--;
  if (self->n_instants > 0 && self->times[self->n_instants - 1] == time)
    return;
  self->times[self->n_instants] = time;
  self->starts[self->n_instants++] = self->n_rows;
}

static inline void
orr_rows_add (OrrRows *self, guint32 channel, guint32 cell, OrrCode code)
{
  guint row = self->n_rows++;

  self->channels[row] = channel;
  self->cells[row] = cell;
  self->codes[row] = code;
}

/* Release it with g_atomic_rc_box_release(). */
OrrChunk *orr_chunk_new (const OrrRows *rows, const OrrTally *tallies, guint n_tallies);

/* Takes @self, and returns it or one whose rows are in @spill. Tallies are read apart from rows, so they go
 * on
 * @shelf. */
OrrChunk *orr_chunk_spill (OrrChunk *self, OrrSpill *spill, OrrSpillShelf *shelf);
/* For a chunk that has all but the addresses of its columns and tallies. */
void orr_chunk_point_at_extents (OrrChunk *self);

/* The instant that holds the chunk's row @offset. */
guint orr_chunk_find_row (const OrrChunk *self, guint offset);

/* How many of the chunk's instants are at or before @time. They must be in order. */
guint orr_chunk_count_instants (const OrrChunk *self, OrrTime time);

static inline guint32
orr_column_get (OrrColumn column, guint index)
{
  if (column.width == 1)
    return ((const guint8 *) column.data)[index];
  return column.width == 2 ? ((const guint16 *) column.data)[index] : ((const guint32 *) column.data)[index];
}

static inline OrrTime
orr_chunk_get_time (const OrrChunk *self, guint instant)
{
  OrrTime steps = self->time_steps.width == 8 ? ((const OrrTime *) self->time_steps.data)[instant]
                                              : orr_column_get (self->time_steps, instant);

  return self->time_base + steps * self->time_unit;
}

/* The first row of @instant, or the end of the chunk for the one after the last. */
static inline guint
orr_chunk_get_start (const OrrChunk *self, guint instant)
{
  return instant < self->n_instants ? orr_column_get (self->starts, instant) : self->n_rows;
}
