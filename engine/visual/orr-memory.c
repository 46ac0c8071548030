#include "visual/orr-memory.h"

#include "base/orr-id-map.h"

/* One log for all is much quicker to write than a list for each cell. A slot's entries are chained backward,
 * and every so many of them is marked, for a search to start from. */
#define MARK_SPACING 64

typedef struct
{
  OrrRow after;
  guint32 previous;
  OrrExprValue value;
} Entry;

typedef struct
{
  OrrRow after;
  guint32 entry;
} Mark;

typedef struct _OrrHistory
{
  guint32 n_entries, last;
  OrrLedger *marks; /* NULL until it has one */
} History;

static inline const Entry *
get_entry (const OrrMemory *self, guint32 index)
{
  return orr_ledger_get (self->entries, index);
}

void
orr_memory_init (OrrMemory *self, guint32 n_cells, guint n_slots)
{
  gboolean fits =
      (guint64) n_cells * n_slots * (2 * sizeof (OrrExprValue) + sizeof (History)) <= ORR_MEMORY_LIMIT;
  gsize size = (gsize) (fits ? n_cells : 1) * n_slots + 1;

  *self = (OrrMemory){ fits ? n_cells : 1,
                       n_slots,
                       g_new0 (OrrExprValue, size),
                       g_new0 (OrrExprValue, size),
                       g_new0 (History, size),
                       orr_ledger_new (sizeof (Entry), NULL),
                       .full_from = fits ? ORR_NONE : 0 };
}

void
orr_memory_clear (OrrMemory *self)
{
  for (gsize i = 0; self->entries->len >= MARK_SPACING && i < (gsize) self->n_cells * self->n_slots; i++)
    g_clear_pointer (&self->histories[i].marks, orr_ledger_unref);
  orr_ledger_unref (self->entries);
  g_free (self->histories);
  g_free (self->first);
  g_free (self->now);
  orr_arena_clear (&self->store);
}

/* Values that are equal may still be written differently, so only these count as no change. */
static inline gboolean
is_same (OrrExprValue a, OrrExprValue b)
{
  if (a.kind != b.kind || a.length != b.length)
    return FALSE;
  return a.integer == b.integer ||
         ((a.kind == ORR_EXPR_STRING || a.kind == ORR_EXPR_VECTOR) && orr_expr_equal (a, b));
}

static void
extend (OrrMemory *self, History *history, OrrExprValue value, OrrRow after)
{
  *(Entry *) orr_ledger_push (self->entries) =
      (Entry){ after, history->n_entries > 0 ? history->last : ORR_NONE, value };
  history->last = self->entries->len - 1;
  if (++history->n_entries % MARK_SPACING != 0)
    return;
  if (!history->marks)
    history->marks = orr_ledger_new (sizeof (Mark), NULL);
  *(Mark *) orr_ledger_push (history->marks) = (Mark){ after, history->last };
}

void
orr_memory_record (OrrMemory *self, OrrRow after, guint32 cell, guint slot, OrrExprValue value)
{
  gsize index = (gsize) cell * self->n_slots + slot;

  if (self->full_from != ORR_NONE || is_same (self->now[index], value))
    return;
  if (self->store.total > ORR_MEMORY_LIMIT || self->entries->len == ORR_NONE - 1)
    {
      memset (self->now, 0, (gsize) self->n_cells * self->n_slots * sizeof value);
      self->full_from = after;
      return;
    }
  if (!orr_expr_is_number (value))
    value = orr_expr_copy (value, &self->store);
  self->now[index] = value;
  if (after == 0)
    self->first[index] = value;
  else
    extend (self, &self->histories[index], value, after);
}

OrrExprValue
orr_memory_recall (const OrrMemory *self, OrrRow after, guint32 cell, guint slot)
{
  gsize index = (gsize) cell * self->n_slots + slot;
  const History *history;
  guint32 entry;
  guint mark;

  if (after >= self->full_from || cell >= self->n_cells)
    return ORR_EXPR_NOTHING;
  history = &self->histories[index];
  entry = history->n_entries > 0 ? history->last : ORR_NONE;
  if (history->marks)
    {
      mark = orr_ledger_count_below (history->marks, after + 1);
      entry =
          mark < history->marks->len ? ((const Mark *) orr_ledger_get (history->marks, mark))->entry : entry;
    }
  while (entry != ORR_NONE && get_entry (self, entry)->after > after)
    entry = get_entry (self, entry)->previous;
  return entry != ORR_NONE ? get_entry (self, entry)->value : self->first[index];
}
