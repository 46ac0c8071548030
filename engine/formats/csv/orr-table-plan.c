#include "formats/csv/orr-table-plan.h"

#include "base/orr-array.h"
#include "base/orr-id-map.h"
#include "base/orr-path.h"
#include "base/orr-text.h"
#include "formats/csv/orr-csv-record.h"

#define MAX_ROWS 2000
#define MAX_TRIED_ROWS 300

/* By OrrSeparator. */
static const char delimiters[] = "\0\t;|, ";

static gboolean
is_measurement (OrrSpan cell)
{
  OrrCsvDigits buffer;
  OrrSpan number;

  return orr_csv_read_any_number (cell, '.', &buffer, &number) ||
         orr_csv_read_time (cell, '.', 1).kind != ORR_STAMP_NONE;
}

/* The right separator leaves numbers and times whole: "0,5;1,5" split at its commas has a "5;1". Numbers can
 * come apart into other numbers too, so the commonest width must also be that of a row of text. */
static double
rate_separator (OrrSpan text, char delimiter, OrrCsvRecord *record)
{
  g_autofree guint *votes = g_new0 (guint, ORR_CSV_MAX_COLUMNS + 1);
  guint usual = 0, widest_text = 0;
  double score = 0;

  for (guint i = 0; i < MAX_TRIED_ROWS && !orr_span_is_empty (text); i++)
    {
      gsize n_read = 0;

      orr_csv_record_read (record, &text, delimiter, FALSE);
      if (record->n_cells < 2)
        continue;
      for (guint c = 0; c < record->n_cells; c++)
        n_read += is_measurement (record->cells[c]) ? orr_span_length (record->cells[c]) + 1 : 0;
      widest_text = n_read == 0 ? MAX (widest_text, record->n_cells) : widest_text;
      usual = ++votes[record->n_cells] > votes[usual] ? record->n_cells : usual;
      score += record->is_comment ? 0 : (double) n_read + 1;
    }
  return (widest_text >= usual ? 1.5 : 1) * (delimiter == ' ' ? 0.6 : 1) * score;
}

/* Moves @text past Excel's "sep=;", if it starts with that. */
static OrrSeparator
take_declaration (OrrSpan *text)
{
  const char *start = text->start + orr_span_has_prefix (*text, "\"");
  const char *found;

  if (text->end - start < 5 || g_ascii_strncasecmp (start, "sep=", 4) != 0)
    return ORR_SEPARATOR_AUTOMATIC;
  found = start[4] ? strchr (delimiters + 1, start[4]) : NULL;
  orr_span_split (text, '\n');
  return found ? (OrrSeparator) (found - delimiters) : ORR_SEPARATOR_AUTOMATIC;
}

static OrrSeparator
find_separator (OrrSpan text, OrrCsvRecord *record)
{
  OrrSeparator best = ORR_SEPARATOR_COMMA;
  double best_score = 0;

  for (OrrSeparator each = ORR_SEPARATOR_TAB; each <= ORR_SEPARATOR_SPACE; each++)
    {
      double score = rate_separator (text, delimiters[each], record);

      best = score > best_score ? each : best;
      best_score = MAX (best_score, score);
    }
  return best;
}

static void
row_clear (gpointer data)
{
  g_strfreev (((OrrTableRow *) data)->cells);
}

static void
read_rows (OrrTablePlan *self, OrrSpan head, OrrCsvRecord *record)
{
  OrrSpan rest = { head.start + self->body, head.end };

  for (guint line = self->body_line; self->rows->len < MAX_ROWS && !orr_span_is_empty (rest);
       line += record->n_lines)
    {
      OrrTableRow row = { line };

      orr_csv_record_read (record, &rest, self->delimiter, FALSE);
      if (record->n_cells == 0)
        continue;
      row.end = (gsize) (rest.start - head.start);
      row.cells = g_new0 (char *, record->n_cells + 1);
      row.is_comment = record->is_comment;
      for (; row.n_cells < record->n_cells; row.n_cells++)
        row.cells[row.n_cells] = orr_text_dup (record->cells[row.n_cells]);
      g_array_append_val (self->rows, row);
    }
}

