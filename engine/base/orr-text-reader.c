#include "base/orr-text-reader.h"

#include "base/orr-error.h"
#include "base/orr-spool.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define STAGE_SIZE (64 << 10)
#define MAX_STAGES 3

/* One decoding step, with the input that it has yet to use. */
typedef struct
{
  GConverter *converter;
  char input[STAGE_SIZE];
  gsize start, end;
  gboolean input_ended;
  gboolean between_members; /* gzip files can be concatenated */
} Stage;

struct _OrrTextReader
{
  char *path;
  int fd;
  off_t offset, size;
  Stage *stages[MAX_STAGES];
  guint n_stages;
  GByteArray *carry; /* decoded, but not handed out yet */
  gboolean bare_cr;
  gboolean in_long_line;
  gboolean damaged;
};

static gssize pull (OrrTextReader *self, guint level, char *out, gsize size, GError **error);

static gssize
pull_file (OrrTextReader *self, char *out, gsize size, GError **error)
{
  gssize got;

  do
    got = pread (self->fd, out, size, self->offset);
  while (got < 0 && errno == EINTR);
  if (got < 0)
    orr_fail (error, ORR_ERROR_READ, self->path, 0, "%s", g_strerror (errno));
  else
    self->offset += got;
  return got;
}

static gboolean
refill (OrrTextReader *self, guint level, GError **error)
{
  Stage *stage = self->stages[level - 1];
  gssize got;

  memmove (stage->input, stage->input + stage->start, stage->end - stage->start);
  stage->end -= stage->start;
  stage->start = 0;
  got = pull (self, level - 1, stage->input + stage->end, STAGE_SIZE - stage->end, error);
  stage->input_ended = got == 0;
  stage->end += (gsize) MAX (got, 0);
  return got >= 0;
}

/* Up to @size bytes that have been through the first @level stages. @size must hold a whole character. */
static gssize
pull (OrrTextReader *self, guint level, char *out, gsize size, GError **error)
{
  Stage *stage = level > 0 ? self->stages[level - 1] : NULL;
  gsize written = 0;

  if (!stage)
    return pull_file (self, out, size, error);
  while (written == 0)
    {
      GConverterResult result;
      gsize used = 0;

      if (stage->end - stage->start < 64 && !stage->input_ended && !refill (self, level, error))
        return -1;
      if (stage->start == stage->end && stage->between_members)
        return 0;
      result = g_converter_convert (
          stage->converter, stage->input + stage->start, stage->end - stage->start, out, size,
          stage->input_ended && stage->start == stage->end ? G_CONVERTER_INPUT_AT_END : G_CONVERTER_NO_FLAGS,
          &used, &written, NULL);
      if (result == G_CONVERTER_ERROR)
        {
          self->damaged |= !stage->between_members;
          return 0;
        }
      stage->start += used;
      stage->between_members = result == G_CONVERTER_FINISHED;
      if (stage->between_members)
        g_converter_reset (stage->converter);
    }
  return (gssize) written;
}

/* Adds to the @size bytes in @block until about @wanted are there. */
static gssize
fill (OrrTextReader *self, char *block, gsize size, gsize wanted, gboolean *ended, GError **error)
{
  gssize got = 1;

  while (size + 8 < wanted && (got = pull (self, self->n_stages, block + size, wanted - size, error)) > 0)
    size += (gsize) got;
  *ended = got == 0;
  return got < 0 ? -1 : (gssize) size;
}

/* A converter for the layer that @head starts with, or NULL for plain text. */
static GConverter *
detect_layer (const guint8 *head, gsize size)
{
  const char *charset = NULL;

  if (size < 4)
    return NULL;
  if (head[0] == 0x1f && head[1] == 0x8b)
    return G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
  if ((head[0] == 0xff && head[1] == 0xfe) || (head[0] && !head[1] && head[2] && !head[3]))
    charset = "UTF-16LE";
  else if ((head[0] == 0xfe && head[1] == 0xff) || (!head[0] && head[1] && !head[2] && head[3]))
    charset = "UTF-16BE";
  return charset ? G_CONVERTER (g_charset_converter_new ("UTF-8", charset, NULL)) : NULL;
}

