#include "formats/log/orr-growing-log.h"

#include "base/orr-array.h"
#include "formats/cadmium/orr-cadmium-text.h"
#include "formats/log/orr-log-lines.h"
#include "trace/orr-trace-merge.h"
#include "trace/orr-trace-writer.h"

typedef struct
{
  OrrTail *tail;
  gpointer state; /* its parser's */
  OrrLogLines lines;
  GPtrArray *problems;
  GArray *ranges; /* OrrRowRange: where its rows are, among those of the other parts */
} Part;

struct _OrrGrowingLog
{
  OrrLogFiles *files;
  Part *parts;
  OrrTailState state;
  OrrTrace *trace; /* with the rows in the order of their arrival */
  OrrCatalog catalog;
  OrrTraceWriter *writer;
  OrrBatch *batch;
  GArray *skipped;
  char *block;
  OrrRow n_rows;
  OrrLogCounts counts;
  guint64 size;
};

OrrGrowingLog *
orr_growing_log_new (const OrrLogFiles *files)
{
  OrrGrowingLog *self = g_new0 (OrrGrowingLog, 1);

  self->files = orr_log_files_copy (files);
  self->parts = g_new (Part, files->paths->len);
  for (guint i = 0; i < files->paths->len; i++)
    self->parts[i] = (Part){ .tail = orr_tail_new (files->paths->pdata[i]),
                             .lines = { self->files->paths->pdata[i] },
                             .problems = orr_problems_new (),
                             .ranges = orr_array_new (sizeof (OrrRowRange), NULL) };
  self->trace = orr_trace_new ();
  orr_catalog_init (&self->catalog, self->trace);
  self->writer = orr_trace_writer_new (self->trace);
  self->batch = orr_batch_new (ORR_MAX_BLOCK_ROWS);
  self->skipped = orr_array_new (sizeof (OrrSkippedLine), NULL);
  self->block = g_malloc0 (ORR_TEXT_BLOCK_CAPACITY);
  return self;
}

void
orr_growing_log_free (OrrGrowingLog *self)
{
  for (guint i = 0; i < self->files->paths->len; i++)
    {
      orr_tail_free (self->parts[i].tail);
      if (self->parts[i].state)
        self->files->format->free (self->parts[i].state);
      g_ptr_array_unref (self->parts[i].problems);
      g_array_unref (self->parts[i].ranges);
    }
  g_free (self->parts);
  g_free (self->block);
  g_array_unref (self->skipped);
  orr_batch_free (self->batch);
  orr_trace_writer_free (self->writer);
  orr_catalog_clear (&self->catalog);
  orr_trace_unref (self->trace);
  orr_log_files_free (self->files);
  g_free (self);
}

static gpointer
begin_part (OrrGrowingLog *self, OrrSpan head)
{
  for (guint i = 0; self->files->format == &orr_cadmium_text_format && i < self->files->paths->len; i++)
    if (self->parts[i].state)
      return orr_cadmium_text_begin_beside (self->parts[i].state);
  return self->files->format->begin (head, NULL);
}

static gboolean
append (OrrGrowingLog *self, Part *part, OrrSpan text, GError **error)
{
  OrrLogBlock block = { .batch = self->batch, .skipped = g_array_set_size (self->skipped, 0) };
  OrrRow first = self->n_rows;

  if (self->files->format->begin && !part->state)
    part->state = begin_part (self, text);
  orr_batch_restart (self->batch);
  self->files->format->parse (part->state, text, &block);
  if (!orr_log_lines_check_room (&part->lines, self->trace, error) ||
      !orr_batch_resolve (self->batch, &self->catalog, error))
    return FALSE;
  orr_trace_writer_append (self->writer, &self->batch->rows);
  self->n_rows += self->batch->rows.n_rows;
  g_array_append_vals (part->ranges, &(OrrRowRange){ first, self->n_rows }, 1);
  orr_log_lines_add (&part->lines, &block, self->counts.skipped, part->problems);
  self->counts.messages += block.n_messages;
  self->counts.skipped += block.n_skipped;
  self->size += orr_span_length (text);
  return TRUE;
}

gboolean
orr_growing_log_read (OrrGrowingLog *self, gboolean is_thorough, OrrJob *job, GError **error)
{
  for (guint i = 0; i < self->files->paths->len && self->state == ORR_TAIL_SOUND; i++)
    {
      Part *part = &self->parts[i];

      orr_tail_look (part->tail, is_thorough);
      for (OrrSpan text; !orr_span_is_empty (text = orr_tail_read (part->tail, self->block));)
        if (!append (self, part, text, error) || !orr_job_check (job, error))
          return FALSE;
      self->state = orr_tail_get_state (part->tail);
    }
  return TRUE;
}

OrrTailState
orr_growing_log_get_state (const OrrGrowingLog *self)
{
  return self->state;
}

guint64
orr_growing_log_measure (const OrrGrowingLog *self)
{
  return self->size;
}

gboolean
orr_growing_log_holds_back (const OrrGrowingLog *self)
{
  for (guint i = 0; i < self->files->paths->len; i++)
    if (orr_tail_is_in_line (self->parts[i].tail))
      return TRUE;
  return self->files->format->sequential;
}

OrrTrace *
orr_growing_log_snapshot (OrrGrowingLog *self, OrrLogCounts *counts, GPtrArray *problems, OrrJob *job,
                          GError **error)
{
  g_autoptr (OrrTrace) arrived = orr_trace_writer_peek (self->writer);
  g_autoptr (GArray) ranges = NULL;

  *counts = self->counts;
  orr_log_tell_missing (self->files->missing, problems);
  for (guint i = 0; i < self->files->paths->len; i++)
    {
      orr_problems_append (problems, self->parts[i].problems);
      orr_log_lines_tell_jump (&self->parts[i].lines, problems);
    }
  orr_log_tell_unlisted (self->parts[0].lines.path, self->counts.skipped, problems);
  if (self->n_rows == 0 || (self->files->paths->len == 1 && self->parts[0].lines.jump_line == 0))
    return g_steal_pointer (&arrived);
  ranges = orr_array_new (sizeof (OrrRowRange), NULL);
  for (guint i = 0; i < self->files->paths->len; i++)
    g_array_append_vals (ranges, self->parts[i].ranges->data, self->parts[i].ranges->len);
  return orr_trace_merge_ranges (arrived, ranges, job, error);
}
