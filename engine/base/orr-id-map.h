#pragma once

#include <glib.h>

/* An index that refers to nothing. */
#define ORR_NONE G_MAXUINT32

typedef struct
{
  guint64 key;
  guint32 hint;
  guint32 id;
} OrrIdEntry;

/* Maps 64-bit hashes to indices; equal hashes count as equal keys. Each key comes with a hint that picks its
 * first slot. Any function of the key will do, but a log's own model numbers keep neighbouring cells in
 * neighbouring cache lines. */
typedef struct
{
  OrrIdEntry *entries;
  guint32 mask;
  guint32 count;
} OrrIdMap;

void orr_id_map_init (OrrIdMap *self);
void orr_id_map_clear (OrrIdMap *self);
void orr_id_map_set (OrrIdMap *self, guint64 key, guint32 hint, guint32 id);

static inline OrrIdEntry *
orr_id_map_probe (const OrrIdMap *self, guint64 key, guint32 hint)
{
  /* Hints can be consecutive, and then a step of one would walk the whole run. */
  for (guint32 slot = hint;; slot += (guint32) (key >> 32) | 1)
    {
      OrrIdEntry *entry = &self->entries[slot & self->mask];

      if (G_LIKELY (entry->key == key) || entry->id == ORR_NONE)
        return entry;
    }
}

/* ORR_NONE when absent. */
static inline guint32
orr_id_map_get (const OrrIdMap *self, guint64 key, guint32 hint)
{
  return orr_id_map_probe (self, key, hint)->id;
}

/* For keys that have no better hint than themselves. */
static inline guint32
orr_id_map_lookup (const OrrIdMap *self, guint64 key)
{
  return orr_id_map_get (self, key, (guint32) key);
}

static inline void
orr_id_map_insert (OrrIdMap *self, guint64 key, guint32 id)
{
  orr_id_map_set (self, key, (guint32) key, id);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrIdMap, orr_id_map_clear)
