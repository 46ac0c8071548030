#pragma once

#include "base/orr-output.h"
#include "base/orr-span.h"

#include <stdio.h>

/* The framing of a recording: a signature and a version, then blocks with a kind, a size and a checksum. */

typedef enum
{
  ORR_BLOCK_DOCUMENT = 'D',
  ORR_BLOCK_INPUTS = 'I',
  ORR_BLOCK_TABLES = 'T',
  ORR_BLOCK_ROWS = 'R',
  ORR_BLOCK_ENDING = 'E',
} OrrBlockKind;

gboolean orr_blocks_write_head (OrrOutput *output, GError **error);
/* Empties @content afterwards. */
gboolean orr_blocks_write (OrrOutput *output, OrrBlockKind kind, GString *content, GError **error);

/* Seven bits to a byte, the lowest first. */
void orr_blocks_put_number (GString *content, guint64 number);
/* NULL is written as "". */
void orr_blocks_put_text (GString *content, const char *text);

typedef struct
{
  const char *path;
  FILE *file;
  guint64 size, offset; /* of the file, and of the next block */
  guint64 block_offset;
  OrrBlockKind kind;
  GString *content;
  OrrSpan rest;        /* of the content */
  gboolean is_damaged; /* something that was taken from it was missing or out of range */
} OrrBlockReader;

gboolean orr_blocks_open (OrrBlockReader *self, const char *path, GError **error);
void orr_blocks_clear (OrrBlockReader *self);

/* Reads the next block, after making sure that the one before was sound and is used up. */
gboolean orr_blocks_next (OrrBlockReader *self, GError **error);
/* The same, for one that must be of @kind. */
gboolean orr_blocks_expect (OrrBlockReader *self, OrrBlockKind kind, GError **error);
/* Makes sure of the last block, and that nothing follows. */
gboolean orr_blocks_finish (OrrBlockReader *self, GError **error);

/* These mark the reader as damaged, and give 0 or nothing, when the content is not as it should be. */
guint64 orr_blocks_take_number (OrrBlockReader *self, guint64 max);
guint32 orr_blocks_take_index (OrrBlockReader *self, guint32 count);
OrrSpan orr_blocks_take_bytes (OrrBlockReader *self, gsize size);
char *orr_blocks_take_text (OrrBlockReader *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrBlockReader, orr_blocks_clear)
