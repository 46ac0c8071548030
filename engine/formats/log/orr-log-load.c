#include "formats/log/orr-log-index.h"
#include "formats/log/orr-log-lines.h"
#include "trace/orr-digest.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* Of a log's size, the disk that its index usually takes, and the most that it can. */
#define USUAL_SHARE 0.1
#define MAX_FACTOR 16
#define MIN_CAPACITY (G_GUINT64_CONSTANT (1) << 30)

/* What it takes to make the very same index again. */
typedef struct
{
  OrrLogFiles *files;
  guint64 key;
  guint n_threads;
} Recipe;

static double
measure_file (const char *path)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 ? (double) status.st_size + 1 : 1;
}

static gboolean
read_files (const OrrLogFiles *files, const OrrLoadOptions *options, OrrLogContents *contents, GError **error)
{
  GPtrArray *problems = contents->problems = orr_problems_new ();
  g_autoptr (OrrLogLoader) loader = orr_log_loader_new (files->format, options, problems);
  double total = 0;
  double done = 0;

  orr_log_tell_missing (files->missing, problems);
  for (guint i = 0; i < files->paths->len; i++)
    total += measure_file (files->paths->pdata[i]);
  for (guint i = 0; i < files->paths->len; i++)
    {
      double from = done / total;

      done += measure_file (files->paths->pdata[i]);
      if (!orr_log_loader_read (loader, files->paths->pdata[i], from, done / total, error))
        return FALSE;
    }
  contents->counts =
      (OrrLogCounts){ orr_log_loader_count_messages (loader), orr_log_loader_count_skipped (loader) };
  orr_log_tell_unlisted (files->paths->pdata[0], contents->counts.skipped, problems);
  contents->n_threads = orr_log_loader_count_threads (loader);
  contents->trace = orr_log_loader_finish (loader, error);
  return contents->trace != NULL;
}

static gboolean
is_unchanged (const OrrLogFiles *files, const OrrLogIdentity *identity)
{
  g_auto (OrrLogIdentity) now = orr_log_identify (files);

  return identity->is_settled && now.key == identity->key;
}

static gboolean
read_and_index (const OrrLogFiles *files, const OrrLogIdentity *identity, OrrLoadOptions options,
                OrrLogContents *contents, GError **error)
{
  g_autoptr (OrrSpill) spill = options.spill = orr_spill_new_lasting (
      (guint64) ((double) identity->size * USUAL_SHARE), identity->size * MAX_FACTOR + MIN_CAPACITY);

  if (!read_files (files, &options, contents, error) ||
      !(contents->trace->digest = orr_digest_new (contents->trace, options.job, error)))
    return FALSE;
  if (is_unchanged (files, identity))
    orr_log_index_write (identity, contents);
  return TRUE;
}

static OrrSpill *
follow_recipe (gpointer data)
{
  const Recipe *recipe = data;
  g_auto (OrrLogIdentity) identity = orr_log_identify (recipe->files);
  g_auto (OrrLogContents) contents = { 0 };

  return identity.key == recipe->key &&
                 read_and_index (recipe->files, &identity, (OrrLoadOptions){ .n_threads = recipe->n_threads },
                                 &contents, NULL)
             ? orr_spill_ref (orr_heap_get_spill (contents.trace->heap))
             : NULL;
}

static void
recipe_free (gpointer data)
{
  orr_log_files_free (((Recipe *) data)->files);
  g_free (data);
}

static gboolean
load_large (const OrrLogFiles *files, const OrrLoadOptions *options, OrrLogContents *contents, GError **error)
{
  g_auto (OrrLogIdentity) identity = orr_log_identify (files);
  Recipe *recipe;

  if (!orr_job_check (options->job, error) || (!orr_log_index_read (&identity, contents) &&
                                               !read_and_index (files, &identity, *options, contents, error)))
    return FALSE;
  recipe = g_new (Recipe, 1);
  *recipe = (Recipe){ orr_log_files_copy (files), identity.key, contents->n_threads };
  orr_spill_set_remake (orr_heap_get_spill (contents->trace->heap), follow_recipe, recipe, recipe_free);
  return TRUE;
}

OrrTrace *
orr_log_load (const OrrLogFiles *files, const OrrLoadOptions *options, OrrLogCounts *counts,
              GPtrArray *problems, GError **error)
{
  gboolean is_large = !options->heads_only && orr_log_files_measure (files) >= orr_spill_get_threshold ();
  g_auto (OrrLogContents) contents = { 0 };
  const GError *failure;

  if (!(is_large ? load_large : read_files) (files, options, &contents, error))
    return NULL;
  *counts = contents.counts;
  orr_problems_append (problems, contents.problems);
  if ((failure = orr_spill_get_failure (orr_heap_get_spill (contents.trace->heap))))
    orr_problems_add (problems, ORR_SEVERITY_WARNING, files->paths->pdata[0], 0,
                      _("is kept in memory, because the cache cannot take it: %s"), failure->message);
  return g_steal_pointer (&contents.trace);
}

OrrTrace *
orr_log_peek (const OrrLogFiles *files)
{
  const OrrLoadOptions options = { .n_threads = 1, .heads_only = TRUE };
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  OrrLogCounts counts;

  return orr_log_load (files, &options, &counts, problems, NULL);
}
