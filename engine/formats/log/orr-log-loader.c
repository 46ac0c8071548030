#include "formats/log/orr-log-loader.h"

#include "base/orr-array.h"
#include "formats/log/orr-log-lines.h"
#include "trace/orr-trace-merge.h"
#include "trace/orr-trace-writer.h"

#include <glib/gi18n-lib.h>

/* Reading and appending are serial, and more threads than this only wait for them. */
#define MAX_THREADS 4
/* Waking a thread can take longer than a block does, above all in a virtual machine, so short waits spin. */
#define SPIN_TIME (G_TIME_SPAN_MILLISECOND / 10)
#define PARTIAL_INTERVAL (200 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  OrrLogLoader *loader;
  GThread *thread;
  char *text;
  OrrBatch *batch;
  GArray *skipped;
} Worker;

/* Which block is next. */
typedef struct
{
  GMutex lock;
  GCond changed;
  guint number;
} Turn;

/* The file that is being read. */
typedef struct
{
  OrrTextReader *reader;
  double progress_from, progress_to;

  /* These belong to the worker whose turn it is to read. */
  guint n_workers;
  gboolean ended;

  /* And these to the one whose turn it is to append. */
  OrrLogLines lines;
  GError *error;
} File;

struct _OrrLogLoader
{
  const OrrLogFormat *format;
  gpointer state;
  const OrrLoadOptions *options;
  GPtrArray *problems;
  OrrTrace *trace;
  OrrCatalog catalog;
  OrrTraceWriter *writer;
  guint64 n_messages, n_skipped;
  gint64 start_time, next_partial;
  Worker workers[MAX_THREADS];
  File file;
  Turn reading, appending;
  int failed;
};

OrrLogLoader *
orr_log_loader_new (const OrrLogFormat *format, const OrrLoadOptions *options, GPtrArray *problems)
{
  OrrLogLoader *self = g_new0 (OrrLogLoader, 1);

  self->format = format;
  self->options = options;
  self->problems = problems;
  self->trace = orr_trace_new ();
  if (options->spill)
    orr_heap_set_spill (self->trace->heap, options->spill);
  orr_catalog_init (&self->catalog, self->trace);
  self->writer = orr_trace_writer_new (self->trace);
  self->start_time = g_get_monotonic_time ();
  self->next_partial = self->start_time + PARTIAL_INTERVAL;
  g_mutex_init (&self->reading.lock);
  g_cond_init (&self->reading.changed);
  g_mutex_init (&self->appending.lock);
  g_cond_init (&self->appending.changed);
  return self;
}

static void
worker_prepare (Worker *self, OrrLogLoader *loader)
{
  if (self->text)
    return;
  self->loader = loader;
  self->text = g_malloc0 (ORR_TEXT_BLOCK_CAPACITY);
  self->batch = orr_batch_new (ORR_MAX_BLOCK_ROWS);
  self->skipped = orr_array_new (sizeof (OrrSkippedLine), NULL);
}

static void
free_workers (OrrLogLoader *self)
{
  for (guint i = 0; i < MAX_THREADS; i++)
    {
      g_clear_pointer (&self->workers[i].text, g_free);
      g_clear_pointer (&self->workers[i].batch, orr_batch_free);
      g_clear_pointer (&self->workers[i].skipped, g_array_unref);
    }
}

void
orr_log_loader_free (OrrLogLoader *self)
{
  free_workers (self);
  if (self->state)
    self->format->free (self->state);
  orr_trace_writer_free (self->writer);
  orr_catalog_clear (&self->catalog);
  orr_trace_unref (self->trace);
  g_mutex_clear (&self->reading.lock);
  g_cond_clear (&self->reading.changed);
  g_mutex_clear (&self->appending.lock);
  g_cond_clear (&self->appending.changed);
  g_free (self);
}

static void
publish_partial (OrrLogLoader *self)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (OrrTrace) partial = NULL;

  if (!self->options->partial || start < self->next_partial ||
      !(partial = orr_trace_writer_snapshot (self->writer)))
    return;
  self->options->partial (partial, self->options->partial_data);

  /* Showing progress may take a tenth of the time, however large the model. Each snapshot is gone through
   * from its first row, so they also thin out. */
  self->next_partial =
      start + MAX (PARTIAL_INTERVAL + (start - self->start_time) / 8, 10 * (g_get_monotonic_time () - start));
}

static gboolean
append_block (OrrLogLoader *self, OrrLogBlock *block, GError **error)
{
  if (!orr_log_lines_check_room (&self->file.lines, self->trace, error) ||
      !orr_job_check (self->options->job, error) || !orr_batch_resolve (block->batch, &self->catalog, error))
    return FALSE;
  orr_trace_writer_append (self->writer, &block->batch->rows);
  orr_log_lines_add (&self->file.lines, block, self->n_skipped, self->problems);
  self->n_messages += block->n_messages;
  self->n_skipped += block->n_skipped;
  publish_partial (self);
  return TRUE;
}

/* FALSE once it is time to sleep instead. @deadline starts at 0. */
static gboolean
spin (gint64 *deadline)
{
  gint64 now = g_get_monotonic_time ();

  *deadline = *deadline ? *deadline : now + SPIN_TIME;
  g_thread_yield ();
  return now < *deadline;
}

