#include "base/orr-cache.h"
#include "base/orr-error.h"
#include "base/orr-hash.h"
#include "base/orr-spill-limits.h"
#include "base/orr-spill-private.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define USUAL_THRESHOLD (64 << 20)
#define USUAL_RESIDENT (512 << 20)
#define LOW_THRESHOLD (2 << 20)
#define LOW_RESIDENT (8 << 20)
#define ALIGNMENT 8
#define SHELF_SIZE (256 << 10)
/* The file grows, and the disk's room is looked at, by this much. */
#define GROWTH (32 << 20)
#define MAGIC G_GUINT64_CONSTANT (0x7865646e4972724f)

/* The last bytes of a published file, which its contents come just before. */
typedef struct
{
  guint64 magic, key;
  guint64 contents_size, contents_sum;
} Footer;

static int is_economical;

void
orr_spill_economize (void)
{
  g_atomic_int_set (&is_economical, TRUE);
}

guint64
orr_spill_get_threshold (void)
{
  return orr_cache_get_size_from ("ORRERY_SPILL_AFTER",
                                  g_atomic_int_get (&is_economical) ? LOW_THRESHOLD : USUAL_THRESHOLD);
}

guint64
orr_spill_get_resident_limit (void)
{
  return orr_cache_get_size_from ("ORRERY_SPILL_RESIDENT",
                                  g_atomic_int_get (&is_economical) ? LOW_RESIDENT : USUAL_RESIDENT);
}

OrrSpill *
orr_spill_new (guint64 allowance, guint64 capacity)
{
  OrrSpill *self = g_atomic_rc_box_new0 (OrrSpill);

  self->allowance = allowance;
  self->capacity = capacity;
  self->fd = -1;
  g_mutex_init (&self->mend_lock);
  return self;
}

OrrSpill *
orr_spill_new_lasting (guint64 size, guint64 capacity)
{
  OrrSpill *self = orr_spill_new (0, capacity);

  self->expected_size = size;
  self->is_lasting = TRUE;
  return self;
}