static const OrrTableRow *
get_row (const OrrTablePlan *self, guint index)
{
  return &g_array_index (self->rows, OrrTableRow, index);
}

typedef struct
{
  guint n_filled, n_measured, n_units;
  gboolean names_time;
} Tally;

static Tally
tally_row (const OrrTableRow *row)
{
  Tally tally = { 0 };

  for (guint i = 0; i < row->n_cells; i++)
    {
      g_autofree char *unit = orr_heading_dup_unit (row->cells[i]);

      tally.n_filled += *row->cells[i] != '\0';
      tally.n_measured += (guint) is_measurement (orr_span (row->cells[i]));
      tally.n_units += orr_csv_find_unit (unit) ? strlen (unit) + 2 >= strlen (row->cells[i])
                                                : *row->cells[i] == '[' || *row->cells[i] == '(';
      tally.names_time |= orr_heading_rate_time (row->cells[i]) > 0;
    }
  return tally;
}

/* The first column in which most rows of the later half, which is past any titles, have a number or a time.
 */
static guint32
find_anchor (const OrrTablePlan *self, guint *width)
{
  guint first = self->rows->len / 2, best_count = 0;
  guint32 best = ORR_NONE;

  *width = 0;
  for (guint i = first; i < self->rows->len; i++)
    if (!get_row (self, i)->is_comment && tally_row (get_row (self, i)).n_measured > 0)
      *width = MAX (*width, get_row (self, i)->n_cells);
  for (guint column = 0; column < *width; column++)
    {
      guint count = 0;

      for (guint i = first; i < self->rows->len; i++)
        count += !get_row (self, i)->is_comment &&
                 is_measurement (orr_span (orr_table_plan_get_cell (self, i, column)));
      if (count > 3 * best_count)
        {
          best = column;
          best_count = count;
        }
    }
  return best;
}

/* Titles and a logger's preamble can have numbers too, so a row that names a time and has none settles it. */
static guint
find_first_data (const OrrTablePlan *self, guint32 anchor, guint width)
{
  guint first = ORR_NONE;

  for (guint i = 0; i < self->rows->len && (first == ORR_NONE || i < first + 30); i++)
    {
      const OrrTableRow *row = get_row (self, i);
      Tally tally = tally_row (row);

      if (row->is_comment || tally.n_filled < MIN (width, 2))
        continue;
      if (first == ORR_NONE && is_measurement (orr_span (orr_table_row_get (row, anchor))))
        first = i;
      else if (first != ORR_NONE && tally.names_time && tally.n_measured == 0 &&
               tally.n_filled > tally_row (get_row (self, first)).n_filled &&
               (first == 0 || tally.n_filled > tally_row (get_row (self, first - 1)).n_filled))
        first = ORR_NONE;
    }
  return MIN (first, self->rows->len);
}

static guint32
find_header (const OrrTablePlan *self)
{
  guint width;
  guint32 anchor = find_anchor (self, &width), best = ORR_NONE;
  guint end = anchor != ORR_NONE ? find_first_data (self, anchor, width) : self->rows->len;
  double best_score = 0;

  for (guint i = 0; i < end; i++)
    {
      const OrrTableRow *row = get_row (self, i);
      Tally tally = tally_row (row);
      double score = (MIN (tally.n_filled, width ? width : G_MAXUINT) - 0.5 * tally.n_units) *
                     (tally.names_time ? 1.5 : 1) * (row->is_comment ? 0.6 : 1);

      if ((tally.n_measured * 2 >= tally.n_filled && !tally.names_time) || tally.n_filled < MIN (width, 2) ||
          (row->is_comment && row->n_cells != width))
        continue;
      if (score > best_score || (score == best_score && anchor != ORR_NONE))
        {
          best = i;
          best_score = score;
        }
    }
  return best;
}

