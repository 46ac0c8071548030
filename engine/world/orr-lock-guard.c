#include "world/orr-lock-guard.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* The bytes that every connection has a read lock on, which are part of SQLite's file format. */
static const struct
{
  const char *suffix;
  off_t start, length;
} ranges[] = { { "", 0x40000002, 510 }, { "-shm", 128, 1 } };

/* All connections to a file share one, since closing its descriptors would drop their locks too. */
struct _OrrLockGuard
{
  dev_t device;
  ino_t inode;
  char *path;
  guint n_users;
  int fds[G_N_ELEMENTS (ranges)]; /* or -1 */
};

static GMutex mutex;
static GSList *guards;

OrrLockGuard *
orr_lock_guard_get (const char *path)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  OrrLockGuard *self;
  struct stat file;

  if (stat (path, &file) != 0)
    return NULL;
  for (const GSList *item = guards; item; item = item->next)
    if ((self = item->data)->device == file.st_dev && self->inode == file.st_ino)
      {
        self->n_users++;
        return self;
      }
  self = g_new (OrrLockGuard, 1);
  *self = (OrrLockGuard){ file.st_dev, file.st_ino, g_strdup (path), 1, { -1, -1 } };
  guards = g_slist_prepend (guards, self);
  return self;
}

/* Where the system has no such locks, SQLite's own have to do. */
static void
set_locks (const OrrLockGuard *self, short type)
{
  for (guint i = 0; i < G_N_ELEMENTS (ranges); i++)
    if (self->fds[i] >= 0)
      fcntl (
          self->fds[i], F_OFD_SETLK,
          &(struct flock){
              .l_type = type, .l_whence = SEEK_SET, .l_start = ranges[i].start, .l_len = ranges[i].length });
}

void
orr_lock_guard_engage (OrrLockGuard *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  for (guint i = 0; i < G_N_ELEMENTS (ranges); i++)
    {
      g_autofree char *path = g_strconcat (self->path, ranges[i].suffix, NULL);

      if (self->fds[i] < 0)
        self->fds[i] = open (path, O_RDONLY | O_CLOEXEC);
    }
  set_locks (self, F_RDLCK);
}

void
orr_lock_guard_close (OrrLockGuard *self, sqlite3 *db)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  gboolean is_last = self && --self->n_users == 0;

  /* The last to leave empties the log, which it can only do alone. */
  if (is_last)
    set_locks (self, F_UNLCK);
  sqlite3_close (db);
  if (!is_last)
    return;
  for (guint i = 0; i < G_N_ELEMENTS (ranges); i++)
    if (self->fds[i] >= 0)
      close (self->fds[i]);
  guards = g_slist_remove (guards, self);
  g_free (self->path);
  g_free (self);
}