/* Peels off layers until the start of the file is text, and leaves that start in the carry. */
static gboolean
detect_encoding (OrrTextReader *self, GError **error)
{
  GByteArray *head = self->carry;

  for (;;)
    {
      GConverter *converter;
      gboolean ended;
      gssize size =
          fill (self, (char *) g_byte_array_set_size (head, STAGE_SIZE)->data, 0, STAGE_SIZE, &ended, error);
      Stage *stage;

      if (size < 0)
        return FALSE;
      g_byte_array_set_size (head, (guint) size);
      if (self->n_stages == MAX_STAGES || !(converter = detect_layer (head->data, head->len)))
        break;
      stage = self->stages[self->n_stages++] = g_new0 (Stage, 1);
      stage->converter = converter;
      stage->end = head->len;
      memcpy (stage->input, head->data, head->len);
    }
  if (head->len >= 3 && memcmp (head->data, "\xef\xbb\xbf", 3) == 0)
    g_byte_array_remove_range (head, 0, 3);
  self->bare_cr = !memchr (head->data, '\n', head->len) && memchr (head->data, '\r', head->len);
  return TRUE;
}

OrrTextReader *
orr_text_reader_open (const char *path, GError **error)
{
  g_autoptr (OrrTextReader) self = g_new0 (OrrTextReader, 1);
  struct stat status;

  self->path = g_strdup (path);
  self->carry = g_byte_array_new ();
  self->fd = orr_spool_open (path);
  if (self->fd < 0 || fstat (self->fd, &status) != 0)
    {
      orr_fail (error, ORR_ERROR_READ, path, 0, "%s", g_strerror (errno));
      return NULL;
    }
  if (!S_ISREG (status.st_mode))
    {
      orr_fail (error, ORR_ERROR_READ, path, 0, "%s",
                S_ISDIR (status.st_mode) ? _("is a folder, not a file") : _("is not an ordinary file"));
      return NULL;
    }
  self->size = status.st_size;
  return detect_encoding (self, error) ? g_steal_pointer (&self) : NULL;
}

void
orr_text_reader_free (OrrTextReader *self)
{
  for (guint i = 0; i < self->n_stages; i++)
    {
      g_object_unref (self->stages[i]->converter);
      g_free (self->stages[i]);
    }
  if (self->fd >= 0)
    close (self->fd);
  g_byte_array_unref (self->carry);
  g_free (self->path);
  g_free (self);
}

gssize
orr_text_reader_read (OrrTextReader *self, char *block, GError **error)
{
  for (;;)
    {
      gboolean ended;
      gssize size;
      const char *last;

      memcpy (block, self->carry->data, self->carry->len);
      size = fill (self, block, self->carry->len, ORR_TEXT_BLOCK_SIZE, &ended, error);
      g_byte_array_set_size (self->carry, 0);
      if (size <= 0)
        return size;
      for (gssize i = 0; self->bare_cr && i < size; i++)
        if (block[i] == '\r')
          block[i] = '\n';

      if (self->in_long_line)
        {
          const char *newline = memchr (block, '\n', (gsize) size);

          self->in_long_line = !newline;
          if (newline)
            g_byte_array_append (self->carry, (const guint8 *) newline + 1,
                                 (guint) (block + size - newline - 1));
          continue;
        }
      if (ended)
        return size;
      if (!(last = memrchr (block, '\n', (gsize) size)))
        {
          self->in_long_line = TRUE;
          block[size - 1] = '\n';
          return size;
        }
      g_byte_array_append (self->carry, (const guint8 *) last + 1, (guint) (block + size - last - 1));
      return last + 1 - block;
    }
}

double
orr_text_reader_get_progress (const OrrTextReader *self)
{
  return self->size > 0 ? MIN (1, (double) self->offset / (double) self->size) : 1;
}

gboolean
orr_text_reader_is_damaged (const OrrTextReader *self)
{
  return self->damaged;
}
