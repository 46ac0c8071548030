#include "visual/orr-memory.h"

#include "base/orr-array.h"
#include "base/orr-id-map.h"

typedef struct
{
  OrrExprValue value;
  OrrRow after;
} Entry;

void
orr_memory_init (OrrMemory *self, guint32 n_cells, guint n_slots)
{
  gboolean fits =
      (guint64) n_cells * n_slots * (2 * sizeof (OrrExprValue) + sizeof (GArray *)) <= ORR_MEMORY_LIMIT;
  gsize size = (gsize) (fits ? n_cells : 1) * n_slots + 1;

  *self = (OrrMemory){ fits ? n_cells : 1,          n_slots,
                       g_new0 (OrrExprValue, size), g_new0 (OrrExprValue, size),
                       g_new0 (GArray *, size),     .full_from = fits ? ORR_NONE : 0 };
}

void
orr_memory_clear (OrrMemory *self)
{
  for (gsize i = 0; self->n_entries > 0 && i < (gsize) self->n_cells * self->n_slots; i++)
    g_clear_pointer (&self->histories[i], g_array_unref);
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

void
orr_memory_record (OrrMemory *self, OrrRow after, guint32 cell, guint slot, OrrExprValue value)
{
  gsize index = (gsize) cell * self->n_slots + slot;

  if (self->full_from != ORR_NONE || is_same (self->now[index], value))
    return;
  if (self->store.total + self->n_entries * sizeof (Entry) > ORR_MEMORY_LIMIT)
    {
      memset (self->now, 0, (gsize) self->n_cells * self->n_slots * sizeof value);
      self->full_from = after;
      return;
    }
  self->now[index] = orr_expr_copy (value, &self->store);
  if (after == 0)
    {
      self->first[index] = self->now[index];
      return;
    }
  if (!self->histories[index])
    self->histories[index] = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_append_vals (self->histories[index], &(Entry){ self->now[index], after }, 1);
  self->n_entries++;
}

OrrExprValue
orr_memory_recall (const OrrMemory *self, OrrRow after, guint32 cell, guint slot)
{
  gsize index = (gsize) cell * self->n_slots + slot;
  const GArray *history;
  guint count;

  if (after >= self->full_from || cell >= self->n_cells)
    return ORR_EXPR_NOTHING;
  history = self->histories[index];
  ORR_PARTITION (count, history ? history->len : 0, g_array_index (history, Entry, count).after <= after);
  return history && count > 0 ? g_array_index (history, Entry, count - 1).value : self->first[index];
}
