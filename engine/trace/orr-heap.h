#pragma once

#include "base/orr-parcel.h"
#include "trace/orr-value.h"

/* A value in 32 bits. With the low bit clear, it holds a short decimal: three bits for the number of
 * decimals plus one, and 28 for the zigzag mantissa. With it set, it locates a record in a heap. Small whole
 * numbers get small codes, so their columns pack into one byte a row. */
typedef guint32 OrrCode;

#define ORR_CODE_NONE 0u
#define ORR_CODE_UNDEFINED 16u
#define ORR_CODE_FALSE 32u
#define ORR_CODE_TRUE 48u

/* Append-only storage for the text of values. It keeps the spill that those and the rows of its traces go to.
 * One thread appends; any may read the codes that it was handed. */
typedef struct _OrrHeap OrrHeap;

OrrHeap *orr_heap_new (void);
OrrHeap *orr_heap_ref (OrrHeap *self);
void orr_heap_unref (OrrHeap *self);

OrrSpill *orr_heap_get_spill (const OrrHeap *self);
/* Before anything is stored. */
void orr_heap_set_spill (OrrHeap *self, OrrSpill *spill);
/* For a heap that is complete and all in its spill, or unpacking into an empty one. */
void orr_heap_parcel (OrrHeap *self, OrrParcel *parcel);

/* Writers gather records in a buffer of their own. This returns the code that @text has if the buffer is
 * stored first in a heap. */
OrrCode orr_heap_add_record (GString *records, OrrSpan text);

/* Stores up to 4 MB of @records. Adding @shift to their codes makes them valid in @self. */
gboolean orr_heap_store (OrrHeap *self, const GString *records, guint32 *shift, GError **error);

/* Instead of those, for a run: ORR_PACKED_MAX_SIZE bytes of memory to pack values into, of which the first
 * has @code. NULL at the heap's limit. */
char *orr_heap_open_segment (OrrHeap *self, OrrCode *code);

/* For a code whose low bit is set. */
const struct _OrrPacked *orr_heap_get_packed (const OrrHeap *self, OrrCode code);
OrrSpan orr_heap_get_text (const OrrHeap *self, OrrCode code);
OrrValue orr_heap_read (const OrrHeap *self, OrrCode code);

/* ORR_CODE_NONE if @decimal does not fit. */
static inline OrrCode
orr_code_for_decimal (OrrDecimal decimal)
{
  guint64 zigzag =
      decimal.mantissa < 0 ? (guint64) -decimal.mantissa * 2 - 1 : (guint64) decimal.mantissa * 2;

  return zigzag >> 28 || decimal.decimals > 6 ? ORR_CODE_NONE
                                              : (OrrCode) zigzag << 4 | (OrrCode) (decimal.decimals + 1) << 1;
}

/* Of a short decimal. */
static inline gboolean
orr_code_has_decimals (OrrCode code)
{
  return (code >> 1 & 7) > 1;
}

static inline OrrValue
orr_heap_decode (const OrrHeap *self, OrrCode code)
{
  int scale = (int) (code >> 1 & 7);
  gint64 half = code >> 5;

  if (code & 1)
    return orr_heap_read (self, code);
  if (G_UNLIKELY (scale == 0 && code >= ORR_CODE_FALSE))
    return orr_value_boolean (code == ORR_CODE_TRUE);
  if (scale == 0)
    return (OrrValue){ .type = code == ORR_CODE_NONE ? ORR_VALUE_NONE : ORR_VALUE_UNDEFINED };
  return orr_value_number (orr_decimal_to_double ((OrrDecimal){ code & 16 ? -half - 1 : half, scale - 1 }));
}
