/* Measures a log that is far larger than memory may be, and logs that are awkward in other ways. */

#include "base/orr-cache.h"
#include "bench.h"
#include "log-generator.h"
#include "log-probe.h"

#include <glib/gstdio.h>
#include <stdio.h>

#define MB 1e6
#define SMALL_SIZE (50 * MB)
#define MEMORY_TARGET 2000 /* MB */
#define AT_ONCE_MS 500
#define AWKWARD_LOAD_MS 5000

static const LogShape large_shapes[] = {
  { "classic", LOG_CLASSIC, .side = 100 },
  { "coupled", LOG_COUPLED },
  { "distinct-tuples", LOG_CSV, .side = 100, .digits = 6 },
  { "distinct-times", LOG_CLASSIC, .side = 100, .restless = TRUE },
  { "time-jumps-back", LOG_CLASSIC, .side = 100, .jumps_back = TRUE },
  { "lopez", LOG_LOPEZ, .side = 100, .digits = 2 },
  { "cadmium-states", LOG_CADMIUM_STATES, .side = 100, .digits = 2 },
};

static const char *const awkward_names[] = {
  [LOG_ONE_INSTANT] = "events at one instant",
  [LOG_DISTINCT_VALUES] = "distinct values",
  [LOG_DISTINCT_CELL_VALUES] = "distinct values of cells",
  [LOG_DISTINCT_PORTS] = "distinct ports",
};

typedef double Runs[N_PROBE_FIGURES][N_RUNS];

static char *probed, *chosen_shape;
static double gigabytes = 10;

static void
report (const char *log, const char *figure, double ours, double target, const char *unit, const char *note)
{
  g_autofree char *name = g_strdup_printf ("%s %s", log, figure);

  bench_report (name, ours, target, unit, note);
}

static double
get_median (Runs runs, ProbeFigure figure)
{
  return bench_percentile (runs[figure], N_RUNS, 0.5);
}

static gboolean
measure (const char *path, Runs runs, guint round, GError **error)
{
  double figures[N_PROBE_FIGURES];

  if (!log_probe_apart (path, FALSE, figures, error))
    return FALSE;
  for (guint i = 0; i < N_PROBE_FIGURES; i++)
    runs[i][round] = figures[i];
  return TRUE;
}

/* The first open is measured once, as it takes so long. */
static gboolean
measure_large (const LogShape *shape, const char *path, const char *small_path, GError **error)
{
  g_autofree char *name = g_strdup_printf ("%s %g GB", shape->name, gigabytes);
  double start = bench_now ();
  g_autofree char *lines = bench_run ((const char *[]){ "wc", "-l", path, NULL }, error);
  double wc = bench_now () - start;
  double first[N_PROBE_FIGURES];
  g_autoptr (GArray) entries = NULL;
  g_autofree char *note = NULL;
  Runs large, small;

  if (!lines || !log_probe_apart (path, FALSE, first, error))
    return FALSE;
  entries = orr_cache_list ();
  note = g_strdup_printf ("one run: %.1f× wc -l, and an index of %.0f MB", first[PROBE_LOAD] / wc,
                          (double) orr_cache_measure (entries) / MB);
  for (guint round = 0; round < N_RUNS; round++)
    if (!measure (path, large, round, error) || !measure (small_path, small, round, error))
      return FALSE;
  report (name, "first open", first[PROBE_LOAD], log_shape_get_allowance (shape) * wc, "ms", note);
  report (name, "second open", get_median (large, PROBE_LOAD), AT_ONCE_MS, "ms", "");
  report (name, "memory, first", first[PROBE_MEMORY] / MB, MEMORY_TARGET, "MB", "");
  report (name, "memory, second", get_median (large, PROBE_MEMORY) / MB, MEMORY_TARGET, "MB", "");
  report (name, "seek p99", get_median (large, PROBE_SEEK_P99), FRAME_MS, "ms", "");
  report (name, "seek p99 against 50 MB",
          get_median (large, PROBE_SEEK_P99) / get_median (small, PROBE_SEEK_P99), 1.5, "x", "");
  report (name, "mean seek against 50 MB",
          get_median (large, PROBE_SEEK_MEAN) / get_median (small, PROBE_SEEK_MEAN), 1.5, "x", "");
  return TRUE;
}

static gboolean
bench_large (const LogShape *shape, const char *folder, GError **error)
{
  g_autofree char *path = g_build_filename (folder, "large.log", NULL);
  g_autofree char *small_path = g_build_filename (folder, "small.log", NULL);
  gboolean ok = log_generate (shape, (guint64) (gigabytes * 1000 * MB), path, error) &&
                log_generate (shape, (guint64) SMALL_SIZE, small_path, error) &&
                measure_large (shape, path, small_path, error);

  g_unlink (path);
  g_unlink (small_path);
  orr_cache_trim (0, NULL);
  return ok;
}

static gboolean
bench_awkward (LogQuirk quirk, const char *folder, GError **error)
{
  g_autofree char *path = g_build_filename (folder, "awkward.log", NULL);
  g_autofree char *name = g_strconcat ("1M ", awkward_names[quirk], NULL);
  gboolean ok = log_generate_awkward (quirk, 1000000, path, error);
  Runs runs;

  for (guint round = 0; ok && round < N_RUNS; round++)
    ok = measure (path, runs, round, error) && orr_cache_trim (0, error);
  g_unlink (path);
  if (!ok)
    return FALSE;
  report (name, "open", get_median (runs, PROBE_LOAD), AWKWARD_LOAD_MS, "ms", "");
  report (name, "memory", get_median (runs, PROBE_MEMORY) / MB, MEMORY_TARGET, "MB", "");
  report (name, "seek p99", get_median (runs, PROBE_SEEK_P99), FRAME_MS, "ms", "");
  report (name, "step p99", get_median (runs, PROBE_STEP_P99), FRAME_MS, "ms", "");
  return TRUE;
}

static gboolean
bench (const char *folder, GError **error)
{
  log_isolate_cache (folder, "1T");
  for (guint i = 0; i < G_N_ELEMENTS (large_shapes); i++)
    if ((chosen_shape ? strstr (large_shapes[i].name, chosen_shape) != NULL : i == 0) &&
        !bench_large (&large_shapes[i], folder, error))
      return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (awkward_names); i++)
    if ((!chosen_shape || strstr (awkward_names[i], chosen_shape)) && !bench_awkward (i, folder, error))
      return FALSE;
  return TRUE;
}

int
main (int argc, char **argv)
{
  const GOptionEntry entries[] = {
    { "size", 0, 0, G_OPTION_ARG_DOUBLE, &gigabytes, "Of the large log; by default 10", "GB" },
    { "only", 0, 0, G_OPTION_ARG_STRING, &chosen_shape, "Measure the logs whose names contain WORD", "WORD" },
    { NULL },
  };
  const char *folder =
      bench_parse (argc, argv, entries, "name a folder with 12 GB free for the logs", &probed);
  g_autoptr (GError) error = NULL;
  gboolean ok = folder ? bench (folder, &error) : log_probe_print (probed, FALSE, &error);

  return bench_finish (ok, error ? error->message : NULL);
}
