#pragma once

#include <glib.h>

/* A file that replaces another atomically and durably. Until it is committed, and after any failure, the old
 * file is whole. Permissions and a symbolic link are kept. */
typedef struct _OrrOutput OrrOutput;

OrrOutput *orr_output_open (const char *path, GError **error);
gboolean orr_output_write (OrrOutput *self, gconstpointer data, gsize size, GError **error);
gboolean orr_output_commit (OrrOutput *self, GError **error);

/* Discards what was not committed. */
void orr_output_free (OrrOutput *self);

/* All of the above, for data that is ready. */
gboolean orr_output_save (const char *path, gconstpointer data, gsize size, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrOutput, orr_output_free)
