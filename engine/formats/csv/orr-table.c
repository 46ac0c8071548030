#include "formats/csv/orr-table.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-path.h"
#include "base/orr-text.h"
#include "formats/csv/orr-table-clock.h"
#include "formats/csv/orr-table-series.h"
#include "trace/orr-trace-merge.h"
#include "trace/orr-trace-writer.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define BATCH_ROWS (2 * ORR_CSV_MAX_COLUMNS)
#define BATCH_BYTES (256 << 10)
#define MAX_ROWS 4000000000u
#define MAX_MODELS 1000000
#define MAX_FOOTER 20

#define FOOTER_WORDS                                                                                         \
  " total totals sum mean average avg median min minimum max maximum count std stdev end summe "

/* One pass through the file. */
typedef struct
{
  const char *path;
  const OrrTableSettings *settings;
  OrrTable *table;
  OrrTableClock *clock;
  OrrCatalog catalog;
  OrrTraceWriter *writer;
  OrrBatch *batch;
  OrrTableSeries *series;
  OrrCsvRecord record;
  guint64 line;
  gboolean follows_gap, has_told_of_width;
  guint n_footer; /* of the last problems, those that are no fault unless a row follows */
} Reader;

gboolean
orr_path_is_table (const char *path)
{
  static const char *const endings[] = { ".csv", ".tsv", ".tab", ".csv.gz", ".tsv.gz" };
  g_autofree char *lower = g_ascii_strdown (path, -1);

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (lower, endings[i]))
      return TRUE;
  return FALSE;
}

static void
reader_init (Reader *self)
{
  OrrTable *table = self->table;

  table->trace = orr_trace_new ();
  orr_catalog_init (&self->catalog, table->trace);
  orr_csv_record_init (&self->record);
  self->writer = orr_trace_writer_new (table->trace);
  self->batch = orr_batch_new (BATCH_ROWS);
  self->series = orr_table_series_new (table->plan, self->settings, &self->catalog);
  self->line = table->plan->body_line;
}

