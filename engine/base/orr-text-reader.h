#pragma once

#include <glib.h>

/* Small enough to stay in a core's own cache while it is parsed. Also the longest line. */
#define ORR_TEXT_BLOCK_SIZE (256 << 10)

/* A block may be scanned this far past its end by vector loads. */
#define ORR_TEXT_BLOCK_CAPACITY (ORR_TEXT_BLOCK_SIZE + 128)

/* Reads a file in blocks of whole lines, undoing gzip, UTF-16, a byte-order mark and bare CR line ends. The
 * file is never mapped: a simulator may rewrite it at any moment. Use it from one thread at a time. */
typedef struct _OrrTextReader OrrTextReader;

OrrTextReader *orr_text_reader_open (const char *path, GError **error);
void orr_text_reader_free (OrrTextReader *self);

/* Fills @block, of ORR_TEXT_BLOCK_CAPACITY bytes, and returns its size: 0 at the end, -1 on error. A block
 * ends in LF, except for the last one of a file that does not. A line longer than a block is cut short. */
gssize orr_text_reader_read (OrrTextReader *self, char *block, GError **error);

/* How much of the file is read, from 0 to 1. */
double orr_text_reader_get_progress (const OrrTextReader *self);

/* Whether reading ended early, at damaged compressed or UTF-16 data. */
gboolean orr_text_reader_is_damaged (const OrrTextReader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrTextReader, orr_text_reader_free)
