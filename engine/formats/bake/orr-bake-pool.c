#include "formats/bake/orr-bake-pool.h"

#include "base/orr-array.h"
#include "formats/bake/orr-bake-store.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#define SLAB_SIZE ((gsize) 1 << 20)
#define ALIGNMENT 8
#define MAX_VISITED 3

typedef struct
{
  char *data;
  gsize size;
  gboolean is_mapped, is_visited;
} Slab;

struct _OrrBakePool
{
  GArray *slabs;
  gsize used; /* of the last */
  int fd;
  off_t n_filed;
  guint n_visited;
};

static void
clear_slab (gpointer data)
{
  Slab *slab = data;

  if (slab->is_mapped)
    munmap (slab->data, slab->size);
  else
    g_free (slab->data);
}

OrrBakePool *
orr_bake_pool_new (void)
{
  OrrBakePool *self = g_new (OrrBakePool, 1);

  *self = (OrrBakePool){ orr_array_new (sizeof (Slab), clear_slab), .fd = -1 };
  return self;
}

void
orr_bake_pool_free (OrrBakePool *self)
{
  g_array_unref (self->slabs);
  if (self->fd >= 0)
    close (self->fd);
  g_free (self);
}

/* The disk's blocks are claimed first, since a write to memory has no way to fail. */
static char *
map_more (OrrBakePool *self, gsize size)
{
  char *data;

  if (self->fd < 0)
    self->fd = orr_bake_open_scratch ();
  if (self->fd < 0 || posix_fallocate (self->fd, self->n_filed, (off_t) size) != 0)
    return NULL;
  data = mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, self->fd, self->n_filed);
  self->n_filed += (off_t) size;
  return data != MAP_FAILED ? data : NULL;
}

static void
add_slab (OrrBakePool *self, gsize least)
{
  gsize size = (least / SLAB_SIZE + 1) * SLAB_SIZE;
  char *mapped = self->slabs->len > 0 ? map_more (self, size) : NULL;

  g_array_append_vals (self->slabs, &(Slab){ mapped ? mapped : g_malloc0 (size), size, mapped != NULL }, 1);
  self->used = 0;
}

static const Slab *
get_last (const OrrBakePool *self)
{
  return &g_array_index (self->slabs, Slab, self->slabs->len - 1);
}

gpointer
orr_bake_pool_allocate (OrrBakePool *self, gsize size)
{
  size += -size % ALIGNMENT;
  if (self->slabs->len == 0 || self->used + size > get_last (self)->size)
    add_slab (self, size);
  self->used += size;
  return get_last (self)->data + self->used - size;
}

const char *
orr_bake_pool_keep_text (OrrBakePool *self, const char *text)
{
  gsize size = strlen (text) + 1;

  return memcpy (orr_bake_pool_allocate (self, size), text, size);
}

/* The pages keep their contents in the file, and come back when they are next used. */
static void
give_back (OrrBakePool *self)
{
  for (guint i = 0; i < self->slabs->len; i++)
    {
      Slab *slab = &g_array_index (self->slabs, Slab, i);

      if (slab->is_mapped)
        madvise (slab->data, slab->size, MADV_DONTNEED);
      slab->is_visited = FALSE;
    }
  self->n_visited = 0;
}

guint
orr_bake_pool_get_slab (const OrrBakePool *self)
{
  return self->slabs->len - 1;
}

void
orr_bake_pool_visit (OrrBakePool *self, guint slab)
{
  Slab *visited = &g_array_index (self->slabs, Slab, slab);

  if (visited->is_visited || !visited->is_mapped)
    return;

  /* Giving back goes through all the slabs, so a larger pool does it less often. */
  if (self->n_visited >= MAX_VISITED + self->slabs->len / 32)
    give_back (self);
  visited->is_visited = TRUE;
  self->n_visited++;
}
