#include "formats/bake/orr-bake-store.h"

#include "base/orr-error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MAX_WAITING (1 << 17)

struct _OrrBakeStore
{
  int fd;
  int failure; /* an errno, or 0 */
  guint64 n_filed;
  GString *waiting;
};

OrrBakeStore *
orr_bake_store_new (void)
{
  OrrBakeStore *self = g_new (OrrBakeStore, 1);

  *self = (OrrBakeStore){ .fd = -1, .waiting = g_string_new (NULL) };
  return self;
}

void
orr_bake_store_free (OrrBakeStore *self)
{
  if (self->fd >= 0)
    close (self->fd);
  g_string_free (self->waiting, TRUE);
  g_free (self);
}

int
orr_bake_open_scratch (void)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "orrery-XXXXXX", NULL);
  int fd = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600);

  if (fd >= 0)
    g_unlink (path);
  return fd;
}

static void
open_file (OrrBakeStore *self)
{
  self->fd = orr_bake_open_scratch ();
  if (self->fd < 0)
    self->failure = errno;
}

static void
file_waiting (OrrBakeStore *self)
{
  if (self->fd < 0 && !self->failure)
    open_file (self);
  for (gsize done = 0; done < self->waiting->len && !self->failure;)
    {
      gssize count = write (self->fd, self->waiting->str + done, self->waiting->len - done);

      if (count >= 0)
        done += (gsize) count;
      else if (errno != EINTR)
        self->failure = errno;
    }
  self->n_filed += self->waiting->len;
  g_string_truncate (self->waiting, 0);
}

guint64
orr_bake_store_put (OrrBakeStore *self, gconstpointer data, gsize size)
{
  guint64 offset = orr_bake_store_get_size (self);

  g_string_append_len (self->waiting, data, (gssize) size);
  if (self->waiting->len >= MAX_WAITING)
    file_waiting (self);
  return offset;
}

guint64
orr_bake_store_get_size (const OrrBakeStore *self)
{
  return self->n_filed + self->waiting->len;
}

guint64
orr_bake_store_read (OrrBakeStore *self, guint64 offset, gpointer data, gsize size)
{
  gsize n_filed = offset < self->n_filed ? MIN (size, self->n_filed - offset) : 0;

  for (gsize done = 0; done < n_filed && !self->failure;)
    {
      gssize count = pread (self->fd, (char *) data + done, n_filed - done, (off_t) (offset + done));

      if (count > 0)
        done += (gsize) count;
      else if (count == 0 || errno != EINTR)
        self->failure = count == 0 ? EIO : errno;
    }
  if (self->failure && size > 0)
    memset (data, 0, size);
  else if (size > n_filed)
    memcpy ((char *) data + n_filed, self->waiting->str + (offset + n_filed - self->n_filed), size - n_filed);
  return offset + size;
}

gboolean
orr_bake_store_check (const OrrBakeStore *self, GError **error)
{
  return !self->failure || orr_fail (error, ORR_ERROR_WRITE, NULL, 0,
                                     _("a temporary file in %s cannot be written: %s"), g_get_tmp_dir (),
                                        g_strerror (self->failure));
}
