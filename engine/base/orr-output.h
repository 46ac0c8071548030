#pragma once

#include <glib.h>

/* A file that replaces another atomically and durably. Until it is committed, and after any failure, the old
 * file is whole. Permissions and a symbolic link are kept. */
typedef struct _OrrOutput OrrOutput;

OrrOutput *orr_output_open (const char *path, GError **error);
/* The same, for a file that is on its way to @name, which is what messages call it. */
OrrOutput *orr_output_open_for (const char *path, const char *name, GError **error);

const char *orr_output_get_name (const OrrOutput *self);

/* The absolute path of what is being written, for another program to write to. */
char *orr_output_dup_temporary (const OrrOutput *self);

gboolean orr_output_write (OrrOutput *self, gconstpointer data, gsize size, GError **error);
gboolean orr_output_commit (OrrOutput *self, GError **error);

/* Discards what was not committed. */
void orr_output_free (OrrOutput *self);

/* All of the above, for data that is ready. */
gboolean orr_output_save (const char *path, gconstpointer data, gsize size, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrOutput, orr_output_free)
