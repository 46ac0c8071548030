#include "base/orr-ledger.h"

#include "base/orr-array.h"

#include <string.h>

/* Ledgers come and go with each edit, so they share files of this size, each of which goes with its last
 * page.
 */
#define SCRATCH_SIZE (256 << 20)
/* How many times the threshold of spills all pages in memory may take. */
#define ALLOWANCE 4

static struct
{
  GMutex lock;
  guint64 in_memory, allowance; /* bytes */
  OrrSpill *scratch;            /* or NULL */
  guint64 offered;              /* to that */
  guint64 n_spilled;            /* pages */
} shared;

OrrLedger *
orr_ledger_new (gsize entry_size, OrrSpill *spill)
{
  OrrLedger *self = g_atomic_rc_box_new0 (OrrLedger);

  self->entry_size = (guint) entry_size;
  self->spill = spill;
  return self;
}

OrrLedger *
orr_ledger_ref (OrrLedger *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
release_page (const OrrLedger *self, const OrrSpillExtent *extent)
{
  if (!extent->spill)
    {
      g_free ((gpointer) extent->data);
      shared.in_memory -= extent->size;
    }
  else if (!self->spill)
    {
      orr_spill_unref (extent->spill);
      if (--shared.n_spilled == 0)
        g_clear_pointer (&shared.scratch, orr_spill_unref);
    }
}

static void
ledger_clear (gpointer data)
{
  OrrLedger *self = data;
  g_autoptr (GMutexLocker) locker = self->n_pages > 0 ? g_mutex_locker_new (&shared.lock) : NULL;

  for (guint i = 0; i < self->n_pages; i++)
    release_page (self, &self->pages[i].extent);
  g_free (self->pages);
  g_free (self->open);
}

void
orr_ledger_unref (OrrLedger *self)
{
  g_atomic_rc_box_release_full (self, ledger_clear);
}

static gboolean
put_in_scratch (gconstpointer data, gsize size, OrrSpillExtent *extent)
{
  if (shared.in_memory < shared.allowance)
    return FALSE;
  if (!shared.scratch || shared.offered + size > SCRATCH_SIZE)
    {
      g_clear_pointer (&shared.scratch, orr_spill_unref);
      shared.scratch = orr_spill_new (0, SCRATCH_SIZE);
      shared.offered = 0;
    }
  shared.offered += size;
  if (!orr_spill_put (shared.scratch, NULL, data, size, extent))
    return FALSE;
  orr_spill_ref (shared.scratch);
  shared.n_spilled++;
  return TRUE;
}

static OrrSpillExtent
store_open (OrrLedger *self)
{
  gsize size = (gsize) ORR_LEDGER_PAGE * self->entry_size;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&shared.lock);
  OrrSpillExtent extent;

  if (self->n_pages == 0)
    shared.allowance = ALLOWANCE * orr_spill_get_threshold ();
  if (self->spill ? orr_spill_put (self->spill, NULL, self->open, size, &extent)
                  : put_in_scratch (self->open, size, &extent))
    return extent;
  shared.in_memory += size;
  return (OrrSpillExtent){ .data = g_memdup2 (self->open, size), .size = size };
}

static void
append_page (OrrLedger *self, OrrLedgerPage page)
{
  if ((self->n_pages & (self->n_pages - 1)) == 0)
    self->pages = g_renew (OrrLedgerPage, self->pages, MAX (2 * (gsize) self->n_pages, 1));
  self->pages[self->n_pages++] = page;
}

void
orr_ledger_make_room (OrrLedger *self)
{
  if (self->room == ORR_LEDGER_PAGE)
    append_page (self, (OrrLedgerPage){ store_open (self), *(const guint32 *) self->open });
  else
    {
      self->room = MAX (2 * self->room, 2);
      self->open = g_realloc_n (self->open, self->room, self->entry_size);
    }
}

void
orr_ledger_add_page (OrrLedger *self, OrrLedgerPage page)
{
  append_page (self, page);
  self->len += ORR_LEDGER_PAGE;
}

guint
orr_ledger_count_below (const OrrLedger *self, guint32 key)
{
  guint n_pages, first, count;

  ORR_PARTITION (n_pages, self->n_pages + (self->len > self->n_pages * ORR_LEDGER_PAGE),
                 (n_pages < self->n_pages ? self->pages[n_pages].key : *(const guint32 *) self->open) < key);
  if (n_pages == 0)
    return 0;
  first = (n_pages - 1) * ORR_LEDGER_PAGE;
  ORR_PARTITION (count, MIN (self->len - first, ORR_LEDGER_PAGE),
                 *(const guint32 *) orr_ledger_get (self, first + count) < key);
  return first + count;
}

void
orr_ledger_append (OrrLedger *self, gconstpointer entries, guint count)
{
  for (guint done = 0, step; done < count; done += step)
    {
      gpointer place = orr_ledger_push (self);

      step = MIN (count - done, self->room - (self->len - 1) % ORR_LEDGER_PAGE);
      memcpy (place, (const char *) entries + (gsize) done * self->entry_size,
              (gsize) step * self->entry_size);
      self->len += step - 1;
    }
}

void
orr_ledger_copy (const OrrLedger *self, guint first, guint count, gpointer entries)
{
  for (guint done = 0, step; done < count; done += step)
    {
      step = MIN (count - done, ORR_LEDGER_PAGE - (first + done) % ORR_LEDGER_PAGE);
      memcpy ((char *) entries + (gsize) done * self->entry_size, orr_ledger_get (self, first + done),
              (gsize) step * self->entry_size);
    }
}
