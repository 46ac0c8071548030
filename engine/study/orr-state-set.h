#pragma once

#include "base/orr-id-map.h"

/* States of a few words each, numbered in the order of their finding, each with the one that it was reached
 * from. Going through them in order is therefore a search by breadth. */
typedef struct
{
  guint n_words;
  guint32 count, room;
  guint64 *words;
  guint32 *parents;
  guint64 *table; /* half of a hash, and a number plus 1 */
  guint64 mask;

  /* Offered, but not yet looked up, so that their misses of the cache overlap. */
  guint n_waiting;
  guint64 *waiting; /* for each, its hash, its parent and its words */
} OrrStateSet;

#define ORR_STATE_SET_BATCH 32

void orr_state_set_init (OrrStateSet *self, guint n_words);
void orr_state_set_clear (OrrStateSet *self);

/* Where to write a state, which is then offered. */
static inline guint64 *
orr_state_set_reserve (const OrrStateSet *self)
{
  return self->waiting + (gsize) self->n_waiting * (self->n_words + 2) + 2;
}

/* It is added, if it is new, by the next flush at the latest. @parent may be ORR_NONE. */
void orr_state_set_offer (OrrStateSet *self, guint32 parent);
void orr_state_set_flush (OrrStateSet *self);

/* In bytes, as it will be once it has grown again. */
guint64 orr_state_set_measure (const OrrStateSet *self);

/* It moves when states are added. */
static inline const guint64 *
orr_state_set_get (const OrrStateSet *self, guint32 number)
{
  return self->words + (gsize) number * self->n_words;
}
