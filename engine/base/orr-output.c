#include "base/orr-output.h"

#include "base/orr-error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MAX_LINKS 40

struct _OrrOutput
{
  char *path;   /* as the user gave it */
  char *target; /* with links resolved */
  char *folder;
  char *temporary; /* NULL unless it exists */
  int fd;
};

static gboolean
fail (const OrrOutput *self, const char *cause, GError **error)
{
  return orr_fail (error, ORR_ERROR_WRITE, self->path, 0, _("cannot be written: %s"), cause);
}

/* Only root can keep the owner; anyone in the group can keep that. */
static void
keep_access (int fd, const GStatBuf *old)
{
  gboolean same_group =
      fchown (fd, old->st_uid, old->st_gid) == 0 || fchown (fd, (uid_t) -1, old->st_gid) == 0;

  /* Another group must not get what only the old one had. */
  fchmod (fd, old->st_mode & (same_group ? 0777 : 0707 | (old->st_mode & 07) << 3));
}

static gboolean
create_temporary (OrrOutput *self, GError **error)
{
  g_autofree char *temporary = g_build_filename (self->folder, ".orrery-XXXXXX", NULL);
  GStatBuf old;
  gboolean exists = g_stat (self->target, &old) == 0;

  if (!exists && errno == ELOOP)
    return fail (self, g_strerror (errno), error);
  if (!exists && !g_file_test (self->folder, G_FILE_TEST_EXISTS) && errno == ENOENT)
    return fail (self, _("its folder does not exist"), error);
  if (exists && !S_ISREG (old.st_mode))
    return fail (self, _("it is not an ordinary file"), error);

  /* The rename would go over a read-only file without complaint. */
  if (exists && g_access (self->target, W_OK) != 0)
    return fail (self, errno == EACCES ? _("it is read-only") : g_strerror (errno), error);
  if ((self->fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, 0666)) < 0)
    return fail (self, errno == EACCES ? _("its folder is read-only") : g_strerror (errno), error);
  self->temporary = g_steal_pointer (&temporary);
  if (exists)
    keep_access (self->fd, &old);
  return TRUE;
}

/* Tidying “..” away, as g_canonicalize_filename() does, would go wrong after a link. */
static char *
prepend_current_folder (const char *path)
{
  g_autofree char *current = g_get_current_dir ();

  return g_build_filename (current, path, NULL);
}

/* Unlike realpath(), this also follows a link to a file that is not there yet. */
static char *
follow_links (const char *path)
{
  char *target = g_strdup (path);
  char *link;

  for (guint i = 0; i < MAX_LINKS && (link = g_file_read_link (target, NULL)); i++)
    {
      g_autofree char *from = target;
      g_autofree char *folder = g_path_get_dirname (from);

      target = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
      g_free (link);
    }
  return target;
}

OrrOutput *
orr_output_open_for (const char *path, const char *name, GError **error)
{
  g_autoptr (OrrOutput) self = g_new0 (OrrOutput, 1);

  self->fd = -1;
  self->path = g_strdup (name);
  self->target = follow_links (path);
  self->folder = g_path_get_dirname (self->target);
  return create_temporary (self, error) ? g_steal_pointer (&self) : NULL;
}

OrrOutput *
orr_output_open (const char *path, GError **error)
{
  return orr_output_open_for (path, path, error);
}

const char *
orr_output_get_name (const OrrOutput *self)
{
  return self->path;
}

char *
orr_output_dup_temporary (const OrrOutput *self)
{
  return g_path_is_absolute (self->temporary) ? g_strdup (self->temporary)
                                              : prepend_current_folder (self->temporary);
}

gboolean
orr_output_write (OrrOutput *self, gconstpointer data, gsize size, GError **error)
{
  for (gsize done = 0; done < size;)
    {
      gssize written = write (self->fd, (const char *) data + done, size - done);

      if (written < 0 && errno != EINTR)
        return fail (self, g_strerror (errno), error);
      done += (gsize) MAX (written, 0);
    }
  return TRUE;
}

gboolean
orr_output_commit (OrrOutput *self, GError **error)
{
  int folder;

  if (fsync (self->fd) != 0 || g_rename (self->temporary, self->target) != 0)
    return fail (self, g_strerror (errno), error);
  g_clear_pointer (&self->temporary, g_free);
  if ((folder = open (self->folder, O_RDONLY | O_CLOEXEC)) >= 0)
    {
      fsync (folder);
      close (folder);
    }
  return TRUE;
}

void
orr_output_free (OrrOutput *self)
{
  if (self->fd >= 0)
    close (self->fd);
  if (self->temporary)
    g_unlink (self->temporary);
  g_free (self->temporary);
  g_free (self->folder);
  g_free (self->target);
  g_free (self->path);
  g_free (self);
}

gboolean
orr_output_save (const char *path, gconstpointer data, gsize size, GError **error)
{
  g_autoptr (OrrOutput) output = orr_output_open (path, error);

  return output && orr_output_write (output, data, size, error) && orr_output_commit (output, error);
}
