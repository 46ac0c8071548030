#include "trace/orr-heap.h"

#include "base/orr-error.h"
#include "base/orr-hash.h"
#include "base/orr-text.h"
#include "trace/orr-packed.h"

#include <glib/gi18n-lib.h>

/* Records are as in orr-packed.h. A code counts these units. */
#define UNIT ORR_PACKED_WORD
#define SEGMENT_SIZE ((guint64) ORR_PACKED_MAX_SIZE)
#define MAX_SEGMENTS 2048
/* A spilled segment is checked and fetched in blocks. */
#define BLOCK_SIZE ((gsize) 64 << 10)
#define N_BLOCKS (SEGMENT_SIZE / BLOCK_SIZE)
/* Of addresses, for a trace whose size is not known. */
#define SPILL_CAPACITY (G_GUINT64_CONSTANT (128) << 30)

typedef struct
{
  char *data;
  OrrSpillExtent *blocks; /* NULL in memory */
} Segment;

struct _OrrHeap
{
  OrrSpill *spill;
  guint n_segments;
  guint64 used;     /* of the last segment */
  char *open_block; /* a copy of the last that is spilled, to be summed; or NULL */
  Segment segments[MAX_SEGMENTS];
};

OrrHeap *
orr_heap_new (void)
{
  OrrHeap *self = g_atomic_rc_box_new0 (OrrHeap);

  self->spill = orr_spill_new (orr_spill_get_threshold (), SPILL_CAPACITY);
  return self;
}

OrrSpill *
orr_heap_get_spill (const OrrHeap *self)
{
  return self->spill;
}

void
orr_heap_set_spill (OrrHeap *self, OrrSpill *spill)
{
  orr_spill_unref (self->spill);
  self->spill = orr_spill_ref (spill);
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
    g_free (self->segments[i].blocks ? (gpointer) self->segments[i].blocks : self->segments[i].data);
  g_free (self->open_block);
  orr_spill_unref (self->spill);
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
  for (gsize i = start + UNIT + length; i < records->len; i++)
    records->str[i] = '\0';
  orr_pack_head (records->str + start, ORR_TAG_LOGGED, length);
  memcpy (records->str + start + UNIT, text.start, orr_span_length (text));
  return (OrrCode) (start / UNIT) << 1 | 1;
}

/* @place is in the spill, or NULL for memory. */
static Segment *
add_segment (OrrHeap *self, const char *place)
{
  Segment *segment = &self->segments[self->n_segments++];

  segment->data = place ? (char *) place : g_malloc (SEGMENT_SIZE);
  segment->blocks = place ? g_new (OrrSpillExtent, N_BLOCKS) : NULL;
  for (guint i = 0; place && i < N_BLOCKS; i++)
    segment->blocks[i] = orr_spill_get_extent (self->spill, place + i * BLOCK_SIZE, BLOCK_SIZE);
  self->used = 0;
  return segment;
}

/* Of the block that holds the last byte. What was never written reads as zeros. */
static void
sum_last_block (OrrHeap *self)
{
  OrrSpillExtent *blocks = self->n_segments > 0 ? self->segments[self->n_segments - 1].blocks : NULL;
  gsize filled = (self->used - 1) % BLOCK_SIZE + 1;

  if (!blocks || self->used == 0)
    return;
  memset (self->open_block + filled, 0, BLOCK_SIZE - filled);
  blocks[(self->used - 1) / BLOCK_SIZE].sum = orr_spill_sum (self->open_block, BLOCK_SIZE);
}

/* To the last segment, which has room. FALSE if the disk has none. */
static gboolean
append (OrrHeap *self, const GString *records)
{
  Segment *segment = &self->segments[self->n_segments - 1];

  if (!segment->blocks)
    {
      memcpy (segment->data + self->used, records->str, records->len);
      self->used += records->len;
      return TRUE;
    }
  if (!orr_spill_write (self->spill, segment->data + self->used, records->str, records->len))
    return FALSE;
  if (!self->open_block)
    self->open_block = g_malloc (BLOCK_SIZE);
  for (gsize done = 0, step; done < records->len; done += step)
    {
      step = MIN (records->len - done, BLOCK_SIZE - self->used % BLOCK_SIZE);
      memcpy (self->open_block + self->used % BLOCK_SIZE, records->str + done, step);
      self->used += step;
      if (self->used % BLOCK_SIZE == 0)
        sum_last_block (self);
    }
  return TRUE;
}

gboolean
orr_heap_store (OrrHeap *self, const GString *records, guint32 *shift, GError **error)
{
  g_return_val_if_fail (records->len <= SEGMENT_SIZE, FALSE);

  while (self->n_segments == 0 || self->used + records->len > SEGMENT_SIZE || !append (self, records))
    {
      if (self->n_segments == MAX_SEGMENTS)
        return orr_fail (error, ORR_ERROR_LIMIT, NULL, 0, "%s",
                         _("The log’s text values pass the limit of 8 GB"));
      sum_last_block (self);
      add_segment (self, orr_spill_reserve (self->spill, SEGMENT_SIZE));
    }
  *shift = (guint32) (((self->n_segments - 1) * SEGMENT_SIZE + self->used - records->len) / UNIT << 1);
  return TRUE;
}

char *
orr_heap_open_segment (OrrHeap *self, OrrCode *code)
{
  if (self->n_segments == MAX_SEGMENTS)
    return NULL;
  *code = (OrrCode) (self->n_segments * SEGMENT_SIZE / UNIT) << 1 | 1;
  return add_segment (self, orr_spill_reserve_writable (self->spill, SEGMENT_SIZE))->data;
}

void
orr_heap_parcel (OrrHeap *self, OrrParcel *parcel)
{
  guint count = orr_parcel_count (parcel, self->n_segments);

  sum_last_block (self);
  for (guint i = 0; i < MIN (count, MAX_SEGMENTS) && !parcel->failed; i++)
    {
      Segment *segment = &self->segments[i];

      if (orr_parcel_is_unpacking (parcel))
        self->segments[self->n_segments++].blocks = g_new0 (OrrSpillExtent, N_BLOCKS);
      for (guint block = 0; block < N_BLOCKS; block++)
        orr_parcel_extent (parcel, &segment->blocks[block]);
      if (orr_parcel_is_unpacking (parcel))
        segment->data = (char *) segment->blocks[0].data;
    }
}

static void
touch_record (const Segment *segment, gsize offset)
{
  gsize end;

  orr_spill_extent_touch (&segment->blocks[offset / BLOCK_SIZE]);
  end = (gsize) (orr_packed_get_content ((const OrrPacked *) (segment->data + offset)).end - segment->data);
  for (gsize i = offset / BLOCK_SIZE + 1; i * BLOCK_SIZE < MIN (end, SEGMENT_SIZE); i++)
    orr_spill_extent_touch (&segment->blocks[i]);
}

const OrrPacked *
orr_heap_get_packed (const OrrHeap *self, OrrCode code)
{
  guint64 offset = (guint64) (code >> 1) * UNIT;
  const Segment *segment = &self->segments[offset / SEGMENT_SIZE];

  if (segment->blocks)
    touch_record (segment, offset % SEGMENT_SIZE);
  return (const OrrPacked *) (segment->data + offset % SEGMENT_SIZE);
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
