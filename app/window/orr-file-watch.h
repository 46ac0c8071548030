#pragma once

#include <gio/gio.h>

/* Tells of files that have been written, unless the preferences say not to follow them. */
typedef struct _OrrFileWatch OrrFileWatch;

typedef void (*OrrFileWritten) (gpointer data);

/* Each file is told of at most once in @pause_ms. */
OrrFileWatch *orr_file_watch_new (guint pause_ms, gpointer data);
void orr_file_watch_free (OrrFileWatch *self);

/* @path may be NULL. */
void orr_file_watch_add (OrrFileWatch *self, const char *path, OrrFileWritten written);

/* Whether a watch that had begun at @time, in real time, would have told of @path. */
gboolean orr_file_watch_has_missed (const char *path, gint64 time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrFileWatch, orr_file_watch_free)
