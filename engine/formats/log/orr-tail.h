#pragma once

#include "base/orr-span.h"

/* Reads the lines that are added to a file, and notices when those already read are no longer there. It holds
 * no descriptor between calls, since a split log can have thousands of parts. */
typedef struct _OrrTail OrrTail;

typedef enum
{
  ORR_TAIL_SOUND,
  ORR_TAIL_REWRITTEN, /* truncated, written over, replaced or gone */
  ORR_TAIL_ENCODED,   /* not plain lines, so that it must be read whole */
} OrrTailState;

/* Changes whenever the file at @path does. 0 if there is none. */
guint64 orr_file_stamp (const char *path);

OrrTail *orr_tail_new (const char *path);
void orr_tail_free (OrrTail *self);

/* Compares a few pieces of what was read with the file, or with @is_thorough all of it. What the file holds
 * now is then to be read. */
void orr_tail_look (OrrTail *self, gboolean is_thorough);

/* The next whole lines, in @block, of ORR_TEXT_BLOCK_CAPACITY bytes. Empty when there are none. */
OrrSpan orr_tail_read (OrrTail *self, char *block);

OrrTailState orr_tail_get_state (const OrrTail *self);

/* Whether the file went on into a line that has no end yet. */
gboolean orr_tail_is_in_line (const OrrTail *self);
