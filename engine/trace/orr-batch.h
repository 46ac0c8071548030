#pragma once

#include "base/orr-hash.h"
#include "trace/orr-catalog.h"

/* The rows of one block of a log, gathered by one thread with no locks. It remembers the channels, cells and
 * values of its earlier blocks by a hash of their text. A new one gets a provisional number until
 * orr_batch_resolve(), which blocks go through in file order, so the result is the same for any thread count.
 */

#define ORR_BATCH_CACHED_VALUES 16384

typedef struct
{
  guint64 key;
  OrrCode code;  /* within the records of its block */
  guint32 block; /* counted from 1 */
} OrrCachedValue;

typedef struct
{
  OrrRows rows;
  OrrIdMap channels, cells;
  GArray *new_channels, *new_cells;
  GString *records;   /* the text of new values */
  guint32 *new_codes; /* the rows that refer to it */
  guint n_new_codes;
  GArray *shifts; /* guint32 for each earlier block: where its records went */
  OrrCachedValue cached[ORR_BATCH_CACHED_VALUES];
} OrrBatch;

OrrBatch *orr_batch_new (guint max_rows);
void orr_batch_free (OrrBatch *self);

/* Look a key up in the batch's map first. These take the strings of @name, and return its provisional number.
 */
guint32 orr_batch_add_channel (OrrBatch *self, guint64 key, OrrChannelName *name);
guint32 orr_batch_add_cell (OrrBatch *self, guint64 key, guint32 hint, OrrName *name);

/* Gives the rows their final numbers. Append them to the trace, then start the next block. */
gboolean orr_batch_resolve (OrrBatch *self, OrrCatalog *catalog, GError **error);
void orr_batch_restart (OrrBatch *self);

/* The code of @text, for the very next row. */
static inline OrrCode
orr_batch_encode_text (OrrBatch *self, OrrSpan text)
{
  guint64 key = orr_hash_span (text, 0);
  OrrCachedValue *cached = &self->cached[key % ORR_BATCH_CACHED_VALUES];
  guint32 block = self->shifts->len;

  if (cached->key != key || cached->block == 0)
    *cached = (OrrCachedValue){ key, orr_heap_add_record (self->records, text), block };
  if (cached->block != block)
    return cached->code + g_array_index (self->shifts, guint32, cached->block);
  self->new_codes[self->n_new_codes++] = self->rows.n_rows;
  return cached->code;
}

/* The same, without the heap when @text is a short number. */
static inline OrrCode
orr_batch_encode (OrrBatch *self, OrrSpan text)
{
  gboolean wrapped = orr_span_length (text) > 2 && *text.start == '<' && text.end[-1] == '>';
  OrrDecimal decimal;
  OrrCode code;

  if (orr_decimal_parse ((OrrSpan){ text.start + wrapped, text.end - wrapped }, &decimal) &&
      (code = orr_code_for_decimal (decimal)))
    return code;
  return orr_batch_encode_text (self, text);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrBatch, orr_batch_free)
