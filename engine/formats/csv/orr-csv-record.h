#pragma once

#include "base/orr-span.h"

#define ORR_CSV_MAX_COLUMNS 16384

/* One row, which quoted line breaks may spread over several lines. */
typedef struct
{
  OrrSpan text;
  OrrSpan *cells; /* trimmed and unquoted */
  guint n_cells;  /* up to the last that is not empty */
  guint n_lines;
  gboolean is_comment; /* its cells then are what follows the mark */
  GStringChunk *store; /* of the cells that had quotes or line breaks inside */
} OrrCsvRecord;

void orr_csv_record_init (OrrCsvRecord *self);
void orr_csv_record_clear (OrrCsvRecord *self);

/* Takes the next row from @rest, which is not empty and can be scanned past its end as a block can. A
 * @separator of ' ' is any run of blanks. FALSE, and nothing is taken, if it goes on in the text that is yet
 * to come. A quote that is never closed is a letter. */
gboolean orr_csv_record_read (OrrCsvRecord *self, OrrSpan *rest, char separator, gboolean has_more);

static inline OrrSpan
orr_csv_record_get (const OrrCsvRecord *self, guint column)
{
  return column < self->n_cells ? self->cells[column] : orr_span ("");
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrCsvRecord, orr_csv_record_clear)
