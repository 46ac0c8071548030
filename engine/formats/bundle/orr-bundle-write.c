#include "formats/bundle/orr-bundle-private.h"

#include "base/orr-error.h"
#include "base/orr-output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* The usual level takes three times as long over a log. */
#define OPTIONS "zip:compression=deflate,zip:compression-level=3"

typedef struct
{
  OrrOutput *output;
  struct archive *archive;
  OrrJob *job;
  guint64 expected, size, packed_size;
  GError *error; /* after the first, nothing more is written */
} Writer;

static la_ssize_t
on_data (struct archive *archive, void *data, const void *bytes, size_t size)
{
  Writer *self = data;

  if (!self->error)
    orr_output_write (self->output, bytes, size, &self->error);
  self->packed_size += size;
  return (la_ssize_t) size;
}

static gboolean
check (Writer *self, la_ssize_t result)
{
  if (result < 0 && !self->error)
    orr_fail (&self->error, ORR_ERROR_WRITE, orr_output_get_name (self->output), 0,
              _("cannot be written: %s"), archive_error_string (self->archive));
  return !self->error;
}

/* Entries have no dates, so the same files give the same bundle. */
static gboolean
start_entry (Writer *self, const char *name, gint64 size)
{
  struct archive_entry *entry = archive_entry_new ();
  int result;

  archive_entry_set_pathname (entry, name);
  archive_entry_set_mode (entry, AE_IFREG | 0644);
  archive_entry_set_size (entry, size);
  result = archive_write_header (self->archive, entry);
  archive_entry_free (entry);
  return check (self, result);
}

static gboolean
add_bytes (Writer *self, const char *bytes, gsize size)
{
  self->size += size;
  orr_job_set_progress (self->job, MIN ((double) self->size / (double) self->expected, 1));
  return check (self, archive_write_data (self->archive, bytes, size)) &&
         orr_job_check (self->job, &self->error);
}

static gboolean
add_text (Writer *self, const char *name, const char *text, gsize size)
{
  return start_entry (self, name, (gint64) size) && add_bytes (self, text, size);
}

static gboolean
fail_to_read (Writer *self, const char *path, const char *cause)
{
  return orr_fail (&self->error, ORR_ERROR_READ, path, 0, _("cannot be put in the bundle: %s"), cause);
}

/* Of a log that is still growing, it takes what there was at the start. */
static gboolean
copy_file (Writer *self, const OrrBundleFile *file, int fd)
{
  g_autofree char *block = g_malloc (ORR_BUNDLE_BLOCK_SIZE);
  struct stat status;

  if (fstat (fd, &status) != 0)
    return fail_to_read (self, file->path, g_strerror (errno));
  if (!start_entry (self, file->name, status.st_size))
    return FALSE;
  for (gint64 left = status.st_size; left > 0;)
    {
      gssize size = read (fd, block, (gsize) MIN (left, ORR_BUNDLE_BLOCK_SIZE));

      if (size <= 0)
        return fail_to_read (self, file->path,
                             size < 0 ? g_strerror (errno) : _("it shrank while it was read"));
      if (!add_bytes (self, block, (gsize) size))
        return FALSE;
      left -= size;
    }
  return TRUE;
}

static gboolean
add_file (Writer *self, const OrrBundleFile *file)
{
  int fd = open (file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  gboolean is_added =
      fd >= 0 ? copy_file (self, file, fd) : fail_to_read (self, file->path, g_strerror (errno));

  if (fd >= 0)
    close (fd);
  return is_added;
}

static gboolean
add_manifest (Writer *self, const OrrBundleContents *contents)
{
  g_autoptr (GKeyFile) manifest = g_key_file_new ();
  g_autofree char *text = NULL;

  g_key_file_set_integer (manifest, ORR_BUNDLE_GROUP, "version", ORR_BUNDLE_VERSION);
  g_key_file_set_string (manifest, ORR_BUNDLE_GROUP, "document", contents->document);
  if (contents->recording)
    g_key_file_set_string (manifest, ORR_BUNDLE_GROUP, "recording", contents->recording);
  text = g_key_file_to_data (manifest, NULL, NULL);
  return add_text (self, ORR_BUNDLE_MANIFEST, text, strlen (text));
}

static void
add_all (Writer *self, const OrrBundleContents *contents)
{
  g_auto (OrrUtf8Scope) outer G_GNUC_UNUSED = orr_utf8_scope_enter ();
  gboolean is_well = check (self, archive_write_set_format_zip (self->archive)) &&
                     check (self, archive_write_set_options (self->archive, OPTIONS)) &&
                     check (self, archive_write_set_bytes_in_last_block (self->archive, 1)) &&
                     check (self, archive_write_open (self->archive, self, NULL, on_data, NULL)) &&
                     add_manifest (self, contents) &&
                     add_text (self, contents->document, contents->text->str, contents->text->len);

  for (guint i = 0; is_well && i < contents->files->len; i++)
    is_well = add_file (self, &g_array_index (contents->files, OrrBundleFile, i));
  check (self, archive_write_close (self->archive));
}

static guint64
measure (const OrrBundleContents *contents)
{
  guint64 size = contents->text->len;
  GStatBuf status;

  for (guint i = 0; i < contents->files->len; i++)
    if (g_stat (g_array_index (contents->files, OrrBundleFile, i).path, &status) == 0)
      size += (guint64) status.st_size;
  return size;
}

gboolean
orr_bundle_write (const char *path, const OrrBundleContents *contents, OrrJob *job, GError **error)
{
  g_autoptr (OrrOutput) output = NULL;
  Writer self = { .job = job, .expected = measure (contents) };
  guint n_entries = contents->files->len + 2;

  if (!orr_bundle_check_limits (path, n_entries, self.expected, self.expected, error) ||
      !(self.output = output = orr_output_open (path, error)))
    return FALSE;
  self.archive = archive_write_new ();
  add_all (&self, contents);
  archive_write_free (self.archive);
  if (self.error)
    {
      g_propagate_error (error, self.error);
      return FALSE;
    }
  return orr_bundle_check_limits (path, n_entries, self.size, self.packed_size, error) &&
         orr_output_commit (output, error);
}
