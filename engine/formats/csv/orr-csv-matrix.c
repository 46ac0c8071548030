#include "formats/csv/orr-csv-matrix.h"

#include "base/orr-error.h"
#include "base/orr-text.h"
#include "formats/csv/orr-csv-cell.h"
#include "formats/csv/orr-csv-record.h"

#include <glib/gi18n-lib.h>

#define PADDING 64 /* that a record may be scanned beyond its end */
#define SNIFFED_ROWS 20

typedef struct
{
  const char *path;
  char separator;
  guint line;
  guint n_labels; /* columns before the values */
  OrrCsvRecord record;
} Matrix;

/* Reads the next row that has something in it. */
static gboolean
next_row (Matrix *self, OrrSpan *rest)
{
  while (!orr_span_is_empty (*rest))
    {
      self->line += self->record.n_lines;
      orr_csv_record_read (&self->record, rest, self->separator, FALSE);
      if (!self->record.is_comment && !orr_span_is_empty (orr_span_trim (self->record.text)))
        return TRUE;
    }
  return FALSE;
}

static gboolean
read_entry (const Matrix *self, guint column, OrrCellValue *value)
{
  OrrSpan entry = orr_csv_record_get (&self->record, column), rest = entry, number;
  OrrCsvDigits buffer;

  if (orr_cell_value_take (&rest, value) && orr_span_is_empty (orr_span_trim (rest)))
    return TRUE;
  value->width = 1;
  value->parts[ORR_CELL_NUMBER] = NAN;
  return orr_csv_is_missing (entry) ||
         (orr_csv_read_any_number (entry, self->separator == ',' ? '.' : ',', &buffer, &number) &&
          orr_number_parse (number, value->parts));
}

/* The first that splits the rows into values. A comma comes late, since it may be a decimal mark. */
static char
sniff_separator (Matrix *self, OrrSpan text)
{
  char first = 0;

  for (const char *separator = "\t;|, "; *separator; separator++)
    {
      OrrSpan rest = text;
      OrrCellValue value;

      self->separator = *separator;
      for (guint i = 0; i < SNIFFED_ROWS && next_row (self, &rest); i++)
        {
          if (self->record.n_cells < 2)
            continue;
          if (read_entry (self, 1, &value))
            return *separator;
          if (!first)
            first = *separator;
        }
    }
  return (char) (first ? first : ',');
}

/* Whether it has words and no number, as a title, headings or units do. */
static gboolean
is_heading (const Matrix *self)
{
  gboolean has_words = FALSE;
  OrrCellValue value;

  for (guint i = 0; i < self->record.n_cells; i++)
    if (!read_entry (self, i, &value) || orr_span_is (self->record.cells[i], "-") ||
        orr_span_is (self->record.cells[i], "[-]"))
      has_words = TRUE;
    else if (!orr_csv_is_missing (self->record.cells[i]) || orr_span_is (self->record.cells[i], "?"))
      return FALSE;
  return has_words;
}

/* As a data frame is saved: nothing, and then the columns' numbers. */
static gboolean
numbers_columns (const Matrix *self)
{
  guint32 first = 0, number;

  for (guint i = 1; i < self->record.n_cells; i++)
    {
      if (!orr_count_parse (self->record.cells[i], &number))
        return FALSE;
      first = i == 1 ? number : first;
      if (first > 1 || number != first + i - 1)
        return FALSE;
    }
  return self->record.n_cells > 2 && orr_span_is_empty (self->record.cells[0]);
}

static gboolean
read_row (Matrix *self, guint row, OrrEntryFunc take, gpointer data, GError **error)
{
  OrrCellValue value;

  if (row == 0 && !read_entry (self, 0, &value))
    self->n_labels = 1;
  for (guint i = self->n_labels; i < self->record.n_cells; i++)
    {
      if (orr_span_is_empty (self->record.cells[i]))
        continue;
      if (!read_entry (self, i, &value))
        {
          g_autofree char *quoted = orr_text_dup_excerpt (self->record.cells[i], 24);

          return orr_fail (error, ORR_ERROR_INVALID, self->path, self->line,
                           _("“%s” in column %u is not a number, ? or a tuple"), quoted, i + 1);
        }
      if (!take (row, i - self->n_labels, &value, data, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_rows (Matrix *self, OrrSpan rest, OrrEntryFunc take, gpointer data, GError **error)
{
  gboolean follows_title = FALSE;
  guint row = 0;

  self->separator = sniff_separator (self, rest);
  self->line = 1;
  self->record.n_lines = 0;
  while (next_row (self, &rest))
    if (row == 0 && (is_heading (self) || (!self->n_labels && numbers_columns (self))))
      {
        self->n_labels = orr_span_is_empty (self->record.cells[0]);
        follows_title = self->record.n_cells == 1;
      }
    else if (row == 0 && follows_title && self->record.n_cells == 0)
      continue;
    else if (!read_row (self, row++, take, data, error))
      return FALSE;
  return row > 0 || orr_fail (error, ORR_ERROR_INVALID, self->path, 0, "%s", _("has no row of numbers"));
}

gboolean
orr_csv_read_matrix (const char *path, OrrEntryFunc take, gpointer data, GError **error)
{
  g_autofree char *content = orr_text_load (path, error);
  Matrix self = { path };
  gsize length;
  gboolean ok;

  if (!content)
    return FALSE;
  length = strlen (content);
  content = g_realloc (content, length + PADDING);
  memset (content + length, 0, PADDING);
  orr_csv_record_init (&self.record);
  ok = read_rows (&self, (OrrSpan){ content, content + length }, take, data, error);
  orr_csv_record_clear (&self.record);
  return ok;
}