static void
wait_for_turn (Turn *self, guint number)
{
  for (gint64 deadline = 0; (guint) g_atomic_int_get (&self->number) != number && spin (&deadline);)
    continue;
  g_mutex_lock (&self->lock);
  while (self->number != number)
    g_cond_wait (&self->changed, &self->lock);
  g_mutex_unlock (&self->lock);
}

static void
end_turn (Turn *self)
{
  g_mutex_lock (&self->lock);
  g_atomic_int_inc (&self->number);
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->lock);
}

/* Parses block @number and appends it in its turn. A negative @size reports @read_error. */
static void
process_block (Worker *worker, guint number, gssize size, const GError *read_error)
{
  OrrLogLoader *self = worker->loader;
  /* It is written for every line, so it must not share a cache line with another worker's. */
  OrrLogBlock block = { .batch = worker->batch, .skipped = g_array_set_size (worker->skipped, 0) };

  orr_batch_restart (block.batch);
  if (size >= 0)
    self->format->parse (self->state, (OrrSpan){ worker->text, worker->text + size }, &block);
  wait_for_turn (&self->appending, number);
  if (!self->file.error && size < 0)
    self->file.error = g_error_copy (read_error);
  if (self->file.error || !append_block (self, &block, &self->file.error))
    g_atomic_int_set (&self->failed, TRUE);
  end_turn (&self->appending);
}

/* FALSE at the end. */
static gboolean
read_block (Worker *worker, guint number)
{
  OrrLogLoader *self = worker->loader;
  File *file = &self->file;
  g_autoptr (GError) error = NULL;
  gssize size;

  wait_for_turn (&self->reading, number);
  if (file->ended || g_atomic_int_get (&self->failed))
    {
      end_turn (&self->reading);
      return FALSE;
    }
  size = orr_text_reader_read (file->reader, worker->text, &error);
  file->ended = size <= 0;
  orr_job_set_progress (self->options->job,
                        file->progress_from + (file->progress_to - file->progress_from) *
                                                  orr_text_reader_get_progress (file->reader));
  end_turn (&self->reading);
  process_block (worker, number, size, error);
  return TRUE;
}

/* Workers take blocks in a fixed order, so that reading a log again gives the same bytes. */
static gpointer
work (gpointer data)
{
  Worker *worker = data;
  OrrLogLoader *self = worker->loader;
  guint number = worker > self->workers ? (guint) (worker - self->workers) : self->file.n_workers;

  while (read_block (worker, number))
    number += self->file.n_workers;
  return NULL;
}

static void
run_workers (OrrLogLoader *self)
{
  guint wanted = self->format->sequential || orr_text_reader_get_progress (self->file.reader) == 1
                     ? 1
                     : orr_log_loader_count_threads (self);
  guint count = 1;

  for (; count < wanted; count++)
    {
      worker_prepare (&self->workers[count], self);
      if (!(self->workers[count].thread = g_thread_try_new ("log reader", work, &self->workers[count], NULL)))
        break;
    }
  self->file.n_workers = count;
  end_turn (&self->reading);
  work (&self->workers[0]);
  for (guint i = 1; i < count; i++)
    g_thread_join (self->workers[i].thread);
}

guint
orr_log_loader_count_threads (const OrrLogLoader *self)
{
  return MIN (self->options->n_threads ? self->options->n_threads : g_get_num_processors (), MAX_THREADS);
}

gboolean
orr_log_loader_read (OrrLogLoader *self, const char *path, double from, double to, GError **error)
{
  g_autoptr (OrrTextReader) reader = orr_text_reader_open (path, error);
  Worker *first = &self->workers[0];
  gssize size;

  worker_prepare (first, self);
  if (!reader || (size = orr_text_reader_read (reader, first->text, error)) < 0)
    return FALSE;
  if (self->format->begin)
    self->state = self->format->begin ((OrrSpan){ first->text, first->text + size }, self->state);
  self->file = (File){ .lines = { path }, .reader = reader, .progress_from = from, .progress_to = to };
  self->reading.number = self->appending.number = 0;
  process_block (first, 0, size, NULL);
  if (self->options->heads_only)
    process_block (first, 1, 0, NULL);
  else
    run_workers (self);
  if (self->file.error)
    {
      g_propagate_error (error, self->file.error);
      return FALSE;
    }
  orr_log_lines_tell_jump (&self->file.lines, self->problems);
  if (orr_text_reader_is_damaged (reader))
    orr_problems_add (
        self->problems, ORR_SEVERITY_WARNING, path, self->file.lines.n_lines, "%s",
        _("the compressed or UTF-16 data is cut off or damaged here; what came before was read"));
  return TRUE;
}

OrrTrace *
orr_log_loader_finish (OrrLogLoader *self, GError **error)
{
  gboolean is_in_order = orr_trace_writer_finish (self->writer);

  free_workers (self);
  orr_catalog_clear (&self->catalog);
  return is_in_order ? orr_trace_ref (self->trace) : orr_trace_merge (self->trace, self->options->job, error);
}

guint64
orr_log_loader_count_messages (const OrrLogLoader *self)
{
  return self->n_messages;
}

guint64
orr_log_loader_count_skipped (const OrrLogLoader *self)
{
  return self->n_skipped;
}