static void
reader_clear (Reader *self)
{
  orr_table_series_free (self->series);
  orr_batch_free (self->batch);
  orr_trace_writer_free (self->writer);
  orr_csv_record_clear (&self->record);
  orr_catalog_clear (&self->catalog);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static gboolean
is_like_footer (const Reader *self)
{
  OrrSpan first = self->record.cells[0];
  g_autofree char *word = orr_span_dup (first);
  guint n_filled = 0;

  word[strcspn (word, " :=")] = '\0';
  for (guint i = 0; i < self->record.n_cells; i++)
    n_filled += !orr_span_is_empty (self->record.cells[i]);
  return !orr_is_digit (*word) &&
         (self->follows_gap || n_filled == 1 || orr_csv_is_among (word, FOOTER_WORDS));
}

static void
skip_row (Reader *self, guint32 index, gboolean is_time)
{
  const OrrTableColumn *column = orr_table_plan_get_column (self->table->plan, index);
  g_autofree char *cell = NULL;
  g_autofree char *row = NULL;

  if (self->table->counts.skipped++ >= ORR_MAX_LISTED_LINES)
    {
      self->n_footer = 0;
      return;
    }
  cell = orr_text_dup_excerpt (orr_csv_record_get (&self->record, index), 40);
  row = orr_text_dup_excerpt (orr_span_trim (self->record.text), 80);
  self->n_footer = is_time && (self->n_footer > 0 || is_like_footer (self)) ? self->n_footer + 1 : 0;
  if (!*cell)
    orr_problems_add (self->table->problems, ORR_SEVERITY_WARNING, self->path, self->line,
                      _("row skipped, because “%s” is empty: “%s”"), column->meaning.title, row);
  else
    orr_problems_add (self->table->problems, ORR_SEVERITY_WARNING, self->path, self->line,
                      is_time ? _("row skipped, because “%s” in “%s” is not a time: “%s”")
                              : self->table->plan->is_events
                      ? _("row skipped, because “%s” in “%s” is unknown: “%s”")
                      : _("row skipped, because “%s” in “%s” is not a number: “%s”"), cell,
                           column->meaning.title, row);
}

static void
excuse_footer (Reader *self)
{
  GPtrArray *problems = self->table->problems;
  guint first = problems->len - self->n_footer;
  guint64 line;

  if (self->n_footer == 0 || self->n_footer > MAX_FOOTER || self->table->counts.messages == 0)
    return;
  line = ((const OrrProblem *) problems->pdata[first])->line;
  g_ptr_array_set_size (problems, (int) first);
  self->table->counts.skipped -= self->n_footer;
  orr_problems_add (problems, ORR_SEVERITY_NOTE, self->path, line, "%s",
                    _("the lines from here on have no time, and are left out as a footer"));
}

/* As when files are joined end to end. */
static gboolean
repeats_header (const Reader *self)
{
  const OrrTablePlan *plan = self->table->plan;

  for (guint i = 0; i < plan->columns->len; i++)
    {
      g_autofree char *cell = orr_text_dup (orr_csv_record_get (&self->record, i));

      if (!g_str_has_suffix (cell, orr_table_plan_get_column (plan, i)->heading))
        return FALSE;
    }
  return plan->header != ORR_NO_HEADER;
}

static OrrTime
read_time (Reader *self)
{
  double seconds;

  if (self->clock->columns[0] != ORR_NONE)
    return orr_table_clock_read (self->clock, &self->record);
  seconds = self->settings->interval * orr_table_series_count (self->series, &self->record);
  return llround (MIN (seconds * 1e9, (double) ORR_TIME_MAX));
}

static void
read_row (Reader *self)
{
  OrrTable *table = self->table;
  OrrTime time = read_time (self);
  guint32 fault = self->clock->columns[0];

  if (time != ORR_NO_TIME)
    {
      orr_rows_set_time (&self->batch->rows, MAX (time, 0));
      fault = (table->plan->is_events ? orr_table_series_add_event
                                      : orr_table_series_add) (self->series, &self->record, self->batch);
    }
  if (fault != ORR_NONE)
    {
      if (!repeats_header (self))
        skip_row (self, fault, time == ORR_NO_TIME);
      return;
    }
  table->counts.messages++;
  self->n_footer = 0;
  if (self->record.n_cells > table->plan->columns->len && !self->has_told_of_width)
    {
      self->has_told_of_width = TRUE;
      orr_problems_add (table->problems, ORR_SEVERITY_WARNING, self->path, self->line,
                        _("has %u cells for %u columns; here and below, those past the last are left out"),
                           self->record.n_cells, table->plan->columns->len);
    }
}

static gboolean
flush (Reader *self, GError **error)
{
  OrrRows *rows = &self->batch->rows;

  if (self->table->trace->n_rows > MAX_ROWS || self->table->trace->models->len > MAX_MODELS)
    return orr_fail (error, ORR_ERROR_LIMIT, self->path, self->line, "%s",
                     _("has more than the limit of four billion values or a million models"));
  if (!orr_batch_resolve (self->batch, &self->catalog, error))
    return FALSE;
  orr_trace_writer_append (self->writer, rows);
  orr_batch_restart (self->batch);
  g_string_chunk_clear (self->record.store);
  return TRUE;
}

/* Leaves in @text a row that the next block completes. */
static gboolean
read_block (Reader *self, OrrSpan *text, gboolean has_more, GError **error)
{
  while (!orr_span_is_empty (*text) &&
         orr_csv_record_read (&self->record, text, self->table->plan->delimiter, has_more))
    {
      if (self->record.n_cells > 0 && !self->record.is_comment)
        read_row (self);
      self->follows_gap = self->record.n_cells == 0;
      self->line += self->record.n_lines;
      if ((self->batch->rows.n_rows >= BATCH_ROWS - ORR_CSV_MAX_COLUMNS - 1 ||
           self->batch->records->len > BATCH_BYTES) &&
          !flush (self, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_blocks (Reader *self, gboolean is_whole, OrrJob *job, GError **error)
{
  g_autoptr (OrrTextReader) file = orr_text_reader_open (self->path, error);
  g_autofree char *buffer = g_malloc0 (ORR_TEXT_BLOCK_SIZE + ORR_TEXT_BLOCK_CAPACITY);
  gsize n_kept = 0, n_passed = self->table->plan->body;
  gssize size = 1;

  while (file && size > 0)
    {
      OrrSpan text;

      if (!orr_job_check (job, error) || (size = orr_text_reader_read (file, buffer + n_kept, error)) < 0)
        return FALSE;
      text = (OrrSpan){ buffer + MIN (n_passed, (gsize) size), buffer + n_kept + size };
      size = is_whole ? size : 0;
      if (!read_block (self, &text, size > 0, error))
        return FALSE;
      if ((n_kept = orr_span_length (text)) > ORR_TEXT_BLOCK_SIZE)
        return orr_fail (error, ORR_ERROR_LIMIT, self->path, self->line, "%s",
                         _("this row is longer than the limit of 256 KB"));
      memmove (buffer, text.start, n_kept);
      n_passed = 0;
      orr_job_set_progress (job, orr_text_reader_get_progress (file));
    }
  if (file && orr_text_reader_is_damaged (file))
    {
      self->n_footer = 0;
      orr_problems_add (
          self->table->problems, ORR_SEVERITY_WARNING, self->path, self->line, "%s",
          _("the compressed or UTF-16 data is cut off or damaged here; what came before was read"));
    }
  return file && flush (self, error);
}

/* Sets *@is_sorted. */
static gboolean
read_once (Reader given, gboolean is_whole, OrrJob *job, gboolean *is_sorted, GError **error)
{
  g_auto (Reader) self = given;
  OrrTable *table = self.table;

  reader_init (&self);
  if (!read_blocks (&self, is_whole, job, error))
    return FALSE;
  *is_sorted = orr_trace_writer_finish (self.writer);
  excuse_footer (&self);
  if (table->counts.skipped > ORR_MAX_LISTED_LINES)
    orr_problems_add (table->problems, ORR_SEVERITY_WARNING, self.path, 0,
                      _("%.0f rows were skipped in all; the first %d are listed"),
                         (double) table->counts.skipped, ORR_MAX_LISTED_LINES);
  orr_table_clock_report (self.clock, self.path, table->problems);
  if (!table->plan->is_events)
    table->levers = orr_table_series_make_levers (self.series, self.path, table->problems);
  return TRUE;
}

static OrrTable *
make_plan (const char *path, const OrrTableSettings *settings, GError **error)
{
  g_autoptr (OrrTextReader) file = orr_text_reader_open (path, error);
  g_autofree char *block = g_malloc0 (ORR_TEXT_BLOCK_CAPACITY);
  gssize size = file ? orr_text_reader_read (file, block, error) : -1;
  OrrSpan head = orr_span_trim ((OrrSpan){ block, block + MAX (size, 0) });
  OrrTable *self;

  if (size < 0)
    return NULL;
  if (orr_span_is_empty (head) || orr_span_find (head, '\0') < head.end)
    {
      orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s",
                orr_span_is_empty (head) ? _("is empty, so it is not a table")
                                         : orr_span_has_prefix (head, "PK")
                ? _("is a workbook or an archive; save it as CSV")
                : _("is not a table: it is not text"));
      return NULL;
    }
  self = g_new0 (OrrTable, 1);
  self->problems = orr_problems_new ();
  self->plan = orr_table_plan_new ((OrrSpan){ block, block + size }, path, settings, self->problems);
  return self;
}

static void
forget_rows (OrrTable *self)
{
  g_clear_pointer (&self->trace, orr_trace_unref);
  g_clear_pointer (&self->levers, orr_levers_free);
  self->counts = (OrrLogCounts){ 0 };
}

static OrrTable *
read_table (const char *path, const OrrTableSettings *settings, gboolean is_whole, OrrJob *job,
            GError **error)
{
  g_autoptr (OrrTable) self = make_plan (path, settings, error);
  g_autoptr (OrrTrace) unsorted = NULL;
  OrrTableClock clock;
  gboolean is_sorted = TRUE;

  if (!self)
    return NULL;
  clock = orr_table_clock_make (self->plan, settings->dates);
  for (guint pass = 0, n_doubts = self->problems->len;
       pass == 0 || (pass == 1 && orr_table_clock_settle (&clock)); pass++)
    {
      forget_rows (self);
      g_ptr_array_set_size (self->problems, (int) n_doubts);
      if (!read_once ((Reader){ path, settings, self, &clock }, is_whole, job, &is_sorted, error))
        return NULL;
    }
  if (!is_sorted)
    {
      unsorted = self->trace;
      self->trace = orr_trace_merge (unsorted, job, error);
    }
  return self->trace ? g_steal_pointer (&self) : NULL;
}

OrrTable *
orr_table_peek (const char *path, const OrrTableSettings *settings, GError **error)
{
  return read_table (path, settings, FALSE, NULL, error);
}

OrrTable *
orr_table_load (const char *path, const OrrTableSettings *settings, OrrJob *job, GError **error)
{
  g_autoptr (OrrTable) self = read_table (path, settings, TRUE, job, error);

  if (!self || self->trace->n_rows > 0)
    return g_steal_pointer (&self);
  for (guint i = 0; self->counts.skipped > 0 && i < self->problems->len; i++)
    {
      const OrrProblem *problem = self->problems->pdata[i];

      if (problem->line >= self->plan->body_line)
        {
          orr_fail (error, ORR_ERROR_INVALID, path, problem->line,
                    _("no row can be read; the first: %s"), problem->message);
          return NULL;
        }
    }
  orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s", _("is not a table of values: it has no rows with any"));
  return NULL;
}

gboolean
orr_table_sniff (const char *path)
{
  g_autoptr (OrrTableSettings) settings = orr_table_settings_new (NULL);
  g_autoptr (OrrTable) self = orr_path_has_extension (path, ".log") ? NULL : make_plan (path, settings, NULL);
  guint32 time = self ? orr_table_plan_find (self->plan, ORR_COLUMN_TIME) : ORR_NONE;

  return time != ORR_NONE && self->plan->columns->len > 1 && self->plan->rows->len > 0 &&
         orr_heading_rate_time (orr_table_plan_get_column (self->plan, time)->heading) > 0;
}

void
orr_table_free (OrrTable *self)
{
  forget_rows (self);
  orr_table_plan_free (self->plan);
  g_ptr_array_unref (self->problems);
  g_free (self);
}
