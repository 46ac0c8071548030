#pragma once

#include "base/orr-ledger.h"
#include "expr/orr-expr-value.h"
#include "trace/orr-chunk.h"

/* What the expressions of one model remember: some slots for each cell, with their values now and at every
 * row that has been gone through. Looking back is a search, never a replay, so it is exact. */
typedef struct
{
  guint32 n_cells;
  guint n_slots;
  OrrExprValue *now;
  OrrExprValue *first;           /* before any row */
  struct _OrrHistory *histories; /* for each cell and slot */
  OrrLedger *entries;            /* of them all, in order of row */
  OrrArena store;
  OrrRow full_from; /* from this many rows on, it had no room, and all is undefined; or ORR_NONE */
} OrrMemory;

#define ORR_MEMORY_LIMIT (512 << 20) /* bytes, of the values that are not numbers */

void orr_memory_init (OrrMemory *self, guint32 n_cells, guint n_slots);
void orr_memory_clear (OrrMemory *self);

/* Sets a slot to a copy of @value, as of @after rows. That count never goes down. */
void orr_memory_record (OrrMemory *self, OrrRow after, guint32 cell, guint slot, OrrExprValue value);
OrrExprValue orr_memory_recall (const OrrMemory *self, OrrRow after, guint32 cell, guint slot);

/* The slots of @cell. One that is never recalled may be set through this. */
static inline OrrExprValue *
orr_memory_get_now (const OrrMemory *self, guint32 cell)
{
  return self->now + (cell < self->n_cells ? (gsize) cell * self->n_slots : 0);
}
