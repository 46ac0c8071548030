#pragma once

#include "base/orr-text-reader.h"
#include "formats/log/orr-scan.h"
#include "trace/orr-batch.h"

/* What the loader and the parser of each dialect share. */

/* Of each log, at most this many skipped lines are listed. */
#define ORR_MAX_LISTED_LINES 1000

typedef enum
{
  ORR_SKIP_NONE,
  ORR_SKIP_STRAY,  /* nothing like a message */
  ORR_SKIP_BROKEN, /* starts like one */
  ORR_SKIP_TIME,
  ORR_SKIP_TOO_LATE,
  ORR_SKIP_NO_TIME,
} OrrSkipReason;

typedef struct
{
  guint64 line; /* within its block */
  OrrSkipReason reason;
  OrrSpan text; /* points into the block */
} OrrSkippedLine;

/* One thread's work on one block. */
typedef struct
{
  OrrBatch *batch;
  guint64 n_lines; /* finished so far */
  guint64 n_messages;
  guint64 n_skipped;
  GArray *skipped;               /* OrrSkippedLine, the first of them */
  OrrTime first_time, last_time; /* of its messages, if it has any */
  guint64 first_line;            /* of its first message */
  guint64 jump_line;             /* the first on which time goes back, or 0 */
  OrrSpan time_text;             /* the last that was parsed, since most lines repeat it */
  OrrTime time;
} OrrLogBlock;

/* A family of dialects. */
typedef struct
{
  /* The dialect's name if @head, the first block of a file, is in one of the family; else NULL. */
  const char *(*detect) (OrrSpan head);

  /* Optional. Returns the state for one file, given that of the file before it in the same run or NULL, which
   * it takes over. */
  gpointer (*begin) (OrrSpan head, gpointer previous);
  void (*free) (gpointer state);

  /* An empty @text marks the end of the file. */
  void (*parse) (gpointer state, OrrSpan text, OrrLogBlock *block);

  /* Whether a block depends on those before it, so that threads cannot share the file. */
  gboolean sequential;
} OrrLogFormat;

/* Notes the current line as skipped, unless it is blank. */
void orr_log_block_skip (OrrLogBlock *self, OrrSpan line, OrrSkipReason reason);

/* Reads "(1,2)" at the end of @text into @name, and returns what stands before it. Without one, returns
 * @text. */
OrrSpan orr_log_split_coords (OrrSpan text, OrrName *name);

/* A hash of what decides the space of @cell, a name in a block: the text before its coordinates, which start
 * at
 * @open, and how many there are. */
static inline guint64
orr_log_hash_space (OrrSpan cell, const char *open)
{
  guint32 n_dims = 1;

  for (const char *p = open; p < cell.end; p += 16)
    for (guint commas = orr_scan_match (p, ',') & ((1u << MIN (cell.end - p, 16)) - 1); commas;
         commas &= commas - 1)
      n_dims++;
  return orr_hash_span ((OrrSpan){ cell.start, open }, orr_hash_count (n_dims));
}

/* As orr_batch_encode(), and quicker, for @text that lies in a block. */
static inline OrrCode
orr_log_encode (OrrBatch *batch, OrrSpan text)
{
  gboolean wrapped = orr_span_length (text) > 2 && *text.start == '<' && text.end[-1] == '>';
  OrrDecimal decimal;
  OrrCode code;

  if (*text.start == '[' || (wrapped && orr_scan_first (text, ',') < text.end))
    return orr_batch_encode_text (batch, text);
  if (orr_scan_decimal ((OrrSpan){ text.start + wrapped, text.end - wrapped }, &decimal) &&
      (code = orr_code_for_decimal (decimal)))
    return code;
  return orr_batch_encode (batch, text);
}

/* orr_span_equal() without a call for the usual lengths of a time. Empty text equals nothing. */
static inline gboolean
orr_log_same_text (OrrSpan a, OrrSpan b)
{
  gsize length = orr_span_length (a);

  if (length != orr_span_length (b) || length == 0)
    return FALSE;
  if (length < 4)
    return a.start[0] == b.start[0] && a.start[length / 2] == b.start[length / 2] && a.end[-1] == b.end[-1];
  if (length < 8)
    return orr_load_32 (a.start) == orr_load_32 (b.start) &&
           orr_load_32 (a.end - 4) == orr_load_32 (b.end - 4);
  if (length <= 16)
    return orr_load_64 (a.start) == orr_load_64 (b.start) &&
           orr_load_64 (a.end - 8) == orr_load_64 (b.end - 8);
  return memcmp (a.start, b.start, length) == 0;
}

/* Sets the block's time from @text. */
static inline OrrSkipReason
orr_log_block_read_time (OrrLogBlock *self, OrrSpan text)
{
  OrrTimeStatus status;

  if (G_LIKELY (orr_log_same_text (text, self->time_text)))
    return ORR_SKIP_NONE;
  status = orr_time_parse_logged (orr_span_trim (text), &self->time);
  self->time_text = status == ORR_TIME_VALID ? text : (OrrSpan){ 0 };
  return status == ORR_TIME_VALID      ? ORR_SKIP_NONE
         : status == ORR_TIME_TOO_LATE ? ORR_SKIP_TOO_LATE
                                       : ORR_SKIP_TIME;
}

/* Counts the current line as a message at @time. Its rows follow. */
static inline void
orr_log_block_add_message (OrrLogBlock *self, OrrTime time)
{
  if (G_UNLIKELY (self->n_messages++ == 0))
    {
      self->first_time = time;
      self->first_line = self->n_lines + 1;
    }
  else if (G_LIKELY (time == self->last_time))
    return;
  else if (time < self->last_time && self->jump_line == 0)
    self->jump_line = self->n_lines + 1;
  self->last_time = time;
  orr_rows_set_time (&self->batch->rows, time);
}
