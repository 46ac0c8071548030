#pragma once

#include "base/orr-job.h"

/* A pipe can be read only once, so a thread copies it into a file that has no name. For as long as the spool
 * lives, orr_spool_open() gives that file for the pipe's path. Every call is thread-safe. */
typedef struct _OrrSpool OrrSpool;

/* Whether @path is a pipe, or stands for a standard input that is being spooled. */
gboolean orr_path_is_pipe (const char *path);

/* The spool that @path already has, or a new one. Each writer of a named pipe starts a new file. */
OrrSpool *orr_spool_obtain (const char *path, GError **error);

/* For a standard input, which gets a made-up path in @folder. @fd is duplicated. */
OrrSpool *orr_spool_new_for_input (int fd, const char *folder, GError **error);

void orr_spool_unref (OrrSpool *self);
const char *orr_spool_get_path (const OrrSpool *self);

/* Whether a writer has come and gone, and all that it wrote is in the file. */
gboolean orr_spool_has_ended (OrrSpool *self);

/* FALSE if something was lost. */
gboolean orr_spool_check (OrrSpool *self, GError **error);

/* Waits until it has ended. */
gboolean orr_spool_drain (OrrSpool *self, const OrrJob *job, GError **error);

/* open() for reading with pread(), which never waits. */
int orr_spool_open (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrSpool, orr_spool_unref)
