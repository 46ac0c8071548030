#pragma once

#include <glib.h>
#include <sqlite3.h>

/* A process loses all of SQLite's locks on a file when any of its code closes that file, as a file chooser
 * does with each one in a folder. The next program to leave then deletes the log that this one is still
 * writing. A guard doubles the locks that say "in use" with a kind that nothing else can drop. */
typedef struct _OrrLockGuard OrrLockGuard;

/* Call it before opening the database at @path. NULL if there is no such file. */
OrrLockGuard *orr_lock_guard_get (const char *path);

/* Call it once the database has been read, and so has its log. */
void orr_lock_guard_engage (OrrLockGuard *self);

/* Closes @db and lets go of @self. Either may be NULL. */
void orr_lock_guard_close (OrrLockGuard *self, sqlite3 *db);
