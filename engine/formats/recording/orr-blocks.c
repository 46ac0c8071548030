#include "formats/recording/orr-blocks.h"

#include "base/orr-error.h"
#include "formats/recording/orr-recording.h"
#include "trace/orr-packed.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Like PNG's, it shows a transfer that changes line ends or drops the eighth bit. */
static const char signature[8] = { (char) 0x89, 'O', 'R', 'R', 'U', 'N', '\r', '\n' };

#define FILE_HEAD 12
#define BLOCK_HEAD 20

gboolean
orr_blocks_write_head (OrrOutput *output, GError **error)
{
  char head[FILE_HEAD];

  memcpy (head, signature, sizeof signature);
  orr_pack_32 (head + sizeof signature, ORR_RECORDING_VERSION);
  return orr_output_write (output, head, sizeof head, error);
}

static guint64
sum (OrrBlockKind kind, const GString *content)
{
  return orr_hash_bytes (content->str, content->len, orr_hash_count (kind));
}

gboolean
orr_blocks_write (OrrOutput *output, OrrBlockKind kind, GString *content, GError **error)
{
  char head[BLOCK_HEAD];
  gboolean is_written;

  orr_pack_64 (orr_pack_64 (orr_pack_32 (head, kind), content->len), sum (kind, content));
  is_written = orr_output_write (output, head, sizeof head, error) &&
               orr_output_write (output, content->str, content->len, error);
  g_string_truncate (content, 0);
  return is_written;
}

void
orr_blocks_put_number (GString *content, guint64 number)
{
  for (; number >= 0x80; number >>= 7)
    g_string_append_c (content, (char) (number | 0x80));
  g_string_append_c (content, (char) number);
}

void
orr_blocks_put_text (GString *content, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text ? text : "", -1);

  orr_blocks_put_number (content, strlen (valid));
  g_string_append (content, valid);
}

static gboolean
fail_to_read (const OrrBlockReader *self, GError **error)
{
  return orr_fail (error, ORR_ERROR_READ, self->path, 0, _("cannot be read: %s"), g_strerror (errno));
}

static gboolean
fail_as_short (const OrrBlockReader *self, GError **error)
{
  return orr_fail (error, ORR_ERROR_INVALID, self->path, 0, "%s", _("the recording is cut short"));
}

static gboolean
fail_as_damaged (const OrrBlockReader *self, GError **error)
{
  g_autofree char *offset = g_strdup_printf ("%" G_GUINT64_FORMAT, self->block_offset);

  return orr_fail (error, ORR_ERROR_INVALID, self->path, 0,
                   _("the recording is damaged, in the block at byte %s"), offset);
}

static gboolean
read_bytes (OrrBlockReader *self, char *bytes, gsize size, GError **error)
{
  if (fread (bytes, 1, size, self->file) != size)
    return ferror (self->file) ? fail_to_read (self, error) : fail_as_short (self, error);
  self->offset += size;
  return TRUE;
}

/* Without waiting for a pipe, whose bytes must not be taken from whoever reads it next. */
static gboolean
open_file (OrrBlockReader *self, GError **error)
{
  int fd = open (self->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status;

  if (fd < 0 || fstat (fd, &status) != 0 || !(self->file = fdopen (fd, "rb")))
    {
      fail_to_read (self, error);
      if (fd >= 0)
        close (fd);
      return FALSE;
    }
  self->size = S_ISREG (status.st_mode) ? (guint64) status.st_size : 0;
  return TRUE;
}

gboolean
orr_blocks_open (OrrBlockReader *self, const char *path, GError **error)
{
  char head[FILE_HEAD] = { 0 };

  *self = (OrrBlockReader){ path, .content = g_string_new (NULL) };
  if (!open_file (self, error) || (self->size >= FILE_HEAD && !read_bytes (self, head, FILE_HEAD, error)))
    return FALSE;
  if (memcmp (head, signature, sizeof signature) != 0 || orr_load_32 (head + sizeof signature) == 0)
    return orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s", _("is not a recording made by Orrery"));
  if (orr_load_32 (head + sizeof signature) > ORR_RECORDING_VERSION)
    return orr_fail (error, ORR_ERROR_NEWER_FORMAT, path, 0, "%s",
                     _("was recorded by a later version of Orrery"));
  return TRUE;
}

void
orr_blocks_clear (OrrBlockReader *self)
{
  if (self->file)
    fclose (self->file);
  if (self->content)
    g_string_free (self->content, TRUE);
}

gboolean
orr_recording_sniff (const char *path)
{
  g_auto (OrrBlockReader) reader = { 0 };

  return g_file_test (path, G_FILE_TEST_IS_REGULAR) && orr_blocks_open (&reader, path, NULL);
}

static gboolean
check_used (const OrrBlockReader *self, GError **error)
{
  return (!self->is_damaged && orr_span_is_empty (self->rest)) || fail_as_damaged (self, error);
}

gboolean
orr_blocks_next (OrrBlockReader *self, GError **error)
{
  char head[BLOCK_HEAD];
  guint64 size;

  if (!check_used (self, error))
    return FALSE;
  self->block_offset = self->offset;
  if (!read_bytes (self, head, sizeof head, error))
    return FALSE;
  size = orr_load_64 (head + 4);
  if (self->offset > self->size || size > self->size - self->offset)
    return fail_as_short (self, error);
  if (!read_bytes (self, g_string_set_size (self->content, size)->str, size, error))
    return FALSE;
  self->kind = (OrrBlockKind) orr_load_32 (head);
  self->rest = (OrrSpan){ self->content->str, self->content->str + size };
  return sum (self->kind, self->content) == orr_load_64 (head + 12) || fail_as_damaged (self, error);
}

gboolean
orr_blocks_expect (OrrBlockReader *self, OrrBlockKind kind, GError **error)
{
  return orr_blocks_next (self, error) && (self->kind == kind || fail_as_damaged (self, error));
}

gboolean
orr_blocks_finish (OrrBlockReader *self, GError **error)
{
  self->is_damaged |= self->offset != self->size;
  return check_used (self, error);
}

guint64
orr_blocks_take_number (OrrBlockReader *self, guint64 max)
{
  guint64 number = 0;

  for (guint shift = 0; shift < 64 && !orr_span_is_empty (self->rest); shift += 7)
    {
      guchar byte = (guchar) *self->rest.start++;

      number |= (guint64) (byte & 0x7f) << shift;
      if (byte < 0x80 && number <= max)
        return number;
      if (byte < 0x80)
        break;
    }
  self->is_damaged = TRUE;
  return 0;
}

guint32
orr_blocks_take_index (OrrBlockReader *self, guint32 count)
{
  self->is_damaged |= count == 0;
  return (guint32) orr_blocks_take_number (self, MAX (count, 1) - 1);
}

OrrSpan
orr_blocks_take_bytes (OrrBlockReader *self, gsize size)
{
  OrrSpan bytes = { self->rest.start, self->rest.start };

  if (size > orr_span_length (self->rest))
    self->is_damaged = TRUE;
  else
    bytes.end = self->rest.start += size;
  return bytes;
}

char *
orr_blocks_take_text (OrrBlockReader *self)
{
  OrrSpan text = orr_blocks_take_bytes (self, orr_blocks_take_number (self, G_MAXUINT32));

  if (g_utf8_validate_len (text.start, orr_span_length (text), NULL))
    return orr_span_dup (text);
  self->is_damaged = TRUE;
  return g_strdup ("");
}
