#pragma once

#include "base/orr-id-map.h"
#include "base/orr-time.h"

/* The two halves of the kernel's event queue. */

/* What is due now: a bit for each rank, under two levels that tell which words have any. */
typedef struct
{
  guint64 *levels[3];
  guint32 count;
} OrrReadySet;

typedef struct
{
  OrrTime time;
  guint32 model;
} OrrHeapEntry;

/* What is due later: a heap with four children to an entry, which share a cache line. */
typedef struct
{
  OrrHeapEntry *entries;
  guint32 *places; /* by model */
  guint32 count;
  gpointer memory;
} OrrEventHeap;

#define ORR_HEAP_ARITY 4

/* Both make room for @capacity models. Zeroed, they have none. */
void orr_ready_set_grow (OrrReadySet *self, guint32 old_capacity, guint32 capacity);
void orr_event_heap_grow (OrrEventHeap *self, guint32 capacity);
void orr_ready_set_clear (OrrReadySet *self);
void orr_event_heap_clear (OrrEventHeap *self);

/* Empties it into @ranks, ascending, and returns how many there were. */
guint32 orr_ready_set_drain (OrrReadySet *self, guint32 *ranks);

void orr_event_heap_add (OrrEventHeap *self, guint32 model, OrrTime time);
void orr_event_heap_move (OrrEventHeap *self, guint32 model, OrrTime time);
void orr_event_heap_remove (OrrEventHeap *self, guint32 model);

static inline gboolean
orr_ready_set_has (const OrrReadySet *self, guint32 rank)
{
  return self->levels[0][rank >> 6] >> (rank & 63) & 1;
}

static inline void
orr_ready_set_add (OrrReadySet *self, guint32 rank)
{
  guint64 word = self->levels[0][rank >> 6], bit = 1ull << (rank & 63);

  self->count += !(word & bit);
  self->levels[0][rank >> 6] = word | bit;
  if (word != 0)
    return;
  self->levels[1][rank >> 12] |= 1ull << (rank >> 6 & 63);
  self->levels[2][rank >> 18] |= 1ull << (rank >> 12 & 63);
}

static inline void
orr_ready_set_remove (OrrReadySet *self, guint32 rank)
{
  if (!orr_ready_set_has (self, rank))
    return;
  self->count--;
  for (guint level = 0; level < 3; level++, rank >>= 6)
    if ((self->levels[level][rank >> 6] &= ~(1ull << (rank & 63))) != 0)
      break;
}

/* It must not be empty. */
static inline guint32
orr_ready_set_get_first (const OrrReadySet *self)
{
  guint32 first = 0;

  while (self->levels[2][first] == 0)
    first++;
  for (int level = 2; level >= 0; level--)
    first = first << 6 | (guint32) __builtin_ctzll (self->levels[level][first]);
  return first;
}