static guint32
find_line (const OrrTablePlan *self, int line)
{
  for (guint i = 0; line > 0 && i < self->rows->len; i++)
    if (get_row (self, i)->line >= (guint) line)
      return i;
  return ORR_NONE;
}

static void
column_clear (gpointer data)
{
  OrrTableColumn *self = data;

  g_free (self->heading);
  g_free (self->key);
  orr_heading_clear (&self->meaning);
}

static gboolean
is_row_of_units (const OrrTablePlan *self, guint index)
{
  Tally tally = index < self->rows->len ? tally_row (get_row (self, index)) : (Tally){ 0 };

  return tally.n_units > 0 && tally.n_measured == 0;
}

static void
add_columns (OrrTablePlan *self, const OrrTableRow *header, const OrrTableRow *units)
{
  guint count = header ? header->n_cells : 0;

  for (guint i = 0; !header && i < self->rows->len; i++)
    count = get_row (self, i)->is_comment ? count : MAX (count, get_row (self, i)->n_cells);
  g_array_set_size (self->columns, count);
  for (guint i = 0; i < count; i++)
    {
      OrrTableColumn *column = orr_table_plan_get_column (self, i);

      column->heading = g_strdelimit (g_strdup (header ? header->cells[i] : ""), "\n\t", ' ');
      if (units && *orr_table_row_get (units, i))
        column->meaning.unit = orr_heading_dup_unit (units->cells[i]);
    }
}

static void
take_header (OrrTablePlan *self, OrrSpan head, guint32 header)
{
  gboolean has_units = header != ORR_NONE && is_row_of_units (self, header + 1);

  add_columns (self, header != ORR_NONE ? get_row (self, header) : NULL,
               has_units ? get_row (self, header + 1) : NULL);
  self->header = header != ORR_NONE ? (int) get_row (self, header)->line : ORR_NO_HEADER;
  if (header != ORR_NONE)
    {
      gsize end = get_row (self, header + (guint) has_units)->end;

      for (; self->body < end; self->body++)
        self->body_line += head.start[self->body] == '\n';
      g_array_remove_range (self->rows, 0, header + 1 + (guint) has_units);
    }
  for (guint i = self->rows->len; i-- > 0;)
    if (get_row (self, i)->is_comment)
      g_array_remove_index (self->rows, i);
}

static char *
name_model (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  if (orr_path_has_extension (name, ".gz"))
    name[strlen (name) - strlen (".gz")] = '\0';
  return orr_path_dup_stem (name);
}

OrrTablePlan *
orr_table_plan_new (OrrSpan head, const char *path, const OrrTableSettings *settings, GPtrArray *problems)
{
  OrrTablePlan *self = g_new0 (OrrTablePlan, 1);
  OrrSpan text = head;
  OrrSeparator declared = take_declaration (&text);
  g_auto (OrrCsvRecord) record;

  orr_csv_record_init (&record);
  self->separator = settings->separator ? settings->separator
                    : declared          ? declared
                                        : find_separator (text, &record);
  self->delimiter = delimiters[self->separator];
  self->body = (gsize) (text.start - head.start);
  self->body_line = self->body > 0 ? 2 : 1;
  self->rows = orr_array_new (sizeof (OrrTableRow), row_clear);
  self->columns = orr_array_new (sizeof (OrrTableColumn), column_clear);
  self->model = *settings->model ? g_strdup (settings->model) : name_model (path);
  read_rows (self, head, &record);
  take_header (self, head, settings->header != 0 ? find_line (self, settings->header) : find_header (self));
  orr_table_plan_assign (self, path, settings, problems);
  return self;
}

void
orr_table_plan_free (OrrTablePlan *self)
{
  g_array_unref (self->rows);
  g_array_unref (self->columns);
  g_free (self->model);
  g_free (self);
}

guint32
orr_table_plan_find (const OrrTablePlan *self, OrrColumnRole role)
{
  for (guint32 i = 0; i < self->columns->len; i++)
    if (orr_table_plan_get_column (self, i)->meaning.role == role)
      return i;
  return ORR_NONE;
}
