#include "base/orr-slab.h"

#include <stdalign.h>
#include <stddef.h>
#include <sys/mman.h>

#define BLOCK_SIZE ((gsize) 2 << 20)

/* It is aligned to its size, so any address within leads to it. */
struct _OrrBlock
{
  alignas (max_align_t) gsize n_users;
};

gpointer
orr_slab_take (OrrSlab *self, gsize size)
{
  size += -size % alignof (max_align_t);
  if (!self->block || self->used + size > BLOCK_SIZE)
    {
      orr_slab_clear (self);
      self->block = g_aligned_alloc (1, BLOCK_SIZE, BLOCK_SIZE);

#ifdef MADV_POPULATE_WRITE
      /* One call costs less than a fault for each page. */
      madvise (self->block, BLOCK_SIZE, MADV_POPULATE_WRITE);
#endif
      self->block->n_users = 1;
      self->used = sizeof (OrrBlock);
    }
  self->block->n_users++;
  self->used += size;
  return (char *) self->block + self->used - size;
}

void
orr_slab_release (gpointer memory)
{
  OrrBlock *block = (OrrBlock *) ((char *) memory - (guintptr) memory % BLOCK_SIZE);

  if (--block->n_users == 0)
    g_aligned_free (block);
}

void
orr_slab_clear (OrrSlab *self)
{
  g_clear_pointer (&self->block, orr_slab_release);
}
