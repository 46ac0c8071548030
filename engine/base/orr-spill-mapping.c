/* Which parts of spills are resident, and what happens when one proves damaged. Both concern the whole
 * process.
 */

#include "base/orr-spill-limits.h"
#include "base/orr-spill-private.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

/* A disk that spoils every copy is not worth more. */
#define MAX_MENDS 4

typedef struct
{
  OrrSpill *spill;
  gsize index;
} Granule;

static const guint8 unchecked = FALSE;

/* No spill is read while the lock is held, so the handler of a fault may take it. */
static struct
{
  GMutex lock;
  GSList *spills;
  GQueue granules; /* those that are resident, the oldest first */
  guint64 limit;
  struct sigaction earlier;
} mapped;

static gsize
count_granules (const OrrSpill *self)
{
  return orr_spill_get_granule (self, self->base + self->capacity) + 1;
}

gboolean
orr_spill_map (OrrSpill *self, guint64 least)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mapped.lock);
  char *base;

  while ((base = mmap (NULL, self->capacity, PROT_READ, MAP_SHARED, self->fd, 0)) == MAP_FAILED)
    if (errno != ENOMEM || (self->capacity /= 2) < least)
      return FALSE;
  self->base = base;
  self->resident = g_new0 (guint8, count_granules (self));
  mapped.spills = g_slist_prepend (mapped.spills, self);
  mapped.limit = orr_spill_get_resident_limit ();
  return TRUE;
}

void
orr_spill_unmap (OrrSpill *self)
{
  g_mutex_lock (&mapped.lock);
  mapped.spills = g_slist_remove (mapped.spills, self);
  for (GList *link = mapped.granules.head, *next; link; link = next)
    {
      next = link->next;
      if (((Granule *) link->data)->spill != self)
        continue;
      g_free (link->data);
      g_queue_delete_link (&mapped.granules, link);
    }
  g_mutex_unlock (&mapped.lock);
  munmap (self->base, self->capacity);
  g_free (self->resident);
}

/* Its neighbours that do not count as resident go too, since an old pointer may have brought some of them
 * back. The pages stay in the kernel's cache for as long as it has room. */
static void
evict (const Granule *granule)
{
  OrrSpill *self = granule->spill;
  gsize lead = (guintptr) self->base % ORR_GRANULE;
  gsize first = granule->index, end = first + 1;
  gsize from;

  __atomic_store_n (&self->resident[first], FALSE, __ATOMIC_RELAXED);
  while (first > 0 && !self->resident[first - 1])
    first--;
  while (end < count_granules (self) && !self->resident[end])
    end++;
  from = MAX (first * ORR_GRANULE, lead) - lead;
  madvise (self->base + from, MIN (end * ORR_GRANULE - lead, self->capacity) - from, MADV_DONTNEED);
}

static void
admit (OrrSpill *self, gsize first, gsize last)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mapped.lock);

  for (gsize i = first; i <= last; i++)
    if (!self->resident[i])
      {
        __atomic_store_n (&self->resident[i], TRUE, __ATOMIC_RELAXED);
        g_queue_push_tail (&mapped.granules, g_memdup2 (&(Granule){ self, i }, sizeof (Granule)));
      }
  while (mapped.granules.length > MAX (mapped.limit / ORR_GRANULE, last - first + 4))
    {
      g_autofree Granule *oldest = g_queue_pop_head (&mapped.granules);

      evict (oldest);
    }
}

static gboolean
replace_file (OrrSpill *self)
{
  g_autoptr (OrrSpill) fresh =
      self->remake && self->n_mends < MAX_MENDS ? self->remake (self->remake_data) : NULL;

  return fresh && fresh->seal == self->seal &&
         mmap (self->base, self->capacity, PROT_READ, MAP_SHARED | MAP_FIXED, fresh->fd, 0) != MAP_FAILED;
}

/* @n_mends is from before the damage was seen; another thread may have seen it too. */
static void
mend (OrrSpill *self, int n_mends)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mend_lock);

  if (self->n_mends != n_mends || self->is_lost)
    return;
  if (!replace_file (self))
    {
      if (mmap (self->base, self->capacity, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) ==
          MAP_FAILED)
        g_error ("%s", g_strerror (errno));
      g_atomic_int_set (&self->is_lost, TRUE);
    }
  g_atomic_int_inc (&self->n_mends);
}

void
orr_spill_extent_fetch (const OrrSpillExtent *self)
{
  OrrSpill *spill = self->spill;
  gsize first = orr_spill_get_granule (spill, self->data);
  int n_mends = g_atomic_int_get (&spill->n_mends);

  admit (spill, first, orr_spill_get_granule (spill, self->data + self->size));
  if (__atomic_load_n (&self->ready, __ATOMIC_RELAXED) != &unchecked)
    return;
  if (orr_spill_sum (self->data, self->size) != self->sum)
    mend (spill, n_mends);
  __atomic_store_n (&((OrrSpillExtent *) self)->ready, &spill->resident[first], __ATOMIC_RELAXED);
}

gboolean
orr_spill_find_extent (OrrSpill *self, guint64 offset, guint64 size, guint64 sum, OrrSpillExtent *extent)
{
  if (offset > self->used || size > self->used - offset)
    return FALSE;
  *extent = (OrrSpillExtent){ &unchecked, self, self->base + offset, size, sum };
  return TRUE;
}

static OrrSpill *
find_spill (const char *place)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mapped.lock);

  for (const GSList *link = mapped.spills; link; link = link->next)
    {
      OrrSpill *spill = link->data;

      if (spill->remake && (guintptr) place - (guintptr) spill->base < spill->capacity)
        return spill;
    }
  return NULL;
}

/* A file that is cut short while it is mapped raises this in the very code that reads it, which is never
 * within the allocator. So more may be done here than in other handlers. The read is then tried again. */
static void
on_bus_error (int number, siginfo_t *info, gpointer context)
{
  int saved_errno = errno;
  OrrSpill *spill = info->si_code == BUS_ADRERR ? find_spill (info->si_addr) : NULL;

  if (spill)
    mend (spill, g_atomic_int_get (&spill->n_mends));
  else if (sigaction (SIGBUS, &mapped.earlier, NULL) == 0)
    (void) raise (SIGBUS);
  errno = saved_errno;
}

void
orr_spill_set_remake (OrrSpill *self, OrrSpillRemake remake, gpointer data, GDestroyNotify destroy)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mapped.lock);
  struct sigaction action = { .sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO }, earlier;

  self->remake = remake;
  self->remake_data = data;
  self->remake_destroy = destroy;
  if (sigaction (SIGBUS, &action, &earlier) == 0 && earlier.sa_sigaction != on_bus_error)
    mapped.earlier = earlier;
}

gboolean
orr_spill_is_lost (const OrrSpill *self)
{
  return g_atomic_int_get (&self->is_lost);
}
