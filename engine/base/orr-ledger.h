#pragma once

#include "base/orr-spill.h"

#define ORR_LEDGER_PAGE 256u

/* A full page of entries. */
typedef struct
{
  OrrSpillExtent extent; /* its data is set in memory too */
  guint32 key;           /* of its first entry */
} OrrLedgerPage;

/* A list that only grows, for a history that may be as long as a log. Once all ledgers together pass the
 * threshold of spills, their further pages go to disk. Entries start with a 32-bit key. */
typedef struct
{
  guint len;
  guint entry_size;
  guint n_pages, room; /* the entries after the full pages are open, with room for this many */
  OrrLedgerPage *pages;
  char *open;
  OrrSpill *spill; /* that it was told to use, or NULL */
} OrrLedger;

/* @spill may be NULL. It is borrowed, and takes every page. */
OrrLedger *orr_ledger_new (gsize entry_size, OrrSpill *spill);
OrrLedger *orr_ledger_ref (OrrLedger *self);
void orr_ledger_unref (OrrLedger *self);

void orr_ledger_make_room (OrrLedger *self);
/* A page that lies in its spill already, while it has no open entries. */
void orr_ledger_add_page (OrrLedger *self, OrrLedgerPage page);

/* How many entries have a key below @key. They must be in order. */
guint orr_ledger_count_below (const OrrLedger *self, guint32 key);

void orr_ledger_append (OrrLedger *self, gconstpointer entries, guint count);
void orr_ledger_copy (const OrrLedger *self, guint first, guint count, gpointer entries);

/* Adds an entry, and returns it to be filled in. */
static inline gpointer
orr_ledger_push (OrrLedger *self)
{
  if (G_UNLIKELY (self->len - self->n_pages * ORR_LEDGER_PAGE == self->room))
    orr_ledger_make_room (self);
  return self->open + (gsize) (self->len++ % ORR_LEDGER_PAGE) * self->entry_size;
}

/* It is borrowed until the next is added. */
static inline gconstpointer
orr_ledger_get (const OrrLedger *self, guint index)
{
  const char *page = self->open;

  if (index / ORR_LEDGER_PAGE < self->n_pages)
    {
      orr_spill_extent_touch (&self->pages[index / ORR_LEDGER_PAGE].extent);
      page = self->pages[index / ORR_LEDGER_PAGE].extent.data;
    }
  return page + (gsize) (index % ORR_LEDGER_PAGE) * self->entry_size;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrLedger, orr_ledger_unref)
