/* Measures how the time and the memory of an export grow with its duration, and what a steady motion costs.
 */

#include "base/orr-number.h"
#include "base/orr-spill-limits.h"
#include "bench.h"
#include "log-generator.h"
#include "project/orr-export.h"
#include "project/orr-project-run.h"

#include <glib/gstdio.h>
#include <stdio.h>

#define MB 1e6
#define GROWTH 10
#define TIME_TARGET 12
#define MEMORY_TARGET 2

#define N_GLIDERS 100
#define GLIDE_SECONDS 600
#define FRAME_RATE 30
#define KEY_BYTES 16 /* a time and a position, as floats */

/* Parts have reached every station of the factory by then, so that each second is like the next. */
#define WARM_UP (40 * ORR_SECOND)

typedef struct
{
  const char *name;
  const char *extension;
  double seconds;   /* of playing */
  guint side;       /* of a log's cell space, or 0 for the factory */
  double megabytes; /* and its size */
} Trial;

typedef enum
{
  FIGURE_TIME,
  FIGURE_MEMORY,
  FIGURE_SIZE,
  N_FIGURES
} Figure;

static const Trial trials[] = {
  { "factory x3d", ".x3d", 15 },
  { "factory glb", ".glb", 15 },
  { "factory csv", ".csv", 300 },
  { "factory webm", ".webm", 0.5 },
  { "cells x3d", ".x3d", 3, .side = 30, .megabytes = 1 },
  { "cells glb", ".glb", 3, .side = 30, .megabytes = 1 },
  { "large space x3d", ".x3d", 3, .side = 70, .megabytes = 2 },
};

static char *only, *probed, *target;
static double seconds;

/* The export of a log plays all of it in the given seconds. The run of a document is not timed, but its
 * memory counts. */
static gboolean
print_probe (GError **error)
{
  g_autoptr (OrrProject) project = orr_project_open (probed, error);
  OrrExportOptions options = { .limited = TRUE, .width = 320, .height = 180 };
  GStatBuf file = { 0 };
  double start;

  if (!project)
    return FALSE;
  options.from = orr_project_can_run (project) ? WARM_UP : 0;
  options.until = orr_project_can_run (project) ? WARM_UP + (OrrTime) (seconds * ORR_SECOND)
                                                : orr_project_get_trace (project)->end;
  if (orr_project_can_run (project))
    orr_spill_economize ();
  if (!orr_project_can_run (project))
    options.speed = (double) options.until / ORR_SECOND / seconds;
  else if (!orr_project_simulate (project, options.until, NULL, NULL, error))
    return FALSE;
  start = bench_now ();
  if (!orr_export (project, target, &options, NULL, NULL, error))
    return FALSE;
  g_stat (target, &file);
  printf ("%.3f %.0f %.0f\n", bench_now () - start, bench_read_peak_memory (), (double) file.st_size);
  g_unlink (target);
  return TRUE;
}

static gboolean
probe_apart (const char *source, double duration, const char *path, double figures[N_FIGURES], GError **error)
{
  OrrDigits digits = orr_number_format (duration);
  g_autofree char *text = bench_run (
      (const char *[]){ "/proc/self/exe", "--probe", source, "--to", path, "--seconds", digits.text, NULL },
      error);
  char *next = text;

  for (guint i = 0; text && i < N_FIGURES; i++)
    figures[i] = g_ascii_strtod (next, &next);
  return text != NULL;
}

static void
report_growth (const Trial *trial, const char *figure, double runs[2][N_RUNS], double most, double divisor,
               const char *unit)
{
  double brief = bench_percentile (runs[0], N_RUNS, 0.5), lengthy = bench_percentile (runs[1], N_RUNS, 0.5);
  g_autofree char *name = g_strdup_printf ("%s %s at %dx", trial->name, figure, GROWTH);
  g_autofree char *note = g_strdup_printf ("%.0f to %.0f %s", brief / divisor, lengthy / divisor, unit);

  bench_report (name, lengthy / brief, most, "x", note);
}

