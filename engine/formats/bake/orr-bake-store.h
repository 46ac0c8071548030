#pragma once

#include <glib.h>

/* Bytes that are added to and read back. All but the latest are in a temporary file that has no name. */
typedef struct _OrrBakeStore OrrBakeStore;

OrrBakeStore *orr_bake_store_new (void);
void orr_bake_store_free (OrrBakeStore *self);

/* Returns where they are. */
guint64 orr_bake_store_put (OrrBakeStore *self, gconstpointer data, gsize size);
guint64 orr_bake_store_get_size (const OrrBakeStore *self);

/* Returns where they end. After a failure they are zeros. */
guint64 orr_bake_store_read (OrrBakeStore *self, guint64 offset, gpointer data, gsize size);

/* FALSE once the file has failed. */
gboolean orr_bake_store_check (const OrrBakeStore *self, GError **error);

/* A temporary file that has no name; or -1, with errno set. */
int orr_bake_open_scratch (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrBakeStore, orr_bake_store_free)
