#include "formats/log/orr-tail.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "base/orr-spool.h"
#include "base/orr-text-reader.h"

#include <sys/stat.h>
#include <unistd.h>

#define PIECE_SIZE 4096
/* Of the pieces between the first and the last two, so many are compared at each look. */
#define N_PROBES 2

typedef struct
{
  off_t end; /* it starts where the one before ends */
  guint64 hash;
} Piece;

struct _OrrTail
{
  char *path;
  OrrTailState state;
  guint64 stamp;
  ino_t inode;
  off_t offset, size;
  GArray *pieces; /* of all before the offset */
  guint n_probed;
};

static guint64
make_stamp (const struct stat *status)
{
  gint64 facts[] = { (gint64) status->st_ino, status->st_size,        status->st_mtim.tv_sec,
                     status->st_mtim.tv_nsec, status->st_ctim.tv_sec, status->st_ctim.tv_nsec };

  return orr_hash_bytes (facts, sizeof facts, 0) | 1;
}

guint64
orr_file_stamp (const char *path)
{
  struct stat status;
  gboolean exists = stat (path, &status) == 0;
  int fd = exists && !S_ISFIFO (status.st_mode) ? -1 : orr_spool_open (path);

  if (fd >= 0)
    {
      exists = fstat (fd, &status) == 0;
      close (fd);
    }
  return exists ? make_stamp (&status) : 0;
}

OrrTail *
orr_tail_new (const char *path)
{
  OrrTail *self = g_new0 (OrrTail, 1);

  self->path = g_strdup (path);
  self->pieces = orr_array_new (sizeof (Piece), NULL);
  return self;
}

void
orr_tail_free (OrrTail *self)
{
  g_array_unref (self->pieces);
  g_free (self->path);
  g_free (self);
}

static gboolean
is_piece_there (const OrrTail *self, int fd, guint index)
{
  const Piece *piece = &g_array_index (self->pieces, Piece, index);
  off_t start = index > 0 ? piece[-1].end : 0;
  gsize size = (gsize) (piece->end - start);
  char bytes[PIECE_SIZE];

  return pread (fd, bytes, size, start) == (gssize) size && orr_hash_bytes (bytes, size, 0) == piece->hash;
}

static gboolean
are_pieces_there (OrrTail *self, int fd, gboolean is_thorough)
{
  guint count = self->pieces->len;

  for (guint i = 0; i < count; i = is_thorough || i + 3 > count ? i + 1 : count - 2)
    if (!is_piece_there (self, fd, i))
      return FALSE;
  for (guint i = 0; !is_thorough && count > 3 && i < N_PROBES; i++)
    if (!is_piece_there (self, fd, (guint) (orr_hash_count (++self->n_probed) % count)))
      return FALSE;
  return TRUE;
}

void
orr_tail_look (OrrTail *self, gboolean is_thorough)
{
  int fd = orr_spool_open (self->path);
  struct stat status;

  if (fd < 0 || fstat (fd, &status) != 0)
    self->state = ORR_TAIL_REWRITTEN;
  else if (is_thorough || make_stamp (&status) != self->stamp)
    {
      /* What has changed without growing was written over somewhere. */
      if (self->offset > 0 && (status.st_ino != self->inode || status.st_size < self->offset ||
                               !are_pieces_there (self, fd, is_thorough || status.st_size == self->size)))
        self->state = ORR_TAIL_REWRITTEN;
      self->stamp = make_stamp (&status);
      self->inode = status.st_ino;
      self->size = status.st_size;
    }
  if (fd >= 0)
    close (fd);
}

/* Gzip or UTF-16. */
static gboolean
is_encoded (const char *head, gssize size)
{
  return size >= 2 && (memcmp (head, "\x1f\x8b", 2) == 0 || memcmp (head, "\xff\xfe", 2) == 0 ||
                       memcmp (head, "\xfe\xff", 2) == 0 || !head[0] || !head[1]);
}

static void
remember (OrrTail *self, OrrSpan text)
{
  for (gsize size; !orr_span_is_empty (text); text.start += size)
    {
      size = MIN (orr_span_length (text), PIECE_SIZE);
      self->offset += (off_t) size;
      g_array_append_vals (self->pieces, &(Piece){ self->offset, orr_hash_bytes (text.start, size, 0) }, 1);
    }
}

OrrSpan
orr_tail_read (OrrTail *self, char *block)
{
  gboolean is_first = self->offset == 0;
  int fd = self->state == ORR_TAIL_SOUND && self->offset < self->size ? orr_spool_open (self->path) : -1;
  gssize size =
      fd < 0 ? 0
             : pread (fd, block, (gsize) MIN (self->size - self->offset, ORR_TEXT_BLOCK_SIZE), self->offset);
  const char *last = size > 0 ? memrchr (block, '\n', (gsize) size) : NULL;
  OrrSpan text = { block, last ? last + 1 : block };

  if (fd >= 0)
    close (fd);
  if ((is_first && is_encoded (block, size)) || (!last && size == ORR_TEXT_BLOCK_SIZE))
    {
      self->state = ORR_TAIL_ENCODED;
      return (OrrSpan){ block, block };
    }
  remember (self, text);
  if (is_first && orr_span_has_prefix (text, "\xef\xbb\xbf"))
    text.start += 3;
  return text;
}

OrrTailState
orr_tail_get_state (const OrrTail *self)
{
  return self->state;
}

gboolean
orr_tail_is_in_line (const OrrTail *self)
{
  return self->offset < self->size;
}
