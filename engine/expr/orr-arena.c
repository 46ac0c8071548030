#include "expr/orr-arena.h"

#define FIRST_BLOCK 256
#define LARGEST_BLOCK (1 << 20)

gpointer
orr_arena_alloc (OrrArena *self, gsize size)
{
  size = (size + 7) & ~(gsize) 7;
  if (!self->blocks || self->used + size > self->capacity)
    {
      self->capacity = MAX (size, CLAMP (self->capacity * 2, FIRST_BLOCK, LARGEST_BLOCK));
      self->blocks = g_slist_prepend (self->blocks, g_malloc (self->capacity));
      self->total += self->capacity;
      self->used = 0;
    }
  self->used += size;
  return (char *) self->blocks->data + self->used - size;
}

char *
orr_arena_dup (OrrArena *self, const char *text)
{
  gsize size = strlen (text) + 1;

  return memcpy (orr_arena_alloc (self, size), text, size);
}

void
orr_arena_reset (OrrArena *self)
{
  if (self->blocks && self->blocks->next)
    g_slist_free_full (g_steal_pointer (&self->blocks->next), g_free);
  self->used = 0;
  self->total = self->capacity;
}

void
orr_arena_clear (OrrArena *self)
{
  g_slist_free_full (self->blocks, g_free);
  *self = (OrrArena){ 0 };
}