static gboolean
measure_growth (const Trial *trial, const char *const sources[2], const char *path, GError **error)
{
  double runs[N_FIGURES][2][N_RUNS], figures[N_FIGURES];

  for (guint round = 0; round < N_RUNS; round++)
    for (guint length = 0; length < 2; length++)
      {
        if (!probe_apart (sources[length], trial->seconds * (length ? GROWTH : 1), path, figures, error))
          return FALSE;
        for (guint i = 0; i < N_FIGURES; i++)
          runs[i][length][round] = figures[i];
      }
  report_growth (trial, "time", runs[FIGURE_TIME], TIME_TARGET, 1, "ms");
  report_growth (trial, "memory", runs[FIGURE_MEMORY], MEMORY_TARGET, MB, "MB");
  return TRUE;
}

static gboolean
bench_growth (const Trial *trial, const char *folder, GError **error)
{
  g_autofree char *path = g_strconcat (folder, "/export", trial->extension, NULL);
  g_autofree char *brief = g_build_filename (folder, "brief.log", NULL);
  g_autofree char *lengthy = g_build_filename (folder, "lengthy.log", NULL);
  LogShape shape = { trial->name, LOG_CLASSIC, .side = trial->side };
  gboolean ok;

  if (trial->side == 0)
    return measure_growth (trial, (const char *[]){ FACTORY, FACTORY }, path, error);
  ok = log_generate (&shape, (guint64) (trial->megabytes * MB), brief, error) &&
       log_generate (&shape, (guint64) (GROWTH * trial->megabytes * MB), lengthy, error) &&
       measure_growth (trial, (const char *[]){ brief, lengthy }, path, error);
  g_unlink (brief);
  g_unlink (lengthy);
  return ok;
}

/* What the animation adds to a still, against a key for each model in each frame. */
static gboolean
bench_glide (const char *name, const char *extension, const char *folder, GError **error)
{
  g_autofree char *source = g_build_filename (folder, "glide.orrery", NULL);
  g_autofree char *path = g_strconcat (folder, "/export", extension, NULL);
  g_autofree char *document = g_strdup_printf (
      "<orrery version='1'><model name='glider' count='%d' spacing='0 2 0'>"
      "<state name='waiting' id='waiting'/><state name='going' id='going'/>"
      "<transition from='waiting' to='going' after='1' action='glide(self, (900, 2 * index, 0), 900)'/>"
      "</model></orrery>",
      N_GLIDERS);
  double sampled = (double) N_GLIDERS * GLIDE_SECONDS * FRAME_RATE * KEY_BYTES;
  double still[N_FIGURES], moving[N_FIGURES];
  g_autofree char *note = NULL;
  gboolean ok = g_file_set_contents (source, document, -1, error) &&
                probe_apart (source, 0, path, still, error) &&
                probe_apart (source, GLIDE_SECONDS, path, moving, error);

  g_unlink (source);
  if (!ok)
    return FALSE;
  note = g_strdup_printf ("of the %.0f MB that %d keys a second would take", sampled / MB, FRAME_RATE);
  bench_report (name, 100 * (moving[FIGURE_SIZE] - still[FIGURE_SIZE]) / sampled, 1, "%", note);
  return TRUE;
}

static gboolean
is_chosen (const char *name)
{
  return !only || strstr (name, only);
}

static gboolean
bench (const char *folder, GError **error)
{
  for (guint i = 0; i < G_N_ELEMENTS (trials); i++)
    if (is_chosen (trials[i].name) && !bench_growth (&trials[i], folder, error))
      return FALSE;
  return (!is_chosen ("glide x3d") || bench_glide ("glide x3d size", ".x3d", folder, error)) &&
         (!is_chosen ("glide glb") || bench_glide ("glide glb size", ".glb", folder, error));
}

int
main (int argc, char **argv)
{
  const GOptionEntry entries[] = {
    { "only", 0, 0, G_OPTION_ARG_STRING, &only, "Measure the exports whose names contain WORD", "WORD" },
    { "to", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &target },
    { "seconds", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_DOUBLE, &seconds },
    { NULL },
  };
  const char *folder = bench_parse (argc, argv, entries, "name a folder for the exported files", &probed);
  g_autoptr (GError) error = NULL;
  gboolean ok = folder ? bench (folder, &error) : print_probe (&error);

  return bench_finish (ok, error ? error->message : NULL);
}
