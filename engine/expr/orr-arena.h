#pragma once

#include <glib.h>

/* Memory that is handed out in pieces and given back all at once. Zeroed, it is ready for use. */
typedef struct
{
  GSList *blocks; /* the newest first */
  gsize used;     /* of the newest */
  gsize capacity; /* likewise */
  gsize total;    /* of them all */
} OrrArena;

gpointer orr_arena_alloc (OrrArena *self, gsize size);
char *orr_arena_dup (OrrArena *self, const char *text);

/* Takes everything back, and keeps a block for next time. */
void orr_arena_reset (OrrArena *self);
void orr_arena_clear (OrrArena *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrArena, orr_arena_clear)
