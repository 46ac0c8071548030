#include "trace/orr-heap.h"

#include "base/orr-error.h"
#include "base/orr-hash.h"
#include "base/orr-text.h"
#include "trace/orr-packed.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/mman.h>
#include <unistd.h>

/* Records are as in orr-packed.h. A code counts these units. */
#define UNIT ORR_PACKED_WORD
#define SEGMENT_SIZE ((guint64) ORR_PACKED_MAX_SIZE)
#define RESIDENT_SEGMENTS 4
#define MAX_SEGMENTS 2048

struct _OrrHeap
{
  char *segments[MAX_SEGMENTS];
  guint n_segments;
  guint n_resident;
  guint64 used; /* of the last segment */
  int spill_fd;
};

OrrHeap *
orr_heap_new (void)
{
  OrrHeap *self = g_atomic_rc_box_new0 (OrrHeap);

  self->spill_fd = -1;
  return self;
}

OrrHeap *
orr_heap_ref (OrrHeap *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
heap_clear (gpointer data)
{
  OrrHeap *self = data;

  for (guint i = 0; i < self->n_segments; i++)
    {
      if (i < self->n_resident)
        g_free (self->segments[i]);
      else
        munmap (self->segments[i], SEGMENT_SIZE);
    }
  if (self->spill_fd >= 0)
    close (self->spill_fd);
}

void
orr_heap_unref (OrrHeap *self)
{
  g_atomic_rc_box_release_full (self, heap_clear);
}

/* Whether no byte is a control or beyond ASCII. */
static gboolean
is_plain_ascii (OrrSpan text)
{
  const guint64 ones = G_GUINT64_CONSTANT (0x0101010101010101);
  guint64 flaws = 0;

  for (const char *p = text.start; orr_span_length (text) < 8 && p < text.end; p++)
    flaws |= (guchar) *p | (guchar) (*p - ' ');
  for (const char *p = text.start; orr_span_length (text) >= 8 && p < text.end; p += 8)
    {
      guint64 word = orr_load_64 (MIN (p, text.end - 8));

      flaws |= word | (word - ' ' * ones);
    }
  return (flaws & 0x80 * ones) == 0;
}

OrrCode
orr_heap_add_record (GString *records, OrrSpan text)
{
  gsize start = records->len;
  guint32 length = (guint32) orr_span_length (text);

  if (G_UNLIKELY (!is_plain_ascii (text)))
    {
      g_string_set_size (records, start + UNIT);
      orr_text_append (records, text);
      length = (guint32) (records->len - start - UNIT);
      text.end = text.start;
    }
  g_string_set_size (records, start + UNIT + (length + UNIT - 1) / UNIT * (gsize) UNIT);
  orr_pack_head (records->str + start, ORR_TAG_LOGGED, length);
  memcpy (records->str + start + UNIT, text.start, orr_span_length (text));
  return (OrrCode) (start / UNIT) << 1 | 1;
}

/* Not in /tmp, which is often memory itself. */
static int
open_spill_file (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), "orrery", NULL);
  g_autofree char *path = g_build_filename (folder, "values-XXXXXX", NULL);
  int fd = g_mkdir_with_parents (folder, 0700) == 0 ? g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600) : -1;

  if (fd >= 0)
    g_unlink (path);
  return fd;
}

static off_t
get_spill_offset (const OrrHeap *self, guint segment)
{
  return (off_t) ((segment - self->n_resident) * SEGMENT_SIZE);
}

static gboolean
fail_to_spill (GError **error)
{
  return orr_fail (error, ORR_ERROR_WRITE, g_get_user_cache_dir (), 0,
                   _("cannot hold the log’s values: %s"), g_strerror (errno));
}

static gboolean
add_segment (OrrHeap *self, GError **error)
{
  char *segment;

  if (self->n_segments == MAX_SEGMENTS)
    return orr_fail (error, ORR_ERROR_LIMIT, NULL, 0, "%s",
                     _("The log’s text values pass the limit of 8 GB"));
  if (self->n_segments == RESIDENT_SEGMENTS)
    self->spill_fd = open_spill_file ();

  /* Without a cache folder, memory is better than refusing the log. */
  if (self->spill_fd < 0)
    {
      segment = g_malloc (SEGMENT_SIZE);
      self->n_resident++;
    }
  else
    {
      segment = mmap (NULL, SEGMENT_SIZE, PROT_READ, MAP_SHARED, self->spill_fd,
                      get_spill_offset (self, self->n_segments));
      if (segment == MAP_FAILED)
        return fail_to_spill (error);
    }
  self->segments[self->n_segments++] = segment;
  self->used = 0;
  return TRUE;
}

gboolean
orr_heap_store (OrrHeap *self, const GString *records, guint32 *shift, GError **error)
{
  guint last;

  g_return_val_if_fail (records->len <= SEGMENT_SIZE, FALSE);

  if ((self->n_segments == 0 || self->used + records->len > SEGMENT_SIZE) && !add_segment (self, error))
    return FALSE;
  last = self->n_segments - 1;
  if (last < self->n_resident)
    memcpy (self->segments[last] + self->used, records->str, records->len);
  else
    {
      errno = ENOSPC; /* what a short write means */
      if (pwrite (self->spill_fd, records->str, records->len,
                  get_spill_offset (self, last) + (off_t) self->used) != (gssize) records->len)
        return fail_to_spill (error);
    }
  *shift = (guint32) ((last * SEGMENT_SIZE + self->used) / UNIT << 1);
  self->used += records->len;
  return TRUE;
}

char *
orr_heap_open_segment (OrrHeap *self, OrrCode *code)
{
  if (self->n_segments == MAX_SEGMENTS)
    return NULL;
  *code = (OrrCode) (self->n_segments * SEGMENT_SIZE / UNIT) << 1 | 1;
  self->n_resident++;
  return self->segments[self->n_segments++] = g_malloc (SEGMENT_SIZE);
}

const OrrPacked *
orr_heap_get_packed (const OrrHeap *self, OrrCode code)
{
  guint64 offset = (guint64) (code >> 1) * UNIT;

  return (const OrrPacked *) (self->segments[offset / SEGMENT_SIZE] + offset % SEGMENT_SIZE);
}

OrrSpan
orr_heap_get_text (const OrrHeap *self, OrrCode code)
{
  return orr_packed_get_content (orr_heap_get_packed (self, code));
}

OrrValue
orr_heap_read (const OrrHeap *self, OrrCode code)
{
  return orr_packed_get_value (orr_heap_get_packed (self, code));
}
