/* Measures loading and seeking on generated logs, against the project's targets. */

#include "bench.h"
#include "log-generator.h"
#include "log-probe.h"

#include <glib/gstdio.h>
#include <stdio.h>

#define MB 1e6

static const LogShape usual_shapes[] = {
  { "classic", LOG_CLASSIC, .side = 100 },
  { "lopez", LOG_LOPEZ, .side = 100, .digits = 2 },
  { "cadmium-csv", LOG_CSV, .side = 100, .digits = 2 },
  { "cadmium-csv-numbers", LOG_CSV, .side = 100 },
  { "coupled", LOG_COUPLED },
  { NULL },
};

static const LogShape hard_shapes[] = {
  { "million-cells", LOG_CSV, .side = 1000, .digits = 2, .is_large = TRUE },
  { "csv-commas", LOG_CSV, .side = 100, .digits = 2, .commas = TRUE },
  { "distinct-tuples", LOG_CSV, .side = 100, .digits = 6 },
  { "distinct-times", LOG_CLASSIC, .side = 100, .restless = TRUE },
  { "time-jumps-back", LOG_CLASSIC, .side = 100, .jumps_back = TRUE },
  { "sparse-cells", LOG_CLASSIC, .side = 100, .spread = 1000000 },
  { "cadmium-states", LOG_CADMIUM_STATES, .side = 100, .digits = 2 },
  { NULL },
};

typedef struct
{
  const char *label;
  double size;
  char *path;
  gboolean with_table;
  double wc[N_RUNS];
  double runs[N_PROBE_FIGURES][N_RUNS];
} Log;

static gboolean hard, keep, with_table;
static char *only, *probed;

/* @target is the most that @ours may be. */
static void
report (const LogShape *shape, const Log *log, const char *figure, double ours, double target,
        const char *unit, const char *note)
{
  g_autofree char *name = g_strdup_printf ("%s %s %s", shape->name, log->label, figure);

  bench_report (name, ours, target, unit, note);
}

static double
get_median (Log *log, ProbeFigure figure)
{
  return bench_percentile (log->runs[figure], N_RUNS, 0.5);
}

static void
report_log (const LogShape *shape, Log *log)
{
  double wc = bench_percentile (log->wc, N_RUNS, 0.5);
  double messages = get_median (log, PROBE_MESSAGES);
  double allowed = log_shape_get_allowance (shape);
  g_autofree char *speed =
      g_strdup_printf ("%.1f× wc -l, of %g×", get_median (log, PROBE_LOAD) / wc, allowed);
  g_autofree char *count = g_strdup_printf ("%.1f million messages", messages / 1e6);

  report (shape, log, "load", get_median (log, PROBE_LOAD), allowed * wc, "ms", speed);
  report (shape, log, "memory", get_median (log, PROBE_MEMORY) / MB,
          64 + MAX (log->size / 5, 12 * messages) / MB, "MB", count);
  report (shape, log, "seek p99", get_median (log, PROBE_SEEK_P99), FRAME_MS, "ms", "");
  if (!log->with_table)
    return;
  report (shape, log, "table p99", get_median (log, PROBE_TABLE), FRAME_MS, "ms", count);
  report (shape, log, "filtered table p99", get_median (log, PROBE_TABLE_FILTERED), FRAME_MS, "ms", count);
}

static gboolean
measure (Log *log, guint round, GError **error)
{
  double start = bench_now ();
  g_autofree char *lines = bench_run ((const char *[]){ "wc", "-l", log->path, NULL }, error);
  double figures[N_PROBE_FIGURES];

  log->wc[round] = bench_now () - start;
  if (!lines || !log_probe_apart (log->path, log->with_table, figures, error))
    return FALSE;
  for (guint i = 0; i < N_PROBE_FIGURES; i++)
    log->runs[i][round] = figures[i];
  return TRUE;
}

static gboolean
bench_shape (const LogShape *shape, const char *folder, GError **error)
{
  Log logs[] = { { "100 MB", 100 * MB }, { "1 GB", 1000 * MB, .with_table = TRUE } };
  guint n_logs = hard ? 1 : 2;
  gboolean ok = TRUE;

  if (shape->is_large)
    logs[0] = (Log){ "1 GB", 1000 * MB };
  for (guint i = 0; ok && i < n_logs; i++)
    {
      logs[i].path = g_strdup_printf ("%s/%s-%.0f.log", folder, shape->name, logs[i].size / MB);
      ok = log_generate (shape, (guint64) logs[i].size, logs[i].path, error);
    }
  for (guint round = 0; round < N_RUNS; round++)
    for (guint i = 0; ok && i < n_logs; i++)
      ok = measure (&logs[i], round, error);
  for (guint i = 0; ok && i < n_logs; i++)
    report_log (shape, &logs[i]);
  if (ok && n_logs == 2)
    report (shape, &logs[1], "seek against 100 MB",
            get_median (&logs[1], PROBE_SEEK_MEAN) / get_median (&logs[0], PROBE_SEEK_MEAN), 1.5, "x", "");
  for (guint i = 0; i < G_N_ELEMENTS (logs) && logs[i].path; i++)
    {
      if (!keep)
        g_unlink (logs[i].path);
      g_free (logs[i].path);
    }
  return ok;
}

static gboolean
bench (const char *folder, GError **error)
{
  log_isolate_cache (folder, "0");
  for (const LogShape *shape = hard ? hard_shapes : usual_shapes; shape->name; shape++)
    if ((!only || strstr (shape->name, only)) && !bench_shape (shape, folder, error))
      return FALSE;
  return TRUE;
}

int
main (int argc, char **argv)
{
  const GOptionEntry entries[] = {
    { "hard", 0, 0, G_OPTION_ARG_NONE, &hard, "Measure unusual logs instead" },
    { "only", 0, 0, G_OPTION_ARG_STRING, &only, "Measure the logs whose names contain WORD", "WORD" },
    { "keep", 0, 0, G_OPTION_ARG_NONE, &keep, "Leave the logs in FOLDER, for a profiler" },
    { "table", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &with_table },
    { NULL },
  };
  const char *folder =
      bench_parse (argc, argv, entries, "name a folder with 1.1 GB free for the logs", &probed);
  g_autoptr (GError) error = NULL;
  gboolean ok = folder ? bench (folder, &error) : log_probe_print (probed, with_table, &error);

  return bench_finish (ok, error ? error->message : NULL);
}
