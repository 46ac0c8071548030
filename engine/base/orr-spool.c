#include "base/orr-spool.h"

#include "base/orr-error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

#define BUFFER_SIZE (64 << 10)
#define DRAIN_INTERVAL (2 * G_TIME_SPAN_MILLISECOND)

struct _OrrSpool
{
  char *path;
  gboolean is_named; /* so that another writer can follow the first */
  int source, stop;
  GThread *thread;

  /* These are under the lock. */
  guint n_refs;
  int file;
  gboolean has_ended;
  GError *error;
};

static GMutex lock;
static GSList *spools;

/* With the lock held. */
static OrrSpool *
find (const char *path)
{
  g_autofree char *whole = spools ? g_canonicalize_filename (path, NULL) : NULL;

  for (GSList *link = spools; link; link = link->next)
    if (g_str_equal (((OrrSpool *) link->data)->path, whole))
      return link->data;
  return NULL;
}

static int
open_path (const char *path)
{
  return open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

static int
make_file (void)
{
  g_autofree char *name = g_build_filename (g_get_tmp_dir (), "orrery-pipe-XXXXXX", NULL);
  int fd = g_mkstemp_full (name, O_RDWR | O_CLOEXEC, 0600);

  if (fd >= 0)
    unlink (name);
  return fd;
}

/* Takes the cause from errno. */
static gboolean
fail_to_keep (const char *path, GError **error)
{
  const char *cause = g_strerror (errno);

  return orr_fail (error, ORR_ERROR_WRITE, path, 0,
                   _("what comes through it cannot be kept in %s: %s"), g_get_tmp_dir (), cause);
}

static gboolean
begin_another_file (OrrSpool *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  int file = make_file ();

  if (file < 0)
    return FALSE;
  close (self->file);
  self->file = file;
  self->has_ended = FALSE;
  return TRUE;
}

static gboolean
keep (OrrSpool *self, const char *bytes, gssize size, GError **error)
{
  if (self->has_ended && !begin_another_file (self))
    return fail_to_keep (self->path, error);
  for (gssize written; size > 0; bytes += written, size -= written)
    if ((written = write (self->file, bytes, (gsize) size)) < 0)
      return fail_to_keep (self->path, error);
  return TRUE;
}

/* Takes @error. */
static void
end (OrrSpool *self, GError *error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  self->has_ended = TRUE;
  self->error = error;
}

/* A named pipe whose writer has gone reads as ended until it is opened again. */
static gboolean
await_writer (OrrSpool *self)
{
  int source = self->is_named ? open_path (self->path) : -1;
  struct stat status;

  if (source < 0)
    return FALSE;
  close (self->source);
  self->source = source;
  return fstat (source, &status) == 0 && S_ISFIFO (status.st_mode);
}

/* FALSE once there will be no more. */
static gboolean
copy_some (OrrSpool *self, char *buffer)
{
  struct pollfd waits[] = { { self->source, POLLIN }, { self->stop, POLLIN } };
  GError *error = NULL;
  gssize size;

  if (poll (waits, G_N_ELEMENTS (waits), -1) < 0)
    return errno == EINTR;
  if (waits[1].revents)
    return FALSE;
  size = read (self->source, buffer, BUFFER_SIZE);
  if (size < 0 ? errno == EAGAIN || errno == EINTR : size > 0 && keep (self, buffer, size, &error))
    return TRUE;
  if (size < 0)
    orr_fail (&error, ORR_ERROR_READ, self->path, 0, "%s", g_strerror (errno));
  end (self, error);
  return size == 0 && await_writer (self);
}

static gpointer
copy (gpointer self)
{
  g_autofree char *buffer = g_malloc (BUFFER_SIZE);

  while (copy_some (self, buffer))
    continue;
  return NULL;
}

/* With the lock held. Takes @source, which is -1 after a failure that errno tells of. */
static OrrSpool *
start (const char *path, int source, gboolean is_named, GError **error)
{
  int file = source < 0 ? -1 : make_file ();
  OrrSpool *self;

  if (source < 0)
    orr_fail (error, ORR_ERROR_READ, path, 0, "%s", g_strerror (errno));
  else if (file < 0)
    {
      fail_to_keep (path, error);
      close (source);
    }
  if (file < 0)
    return NULL;
  self = g_new (OrrSpool, 1);
  *self = (OrrSpool){ g_canonicalize_filename (path, NULL),
                      is_named,
                      source,
                      eventfd (0, EFD_CLOEXEC),
                      .n_refs = 1,
                      .file = file };
  self->thread = g_thread_new ("spool", copy, self);
  spools = g_slist_prepend (spools, self);
  return self;
}

gboolean
orr_path_is_pipe (const char *path)
{
  struct stat status;
  gboolean is_fifo = stat (path, &status) == 0 && S_ISFIFO (status.st_mode);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  return is_fifo || find (path);
}

OrrSpool *
orr_spool_obtain (const char *path, GError **error)
{
  /* Such as /dev/stdin leads to no name. */
  g_autofree char *name = realpath (path, NULL);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  OrrSpool *self = find (path);

  if (!self)
    return start (path, open_path (path), name != NULL, error);
  self->n_refs++;
  return self;
}

OrrSpool *
orr_spool_new_for_input (int fd, const char *folder, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_autoptr (GString) path = g_string_new (NULL);

  g_string_printf (path, "%s/%s", folder, _("standard input"));
  for (guint number = 2; find (path->str) || g_file_test (path->str, G_FILE_TEST_EXISTS); number++)
    g_string_printf (path, "%s/%s %u", folder, _("standard input"), number);
  return start (path->str, fcntl (fd, F_DUPFD_CLOEXEC, 0), FALSE, error);
}

void
orr_spool_unref (OrrSpool *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (--self->n_refs > 0)
    return;
  spools = g_slist_remove (spools, self);
  g_clear_pointer (&locker, g_mutex_locker_free);
  eventfd_write (self->stop, 1);
  g_thread_join (self->thread);
  close (self->source);
  close (self->stop);
  close (self->file);
  g_clear_error (&self->error);
  g_free (self->path);
  g_free (self);
}

const char *
orr_spool_get_path (const OrrSpool *self)
{
  return self->path;
}

gboolean
orr_spool_has_ended (OrrSpool *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  return self->has_ended;
}

gboolean
orr_spool_check (OrrSpool *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (self->error)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

gboolean
orr_spool_drain (OrrSpool *self, const OrrJob *job, GError **error)
{
  for (gulong pause = DRAIN_INTERVAL; !orr_spool_has_ended (self);
       pause = MIN (pause + 500, 50 * DRAIN_INTERVAL))
    {
      if (!orr_job_check (job, error))
        return FALSE;
      g_usleep (pause);
    }
  return orr_spool_check (self, error);
}

int
orr_spool_open (const char *path)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  const OrrSpool *self = find (path);

  if (self)
    return fcntl (self->file, F_DUPFD_CLOEXEC, 0);
  g_clear_pointer (&locker, g_mutex_locker_free);
  return open_path (path);
}