OrrSpill *
orr_spill_ref (OrrSpill *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
spill_clear (gpointer data)
{
  OrrSpill *self = data;

  if (self->base)
    orr_spill_unmap (self);
  if (self->fd >= 0)
    close (self->fd);
  if (self->remake_destroy)
    self->remake_destroy (self->remake_data);
  g_clear_error (&self->failure);
  g_free (self->folder);
  g_mutex_clear (&self->mend_lock);
}

void
orr_spill_unref (OrrSpill *self)
{
  g_atomic_rc_box_release_full (self, spill_clear);
}

static gboolean
fail (OrrSpill *self, int cause)
{
  self->has_refused = TRUE;
  return !self->failure &&
         orr_fail (&self->failure, ORR_ERROR_WRITE, self->folder, 0, "%s", g_strerror (cause));
}

static gboolean
start (OrrSpill *self)
{
  struct rlimit limit;

  if ((self->fd = orr_cache_create (self->expected_size, &self->folder, &self->failure)) < 0)
    return FALSE;

  /* Passing that limit would end the process. */
  if (getrlimit (RLIMIT_FSIZE, &limit) == 0)
    self->capacity = MIN (self->capacity, limit.rlim_cur);
  return orr_spill_map (self, 1) || fail (self, errno);
}

static gboolean
grow (OrrSpill *self, guint64 end)
{
  guint64 size = MIN (end + GROWTH, self->capacity);

  if (end > size)
    return fail (self, EFBIG);
  if (!orr_cache_has_room (self->fd, size - self->file_size))
    return fail (self, ENOSPC);
  if (ftruncate (self->fd, (off_t) size) != 0)
    return fail (self, errno);
  self->file_size = size;
  return TRUE;
}

static const char *
reserve (OrrSpill *self, gsize size, gsize alignment)
{
  guint64 offset = self->used + -self->used % alignment;
  gboolean is_allowed = size < self->allowance;

  self->allowance = is_allowed ? self->allowance - size : 0;
  if (is_allowed || self->failure || (!self->base && !start (self)) ||
      (offset + size > self->file_size && !grow (self, offset + size)))
    {
      self->has_refused = TRUE;
      return NULL;
    }
  self->used = offset + size;
  return self->base + offset;
}

const char *
orr_spill_reserve (OrrSpill *self, gsize size)
{
  return reserve (self, size, ALIGNMENT);
}

/* The disk's blocks are claimed first, since a write to memory has no way to fail. */
char *
orr_spill_reserve_writable (OrrSpill *self, gsize size)
{
  char *place = (char *) reserve (self, size, (gsize) sysconf (_SC_PAGESIZE));
  OrrSpillExtent extent;

  if (!place)
    return NULL;
  if (fallocate (self->fd, 0, place - self->base, (off_t) size) != 0 ||
      mprotect (place, size, PROT_READ | PROT_WRITE) != 0)
    {
      fail (self, errno);
      return NULL;
    }
  extent = orr_spill_get_extent (self, place, size);
  orr_spill_extent_fetch (&extent);
  return place;
}

gboolean
orr_spill_write (OrrSpill *self, const char *place, gconstpointer data, gsize size)
{
  for (gsize done = 0; done < size;)
    {
      gssize count = pwrite (self->fd, (const char *) data + done, size - done, place + done - self->base);

      if (count == 0 || (count < 0 && errno != EINTR))
        return fail (self, count == 0 ? ENOSPC : errno);
      done += (gsize) MAX (count, 0);
    }
  return TRUE;
}

static const char *
take_from_shelf (OrrSpill *self, OrrSpillShelf *shelf, gsize size)
{
  size += -size % ALIGNMENT;
  if (!shelf || !self->base || size > SHELF_SIZE / 8)
    return orr_spill_reserve (self, size);
  if (!shelf->next || (gsize) (shelf->end - shelf->next) < size)
    {
      if (!(shelf->next = orr_spill_reserve (self, SHELF_SIZE)))
        return NULL;
      shelf->end = shelf->next + SHELF_SIZE;
    }
  shelf->next += size;
  return shelf->next - size;
}

gboolean
orr_spill_put (OrrSpill *self, OrrSpillShelf *shelf, gconstpointer data, gsize size, OrrSpillExtent *extent)
{
  const char *place = take_from_shelf (self, shelf, size);

  if (!place || !orr_spill_write (self, place, data, size))
    return FALSE;
  *extent = orr_spill_get_extent (self, place, size);
  extent->sum = self->is_lasting ? orr_spill_sum (data, size) : 0;
  return TRUE;
}

OrrSpillExtent
orr_spill_get_extent (OrrSpill *self, const char *place, gsize size)
{
  return (OrrSpillExtent){ &self->resident[orr_spill_get_granule (self, place)], self, place, size };
}

const GError *
orr_spill_get_failure (const OrrSpill *self)
{
  return g_error_matches (self->failure, ORR_ERROR, ORR_ERROR_CANCELLED) ? NULL : self->failure;
}

gboolean
orr_spill_is_whole (const OrrSpill *self)
{
  return self->base && !self->has_refused;
}

/* Four sums at once, so that no multiplication waits for the one before. */
guint64
orr_spill_sum (gconstpointer data, gsize size)
{
  const char *p = data;
  guint64 sums[] = { 1, 2, 3, size };

  for (; size >= 64; size -= 64)
    for (guint i = 0; i < G_N_ELEMENTS (sums); i++, p += 16)
      sums[i] = orr_hash_mix (orr_load_64 (p), orr_load_64 (p + 8) ^ sums[i]);
  return orr_hash_bytes (p, size, orr_hash_bytes (sums, sizeof sums, 0));
}

guint64
orr_spill_get_offset (const OrrSpill *self, const char *place)
{
  return (guint64) (place - self->base);
}

void
orr_spill_publish (OrrSpill *self, const char *name, guint64 key, GBytes *contents)
{
  gsize size;
  gconstpointer data = g_bytes_get_data (contents, &size);
  Footer footer = { MAGIC, key, size, orr_spill_sum (data, size) };
  const char *place = orr_spill_reserve (self, size + sizeof footer);

  if (!place || !orr_spill_write (self, place, data, size) ||
      !orr_spill_write (self, place + size, &footer, sizeof footer) ||
      ftruncate (self->fd, (off_t) self->used) != 0)
    return;
  self->file_size = self->used;
  self->seal = footer.contents_sum;
  orr_cache_publish (self->fd, self->folder, name);
}

static gboolean
read_all (int fd, gpointer data, gsize size, guint64 offset)
{
  gssize count = 1;

  for (gsize done = 0; done < size && count > 0; done += (gsize) count)
    count = pread (fd, (char *) data + done, size - done, (off_t) (offset + done));
  return count > 0;
}

OrrSpill *
orr_spill_open (const char *name, guint64 key, GBytes **contents)
{
  g_autoptr (OrrSpill) self = orr_spill_new (0, 0);
  g_autofree char *data = NULL;
  struct stat status;
  Footer footer;
  guint64 end;

  if ((self->fd = orr_cache_open (name)) < 0 || fstat (self->fd, &status) != 0 ||
      status.st_size < (off_t) sizeof footer)
    return NULL;
  end = (guint64) status.st_size - sizeof footer;
  if (!read_all (self->fd, &footer, sizeof footer, end) || footer.magic != MAGIC || footer.key != key ||
      footer.contents_size > end || !(data = g_try_malloc (footer.contents_size)) ||
      !read_all (self->fd, data, footer.contents_size, end - footer.contents_size) ||
      orr_spill_sum (data, footer.contents_size) != footer.contents_sum)
    return NULL;
  self->capacity = self->used = self->file_size = (guint64) status.st_size;
  self->seal = footer.contents_sum;
  if (!orr_spill_map (self, self->capacity))
    return NULL;
  *contents = g_bytes_new_take (g_steal_pointer (&data), footer.contents_size);
  return g_steal_pointer (&self);
}
