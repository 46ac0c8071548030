#include "formats/bundle/orr-bundle-private.h"

#include "base/orr-cache.h"
#include "base/orr-error.h"
#include "base/orr-path.h"
#include "base/orr-text.h"
#include "formats/bundle/orr-shelf.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* A bundle is gone through twice: to check all of it before anything is written, and then to unpack it. Only
 * ordinary files and folders are ever made, in a folder that is new, so no name can lead through a link. */

#define MAX_MANIFEST_SIZE 65536

typedef struct
{
  const char *path;
  OrrJob *job;
  int fd;
  guint64 packed_size;
  OrrUnpacked *unpacked;
  gboolean is_on_shelf; /* with every file so far */
  char *staging;        /* where it is being unpacked, or NULL */
  guint64 size, done;

  /* The entry in hand. */
  struct archive *archive;
  const char *name;
  gint64 entry_size;
} Reader;

typedef gboolean (*Visit) (Reader *self, GError **error);

static void
reader_clear (Reader *self)
{
  if (self->fd >= 0)
    close (self->fd);
  if (self->staging)
    orr_path_remove_tree (self->staging);
  g_free (self->staging);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static gboolean
refuse (const Reader *self, const char *cause, GError **error)
{
  return orr_fail (error, ORR_ERROR_INVALID, self->path, 0, _("is damaged, or is not a bundle: %s"), cause);
}

static gboolean
refuse_entry (const Reader *self, OrrError code, const char *cause, GError **error)
{
  g_autofree char *name = orr_text_dup_excerpt (orr_span (self->name), 100);

  return orr_fail (error, code, self->path, 0, _("“%s” cannot be unpacked: %s"), name, cause);
}

static const char *
explain (const Reader *self)
{
  return archive_error_string (self->archive) ? archive_error_string (self->archive) : _("it is damaged");
}

static gboolean
check_entry (Reader *self, struct archive_entry *entry, GError **error)
{
  unsigned type = archive_entry_filetype (entry);

  self->name = archive_entry_pathname (entry);
  self->entry_size = archive_entry_size (entry);
  if (!self->name || self->entry_size < 0)
    return refuse (self, _("a file in it has no name or no size"), error);
  if (!orr_bundle_allows_name (self->name))
    return refuse_entry (self, ORR_ERROR_INVALID,
                         _("its name leads outside the bundle, or is no file’s name"), error);
  if ((type != AE_IFREG && type != AE_IFDIR) || archive_entry_hardlink (entry))
    return refuse_entry (self, ORR_ERROR_INVALID,
                         _("it is a link or a device, and not an ordinary file"), error);
  return TRUE;
}

static gboolean
visit_entries (Reader *self, Visit visit, GError **error)
{
  struct archive_entry *entry;
  guint64 n_entries = 0, size = 0;
  int result = archive_read_open_fd (self->archive, self->fd, ORR_BUNDLE_BLOCK_SIZE);

  if (result != ARCHIVE_OK)
    return refuse (self, _("it is not a whole zip file"), error);
  while ((result = archive_read_next_header (self->archive, &entry)) == ARCHIVE_OK)
    if (!orr_job_check (self->job, error) || !check_entry (self, entry, error) ||
        !orr_bundle_check_limits (self->path, ++n_entries, size += (guint64) self->entry_size,
                                  self->packed_size, error) ||
        (archive_entry_filetype (entry) == AE_IFREG && !visit (self, error)))
      return FALSE;
  self->size = size;
  return result == ARCHIVE_EOF || refuse (self, explain (self), error);
}

/* Hands @visit each file that is allowed, and fails at the first that is not. */
static gboolean
walk (Reader *self, Visit visit, GError **error)
{
  g_auto (OrrUtf8Scope) outer G_GNUC_UNUSED = orr_utf8_scope_enter ();
  gboolean is_done;

  lseek (self->fd, 0, SEEK_SET);
  self->archive = archive_read_new ();
  archive_read_support_format_zip_seekable (self->archive);
  is_done = visit_entries (self, visit, error);
  archive_read_free (self->archive);
  return is_done;
}

/* Leaves *@path NULL if there is no such key. */
static gboolean
locate (const Reader *self, GKeyFile *manifest, const char *key, char **path, GError **error)
{
  g_autofree char *name = g_key_file_get_string (manifest, ORR_BUNDLE_GROUP, key, NULL);

  if (name && !orr_bundle_allows_name (name))
    return refuse (self, _("it names a file outside the bundle"), error);
  g_free (*path);
  *path = name ? g_build_filename (self->unpacked->folder, name, NULL) : NULL;
  return TRUE;
}

static gboolean
read_manifest (Reader *self, GError **error)
{
  g_autoptr (GKeyFile) manifest = g_key_file_new ();
  g_autofree char *text = g_malloc (MAX_MANIFEST_SIZE);
  la_ssize_t size = archive_read_data (self->archive, text, MAX_MANIFEST_SIZE);
  gint64 version = size > 0 && g_key_file_load_from_data (manifest, text, (gsize) size, 0, NULL)
                       ? g_key_file_get_int64 (manifest, ORR_BUNDLE_GROUP, "version", NULL)
                       : 0;

  if (version > ORR_BUNDLE_VERSION)
    return orr_fail (error, ORR_ERROR_NEWER_FORMAT, self->path, 0,
                     _("is a bundle of version %ld, from a newer Orrery; this one reads up to version %d"),
                        (long) version, ORR_BUNDLE_VERSION);
  if (version < 1)
    return refuse_entry (self, ORR_ERROR_INVALID, _("it states no version"), error);
  return locate (self, manifest, "document", &self->unpacked->document, error) &&
         locate (self, manifest, "recording", &self->unpacked->recording, error);
}

static gboolean
survey_file (Reader *self, GError **error)
{
  g_autofree char *path = g_build_filename (self->unpacked->folder, self->name, NULL);
  GStatBuf status;

  self->is_on_shelf = self->is_on_shelf && g_stat (path, &status) == 0 && status.st_size == self->entry_size;
  return !g_str_equal (self->name, ORR_BUNDLE_MANIFEST) || read_manifest (self, error);
}

/* The limits went by the size that it states, so it gets no more than that. */
static gboolean
copy_entry (Reader *self, FILE *file, GError **error)
{
  g_autofree char *block = g_malloc (ORR_BUNDLE_BLOCK_SIZE);
  gint64 left = self->entry_size;
  la_ssize_t size;

  while ((size = archive_read_data (self->archive, block, ORR_BUNDLE_BLOCK_SIZE)) > 0 && (left -= size) >= 0)
    {
      if (fwrite (block, (gsize) size, 1, file) != 1)
        return refuse_entry (self, ORR_ERROR_WRITE, g_strerror (errno), error);
      self->done += (guint64) size;
      orr_job_set_progress (self->job, (double) self->done / (double) self->size);
      if (!orr_job_check (self->job, error))
        return FALSE;
    }
  if (size < 0 || left != 0)
    return refuse_entry (self, ORR_ERROR_INVALID,
                         size < 0 ? explain (self) : _("it is not of the size that it states"), error);

  /* Its size alone will vouch for it from now on, even after a power cut. */
  return (fflush (file) == 0 && fdatasync (fileno (file)) == 0) ||
         refuse_entry (self, ORR_ERROR_WRITE, g_strerror (errno), error);
}

static gboolean
unpack_file (Reader *self, GError **error)
{
  g_autofree char *path = g_build_filename (self->staging, self->name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  FILE *file = g_mkdir_with_parents (folder, 0777) == 0 ? g_fopen (path, "wbxe") : NULL;
  gboolean is_copied;

  if (!file)
    return refuse_entry (self, ORR_ERROR_WRITE,
                         errno == EEXIST ? _("another file has the same name") : g_strerror (errno), error);
  is_copied = copy_entry (self, file, error);
  (void) fclose (file);
  return is_copied;
}

static gboolean
has_room (const char *folder, guint64 size)
{
  int fd = open (folder, O_RDONLY | O_CLOEXEC);
  gboolean has_it = orr_cache_has_room (fd, size);

  if (fd >= 0)
    close (fd);
  return has_it;
}

static gboolean
unpack_all (Reader *self, GError **error)
{
  const char *folder = self->unpacked->folder;
  g_autofree char *shelf = g_path_get_dirname (folder);

  if (!(self->staging = orr_shelf_stage (folder)) || !has_room (shelf, self->size))
    return orr_fail (error, ORR_ERROR_WRITE, self->path, 0,
                     _("cannot be unpacked in %s: %s"), shelf, g_strerror (self->staging ? ENOSPC : errno));
  if (!walk (self, unpack_file, error))
    return FALSE;

  /* If another program has been quicker, its files are as good. */
  return g_rename (self->staging, folder) == 0 || errno == ENOTEMPTY ||
         orr_fail (error, ORR_ERROR_WRITE, self->path, 0,
                   _("cannot be unpacked in %s: %s"), shelf, g_strerror (errno));
}

static gboolean
open_file (Reader *self, GError **error)
{
  struct stat status;

  if ((self->fd = open (self->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)) < 0 || fstat (self->fd, &status) != 0)
    return orr_fail (error, ORR_ERROR_READ, self->path, 0, "%s",
                     errno == ENOENT ? _("there is no such file") : g_strerror (errno));
  self->packed_size = (guint64) status.st_size;
  return S_ISREG (status.st_mode) ||
         orr_fail (error, ORR_ERROR_READ, self->path, 0, "%s", _("is not a file"));
}

gboolean
orr_bundle_unpack (const char *path, guint64 key, OrrUnpacked *unpacked, OrrJob *job, GError **error)
{
  g_auto (Reader) self = { .path = path, .job = job, .fd = -1, .unpacked = unpacked, .is_on_shelf = TRUE };
  gboolean was_there;

  if (!open_file (&self, error) || !(unpacked->folder = orr_shelf_dup_place (key, error)))
    return FALSE;
  was_there = g_file_test (unpacked->folder, G_FILE_TEST_EXISTS);
  if (!walk (&self, survey_file, error))
    return FALSE;
  if (!unpacked->document)
    return refuse (&self, _("it has no orrery-bundle.ini that names a document"), error);
  if (was_there && !self.is_on_shelf)
    orr_path_remove_tree (unpacked->folder);
  if (!self.is_on_shelf && !unpack_all (&self, error))
    return FALSE;
  orr_shelf_hold (unpacked->folder);
  orr_shelf_trim (ORR_SHELF_CAPACITY);
  return g_file_test (unpacked->document, G_FILE_TEST_IS_REGULAR) ||
         refuse (&self, _("its document is missing"), error);
}

void
orr_unpacked_clear (OrrUnpacked *self)
{
  g_clear_pointer (&self->folder, g_free);
  g_clear_pointer (&self->document, g_free);
  g_clear_pointer (&self->recording, g_free);
}
