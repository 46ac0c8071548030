#include "study/orr-state-set.h"

#include "base/orr-hash.h"

#define FIRST_SIZE 1024
#define HIGH_HALF (~(guint64) G_MAXUINT32)

void
orr_state_set_init (OrrStateSet *self, guint n_words)
{
  *self = (OrrStateSet){ n_words, .table = g_new0 (guint64, FIRST_SIZE), .mask = FIRST_SIZE - 1,
                         .waiting = g_new (guint64, (gsize) ORR_STATE_SET_BATCH * (n_words + 2)) };
}

void
orr_state_set_clear (OrrStateSet *self)
{
  g_free (self->words);
  g_free (self->parents);
  g_free (self->table);
  g_free (self->waiting);
  *self = (OrrStateSet){ 0 };
}

/* The half of a hash that an entry keeps is also where it belongs, so growing reads no state. */
static guint64
find_home (const OrrStateSet *self, guint64 hash)
{
  return (hash >> 32) * (self->mask + 1) >> 32;
}

static void
grow_table (OrrStateSet *self)
{
  g_autofree guint64 *old = self->table;
  guint64 old_size = self->mask + 1;

  self->table = g_new0 (guint64, 2 * old_size);
  self->mask = 2 * old_size - 1;
  for (guint64 i = 0; i < old_size; i++)
    if (old[i])
      {
        guint64 place = find_home (self, old[i]);

        while (self->table[place])
          place = (place + 1) & self->mask;
        self->table[place] = old[i];
      }
}

static void
append (OrrStateSet *self, const guint64 *words, guint32 parent)
{
  if (self->count == self->room)
    {
      self->room = MAX (self->room + self->room / 4, ORR_STATE_SET_BATCH);
      self->words = g_renew (guint64, self->words, (gsize) self->room * self->n_words);
      self->parents = g_renew (guint32, self->parents, self->room);
    }
  memcpy (self->words + (gsize) self->count * self->n_words, words, self->n_words * sizeof *words);
  self->parents[self->count++] = parent;
}

static gboolean
is_same (const OrrStateSet *self, guint32 number, const guint64 *words)
{
  const guint64 *known = orr_state_set_get (self, number);
  guint64 difference = 0;

  for (guint i = 0; i < self->n_words; i++)
    difference |= known[i] ^ words[i];
  return difference == 0;
}

static void
insert (OrrStateSet *self, guint64 hash, guint32 parent, const guint64 *words)
{
  guint64 place = find_home (self, hash);

  for (guint64 entry; (entry = self->table[place]); place = (place + 1) & self->mask)
    if ((entry & HIGH_HALF) == (hash & HIGH_HALF) && is_same (self, (guint32) entry - 1, words))
      return;
  append (self, words, parent);
  self->table[place] = (hash & HIGH_HALF) | self->count;
  if (self->count > self->mask / 8 * 5)
    grow_table (self);
}

void
orr_state_set_flush (OrrStateSet *self)
{
  gsize stride = self->n_words + 2;

  /* A state that is known already has to be read too. */
  for (gsize i = 0; i < self->n_waiting; i++)
    {
      guint32 likely = (guint32) self->table[find_home (self, self->waiting[i * stride])];

      if (likely)
        __builtin_prefetch (orr_state_set_get (self, likely - 1));
    }
  for (gsize i = 0; i < self->n_waiting; i++)
    insert (self, self->waiting[i * stride], (guint32) self->waiting[i * stride + 1],
            self->waiting + i * stride + 2);
  self->n_waiting = 0;
}

void
orr_state_set_offer (OrrStateSet *self, guint32 parent)
{
  guint64 *words = orr_state_set_reserve (self), hash = 0;

  for (guint i = 0; i < self->n_words; i++)
    hash = orr_hash_mix (hash ^ words[i], i);
  words[-2] = hash = orr_hash_mix (hash, 0);
  words[-1] = parent;
  __builtin_prefetch (&self->table[find_home (self, hash)]);
  if (++self->n_waiting == ORR_STATE_SET_BATCH)
    orr_state_set_flush (self);
}

guint64
orr_state_set_measure (const OrrStateSet *self)
{
  guint64 n_tables = self->count > self->mask / 16 * 9 ? 3 : 1;

  return (guint64) self->room * (self->n_words * sizeof (guint64) + sizeof (guint32)) +
         n_tables * (self->mask + 1) * sizeof (guint64);
}
