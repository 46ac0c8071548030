#pragma once

#include "model/orr-type.h"

/* A GHashTable whose keys point to ids. */

static inline GHashTable *
orr_id_set_new (void)
{
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
}

static inline void
orr_id_set_add (GHashTable *self, OrrId id)
{
  if (!g_hash_table_contains (self, &id))
    g_hash_table_add (self, g_memdup2 (&id, sizeof id));
}

/* @ids holds OrrId. */
static inline void
orr_id_set_add_all (GHashTable *self, const GArray *ids)
{
  for (guint i = 0; i < ids->len; i++)
    orr_id_set_add (self, g_array_index (ids, OrrId, i));
}

/* Moves them all to the end of @ids. */
static inline void
orr_id_set_drain (GHashTable *self, GArray *ids)
{
  GHashTableIter iter;
  gpointer id;

  for (g_hash_table_iter_init (&iter, self); g_hash_table_iter_next (&iter, &id, NULL);)
    g_array_append_vals (ids, id, 1);
  g_hash_table_remove_all (self);
}
