#include "sim/orr-kernel-queue.h"

#include <string.h>

#define CACHE_LINE 64
/* The entries before this place stay in the cache by themselves. */
#define PREFETCH_FROM 256

static gsize
count_words (guint32 capacity, guint level)
{
  return capacity ? ((capacity - 1) >> (6 * (level + 1))) + 1 : 0;
}

void
orr_ready_set_grow (OrrReadySet *self, guint32 old_capacity, guint32 capacity)
{
  for (guint level = 0; level < G_N_ELEMENTS (self->levels); level++)
    {
      gsize had = count_words (old_capacity, level), needs = count_words (capacity, level);

      self->levels[level] = g_renew (guint64, self->levels[level], needs);
      memset (self->levels[level] + had, 0, (needs - had) * sizeof (guint64));
    }
}

void
orr_ready_set_clear (OrrReadySet *self)
{
  for (guint level = 0; level < G_N_ELEMENTS (self->levels); level++)
    g_free (self->levels[level]);
}

static inline guint32
take_lowest (guint64 *word, guint32 above)
{
  guint32 bit = (guint32) __builtin_ctzll (*word);

  *word &= *word - 1;
  return above << 6 | bit;
}

guint32
orr_ready_set_drain (OrrReadySet *self, guint32 *ranks)
{
  guint32 count = 0;

  for (guint32 top = 0; count < self->count; top++)
    while (self->levels[2][top])
      for (guint32 middle = take_lowest (&self->levels[2][top], top); self->levels[1][middle];)
        for (guint32 low = take_lowest (&self->levels[1][middle], middle); self->levels[0][low];)
          ranks[count++] = take_lowest (&self->levels[0][low], low);
  self->count = 0;
  return count;
}

/* The places after the last entry hold the latest time, so that every family can be read as four. */
static void
pad (OrrEventHeap *self)
{
  for (guint i = 0; i < ORR_HEAP_ARITY; i++)
    self->entries[self->count + i].time = G_MAXINT64;
}

void
orr_event_heap_grow (OrrEventHeap *self, guint32 capacity)
{
  OrrHeapEntry *memory = g_aligned_alloc (capacity + 2 * ORR_HEAP_ARITY, sizeof (OrrHeapEntry), CACHE_LINE);
  OrrHeapEntry *entries = memory + ORR_HEAP_ARITY - 1;

  if (self->count > 0)
    memcpy (entries, self->entries, self->count * sizeof *entries);
  g_aligned_free (self->memory);
  self->memory = memory;
  self->entries = entries;
  self->places = g_renew (guint32, self->places, capacity);
  pad (self);
}

void
orr_event_heap_clear (OrrEventHeap *self)
{
  g_aligned_free (self->memory);
  g_free (self->places);
}

static inline void
put (OrrEventHeap *self, gsize place, OrrHeapEntry entry)
{
  self->entries[place] = entry;
  self->places[entry.model] = (guint32) place;
}

static void
sift_up (OrrEventHeap *self, gsize place, OrrHeapEntry entry)
{
  for (gsize parent; place > 0 && self->entries[parent = (place - 1) / ORR_HEAP_ARITY].time > entry.time;
       place = parent)
    put (self, place, self->entries[parent]);
  put (self, place, entry);
}

/* Which child is earliest cannot be predicted, so it is picked without a branch. */
static void
sift_down (OrrEventHeap *self, gsize place, OrrHeapEntry entry)
{
  const OrrHeapEntry *entries = self->entries;

  for (gsize first, count = self->count; (first = place * ORR_HEAP_ARITY + 1) < count;)
    {
      const OrrHeapEntry *family = entries + first;
      gsize left = family[1].time < family[0].time, right = 2 + (family[3].time < family[2].time);
      OrrTime left_time = MIN (family[0].time, family[1].time),
              right_time = MIN (family[2].time, family[3].time);
      gsize earliest = first + left + ((right - left) & -(gsize) (right_time < left_time));

      for (gsize i = 0; i < ORR_HEAP_ARITY && first >= PREFETCH_FROM; i++)
        __builtin_prefetch (entries + MIN ((first + i) * ORR_HEAP_ARITY + 1, count));
      if (MIN (left_time, right_time) >= entry.time)
        break;
      put (self, place, entries[earliest]);
      place = earliest;
    }
  put (self, place, entry);
}

static void
replace (OrrEventHeap *self, gsize place, OrrHeapEntry entry)
{
  if (entry.time < self->entries[place].time)
    sift_up (self, place, entry);
  else
    sift_down (self, place, entry);
}

void
orr_event_heap_add (OrrEventHeap *self, guint32 model, OrrTime time)
{
  self->entries[self->count + ORR_HEAP_ARITY].time = G_MAXINT64;
  sift_up (self, self->count++, (OrrHeapEntry){ time, model });
}

void
orr_event_heap_move (OrrEventHeap *self, guint32 model, OrrTime time)
{
  replace (self, self->places[model], (OrrHeapEntry){ time, model });
}

void
orr_event_heap_remove (OrrEventHeap *self, guint32 model)
{
  OrrHeapEntry last = self->entries[--self->count];

  self->entries[self->count].time = G_MAXINT64;
  if (last.model != model)
    replace (self, self->places[model], last);
}
