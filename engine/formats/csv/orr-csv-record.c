#include "formats/csv/orr-csv-record.h"

#include "formats/log/orr-scan.h"

/* Bounds what a stray quote can swallow. */
#define MAX_QUOTED (64 << 10)

typedef enum
{
  QUOTE_CLOSED,
  QUOTE_STRAY,
  QUOTE_OPEN
} Quote;

void
orr_csv_record_init (OrrCsvRecord *self)
{
  *self = (OrrCsvRecord){ .cells = g_new (OrrSpan, ORR_CSV_MAX_COLUMNS), .store = g_string_chunk_new (1024) };
}

void
orr_csv_record_clear (OrrCsvRecord *self)
{
  g_clear_pointer (&self->cells, g_free);
  g_clear_pointer (&self->store, g_string_chunk_free);
}

static const char *
skip_padding (const char *p, const char *end, char separator)
{
  while (p < end && orr_is_blank (*p) && *p != '\n' && (*p != separator || separator == ' '))
    p++;
  return p;
}

/* @text starts after an opening quote. */
static Quote
find_closer (OrrSpan text, char separator, const char **closer)
{
  OrrSpan near = { text.start, text.start + MIN (orr_span_length (text), MAX_QUOTED) };

  for (; near.start < near.end && (*closer = orr_span_find (near, '"')) < near.end; near.start = *closer + 2)
    {
      const char *next = skip_padding (*closer + 1, text.end, separator);

      if (*closer + 1 < text.end && (*closer)[1] == '"')
        continue;
      return next == text.end || *next == '\n' || *next == separator ||
                     (separator == ' ' && next > *closer + 1)
                 ? QUOTE_CLOSED
                 : QUOTE_STRAY;
    }
  return near.end == text.end ? QUOTE_OPEN : QUOTE_STRAY;
}

static OrrSpan
unquote (OrrCsvRecord *self, OrrSpan inside)
{
  char *copy, *out;

  if (orr_span_find (inside, '"') == inside.end && orr_span_find (inside, '\n') == inside.end)
    return inside;
  copy = out = g_string_chunk_insert_len (self->store, inside.start, (gssize) orr_span_length (inside));
  for (const char *p = inside.start; p < inside.end; p += 1 + (*p == '"'))
    {
      self->n_lines += *p == '\n';
      if (*p != '\r')
        *out++ = *p;
    }
  return (OrrSpan){ copy, out };
}

static inline const char *
find_cell_end (const char *p, const char *end, char separator)
{
  for (; p < end; p += 16)
    {
      guint mask = orr_scan_match (p, separator) | orr_scan_match (p, '\n');

      if (separator == ' ')
        mask |= orr_scan_match (p, '\t');
      if (mask)
        return MIN (p + __builtin_ctz (mask), end);
    }
  return end;
}

static const char *
skip_comment_mark (const char *p, const char *end)
{
  OrrSpan line = { p, end };

  /* A spreadsheet's errors start with # too. */
  if (p == end || (*p != '#' && *p != '%' && !orr_span_has_prefix (line, "//")) ||
      orr_span_has_prefix (line, "#N/A") || orr_span_has_prefix (line, "#VALUE!") ||
      orr_span_has_prefix (line, "#REF!") || orr_span_has_prefix (line, "#DIV/0!"))
    return p;
  for (char mark = *p; p < end && *p == mark;)
    p++;
  return p;
}

gboolean
orr_csv_record_read (OrrCsvRecord *self, OrrSpan *rest, char separator, gboolean has_more)
{
  const char *first = skip_padding (rest->start, rest->end, separator);
  const char *p = skip_comment_mark (first, rest->end), *end = rest->end;

  self->is_comment = p > first;
  self->n_cells = 0;
  self->n_lines = 1;
  if (self->is_comment)
    end = orr_span_find (*rest, '\n');
  for (guint count = 0;; p++)
    {
      const char *start = skip_padding (p, end, separator), *closer = NULL;
      Quote quote = start < end && *start == '"'
                        ? find_closer ((OrrSpan){ start + 1, end }, separator, &closer)
                        : QUOTE_STRAY;
      OrrSpan cell;

      if (quote == QUOTE_OPEN && has_more && !self->is_comment)
        return FALSE;
      p = find_cell_end (quote == QUOTE_CLOSED ? closer : start, end, separator);
      cell = orr_span_trim (quote == QUOTE_CLOSED ? unquote (self, (OrrSpan){ start + 1, closer })
                                                  : (OrrSpan){ start, p });
      if (count < ORR_CSV_MAX_COLUMNS)
        self->cells[count++] = cell;
      if (!orr_span_is_empty (cell))
        self->n_cells = count;
      if (p == end || *p == '\n')
        break;
    }
  self->text = (OrrSpan){ rest->start, p };
  rest->start = p < rest->end ? p + 1 : p;
  return TRUE;
}
