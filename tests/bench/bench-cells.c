#include "base/orr-error.h"
#include "bench.h"
#include "project/orr-project-run.h"
#include "trace/orr-survey.h"

#include <stdio.h>
#include <stdlib.h>

/* The speed of Cell-DEVS; see docs/performance.md. Every run of ours is a new process that opens a .ma file
 * and records, and the contenders take turns. */

#define STATED_PEER_MS 17000 /* of CD++ 4.1.3 on life-100 */
#define GENERATIONS 100
#define GLIDER_GENERATIONS 100000
#define DELAY (100 * ORR_MILLISECOND)
#define LARGE 1000
#define ALIVE 0.35

typedef struct
{
  double whole_ms; /* from reading the file to the last recorded step */
  double steps_ms; /* of the steps after time 0 */
  double memory;   /* the most bytes that it took, apart from the recording */
  double n_alive;  /* at the end */
} Figures;

static char *peer, *probed;
static int generations = GENERATIONS;

static double
count_alive (const OrrTrace *trace)
{
  g_autoptr (GArray) ports = orr_survey_list_ports (trace);
  g_autoptr (OrrValues) values = orr_values_new (trace);
  const OrrCellPort *port = &g_array_index (ports, OrrCellPort, 0);
  double count = 0;

  orr_values_seek (values, trace, trace->n_rows);
  for (guint32 cell = 0; cell < orr_trace_get_model (trace, port->model)->space->n_cells; cell++)
    count += orr_cell_port_read (port, trace, values, cell).number;
  return count;
}

static gboolean
probe (GError **error)
{
  double idle = bench_read_peak_memory (), start = bench_now (), first, end, memory;
  g_autoptr (OrrProject) project = orr_project_new (probed, error);
  g_autoptr (OrrSim) sim = project ? orr_project_make_sim (project, ORR_RECORD_ALL, NULL, error) : NULL;
  g_autoptr (OrrTrace) trace = NULL;

  if (!sim)
    return FALSE;
  orr_sim_run (sim, 0, G_MAXUINT64);
  first = bench_now ();
  orr_sim_run (sim, generations * DELAY, G_MAXUINT64);
  trace = orr_sim_snapshot (sim);
  end = bench_now ();
  memory = bench_read_peak_memory () - idle - (double) trace->run->size;
  printf ("%f %f %f %f\n", end - start, end - first, memory, count_alive (trace));
  return TRUE;
}

static gboolean
run_ours (const char *model, int n_generations, Figures *out, GError **error)
{
  g_autofree char *count = g_strdup_printf ("%d", n_generations);
  g_autofree char *output =
      bench_run ((const char *[]){ "/proc/self/exe", "--probe", model, "--generations", count, NULL }, error);
  char *rest = output;

  if (!output)
    return FALSE;
  out->whole_ms = g_ascii_strtod (rest, &rest);
  out->steps_ms = g_ascii_strtod (rest, &rest);
  out->memory = g_ascii_strtod (rest, &rest);
  out->n_alive = g_ascii_strtod (rest, &rest);
  return TRUE;
}

/* Life on a torus. @values is the text of its .val file. */
static char *
write_life (const char *folder, const char *name, guint size, const GString *values, GError **error)
{
  g_autofree char *path = g_strdup_printf ("%s/%s.ma", folder, name);
  g_autofree char *values_path = g_strdup_printf ("%s/%s.val", folder, name);
  g_autofree char *text = g_strdup_printf (
      "[top]\ncomponents : board\n[board]\ntype : cell\ndim : (%u,%u)\ndelay : transport\ndefaultDelayTime : 100\n"
      "border : wrapped\nneighbors : board(-1,-1) board(-1,0) board(-1,1) board(0,-1) board(0,0) board(0,1)\n"
      "neighbors : board(1,-1) board(1,0) board(1,1)\ninitialValue : 0\ninitialCellsValue : %s.val\n"
      "localTransition : conway\n[conway]\n"
      "rule : 1 100 { (0,0) = 0 and trueCount = 3 }\n"
      "rule : 1 100 { (0,0) = 1 and trueCount > 2 and trueCount < 5 }\nrule : 0 100 { t }\n",
      size, size, name);

  return g_file_set_contents (values_path, values->str, (gssize) values->len, error) &&
                 g_file_set_contents (path, text, -1, error)
             ? g_steal_pointer (&path)
             : NULL;
}

/* The same cells each time. It fills in @rows too, unless that is NULL; they have a margin of one cell. */
static GString *
scatter (guint size, double *rows)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (size);
  GString *values = g_string_new (NULL);

  for (gsize i = 0; i < size; i++)
    for (gsize j = 0; j < size; j++)
      if (g_rand_double (random) < ALIVE)
        {
          g_string_append_printf (values, "(%zu,%zu) = 1\n", i, j);
          if (rows)
            rows[(i + 1) * (size + 2) + j + 1] = 1;
        }
  return values;
}

static gboolean
time_peer (const char *model, double *ms, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (model);
  g_autofree char *name = g_path_get_basename (model);
  g_autofree char *option = g_strconcat ("-m", name, NULL);
  double start = bench_now ();
  /* CD++ finds a model's files only in the present folder, and chatters about its progress. */
  const char *command[] = {
    "sh", "-c", "cd \"$0\" && exec \"$@\" 2>&1", folder, peer, option, "-t00:00:10:000", NULL
  };
  g_autofree char *output = peer ? bench_run (command, error) : NULL;

  *ms = peer ? bench_now () - start : STATED_PEER_MS;
  return !peer || output;
}

static char *
find_life_100 (const char *folder, GError **error)
{
  g_autofree char *beside = g_build_filename (g_getenv ("ORRERY_SOURCE"), "..", "shared", NULL);
  g_autofree char *path = g_build_filename (g_getenv ("ORRERY_SHARED") ? g_getenv ("ORRERY_SHARED") : beside,
                                            "corpus", "life-100", "life100.ma", NULL);
  g_autoptr (GString) values = scatter (100, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS) ? g_steal_pointer (&path)
                                                : write_life (folder, "small", 100, values, error);
}

static gboolean
bench_small (const char *folder, GError **error)
{
  g_autofree char *model = find_life_100 (folder, error);
  g_autofree char *note = NULL;
  double ours[N_RUNS], theirs[N_RUNS], our_ms, their_ms;
  Figures figures;

  for (guint i = 0; i < N_RUNS; i++)
    {
      if (!model || !run_ours (model, GENERATIONS, &figures, error) || !time_peer (model, &theirs[i], error))
        return FALSE;
      ours[i] = figures.whole_ms;
    }
  our_ms = bench_percentile (ours, N_RUNS, 0.5);
  their_ms = bench_percentile (theirs, N_RUNS, 0.5);
  note = g_strdup_printf ("%.0f times CD++'s %s %.1f s", their_ms / our_ms, peer ? "measured" : "stated",
                          their_ms / 1000);
  bench_report ("Life, 100 x 100, read and recorded", our_ms, their_ms / 1000, "ms", note);
  return TRUE;
}

static G_GNUC_NO_INLINE void
step_row (const double *restrict above, const double *restrict row, const double *restrict below,
          double *restrict out)
{
  for (gsize j = 1; j <= LARGE; j++)
    {
      double self = row[j];
      double sum = above[j - 1] + above[j] + above[j + 1] + row[j - 1] + row[j + 1] + below[j - 1] +
                   below[j] + below[j + 1];

      out[j] = sum == 2 ? self : sum == 3 ? 1.0 : 0.0;
    }
}

/* The loop that we are held to. It returns its time. */
static double
run_loop (const double *start, double *n_alive)
{
  const gsize width = LARGE + 2;
  g_autofree double *first = g_memdup2 (start, width * width * sizeof (double));
  g_autofree double *second = g_memdup2 (start, width * width * sizeof (double));
  double *now = first, *next = second, begun = bench_now (), ms;

  for (guint generation = 0; generation < GENERATIONS; generation++)
    {
      memcpy (now, now + LARGE * width, width * sizeof (double));
      memcpy (now + (LARGE + 1) * width, now + width, width * sizeof (double));
      for (double *row = now; row < now + width * width; row += width)
        {
          row[0] = row[LARGE];
          row[LARGE + 1] = row[1];
        }
      for (gsize i = 1; i <= LARGE; i++)
        step_row (now + (i - 1) * width, now + i * width, now + (i + 1) * width, next + i * width);
      next = now;
      now = now == first ? second : first;
    }
  ms = bench_now () - begun;
  *n_alive = 0;
  for (gsize i = 1; i <= LARGE; i++)
    for (gsize j = 1; j <= LARGE; j++)
      *n_alive += now[i * width + j];
  return ms;
}

static gboolean
bench_large (const char *folder, GError **error)
{
  g_autofree double *rows = g_new0 (double, (gsize) (LARGE + 2) * (LARGE + 2));
  g_autoptr (GString) values = scatter (LARGE, rows);
  g_autofree char *model = write_life (folder, "large", LARGE, values, error);
  g_autofree char *note = NULL;
  double ours[N_RUNS], loops[N_RUNS], memories[N_RUNS], our_ms, loop_ms, n_alive;
  Figures figures;

  for (guint i = 0; i < N_RUNS; i++)
    {
      if (!model || !run_ours (model, GENERATIONS, &figures, error))
        return FALSE;
      ours[i] = figures.steps_ms / GENERATIONS;
      memories[i] = figures.memory / (LARGE * LARGE);
      loops[i] = run_loop (rows, &n_alive) / GENERATIONS;
      if (n_alive != figures.n_alive)
        return orr_fail (error, ORR_ERROR_INVALID, model, 0, "%.0f cells live, and in the loop %.0f",
                         figures.n_alive, n_alive);
    }
  our_ms = bench_percentile (ours, N_RUNS, 0.5);
  loop_ms = bench_percentile (loops, N_RUNS, 0.5);
  note = g_strdup_printf ("%.2f times a C loop's %.2f ms", our_ms / loop_ms, loop_ms);
  bench_report ("Life, 1000 x 1000, a recorded generation", our_ms, 4 * loop_ms, "ms", note);
  bench_report ("Life, 1000 x 1000, memory for a cell", bench_percentile (memories, N_RUNS, 0.5), 64, "B",
                "beyond the recording");
  return TRUE;
}

static gboolean
bench_sparse (const char *folder, GError **error)
{
  g_autoptr (GString) glider = g_string_new ("(0,1) = 1\n(1,2) = 1\n(2,0) = 1\n(2,1) = 1\n(2,2) = 1\n");
  g_autofree char *narrow = write_life (folder, "glider", 300, glider, error);
  g_autofree char *wide = narrow ? write_life (folder, "glider-wide", 3000, glider, error) : NULL;
  double times[2][N_RUNS];
  Figures figures;

  for (guint i = 0; i < 2 * N_RUNS; i++)
    {
      if (!wide || !run_ours (i % 2 ? wide : narrow, GLIDER_GENERATIONS, &figures, error))
        return FALSE;
      times[i % 2][i / 2] = figures.steps_ms * 1000 / GLIDER_GENERATIONS;
    }
  bench_report ("A glider in 3000 x 3000, a generation", bench_percentile (times[1], N_RUNS, 0.5),
                bench_percentile (times[0], N_RUNS, 0.5), "us", "against a hundredth of the area");
  return TRUE;
}

int
main (int argc, char **argv)
{
  const GOptionEntry entries[] = {
    { "peer", 0, 0, G_OPTION_ARG_FILENAME, &peer, "Compare with this CD++ program, or $ORRERY_CDPP_PEER",
      "PATH" },
    { "generations", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_INT, &generations },
    { NULL },
  };
  const char *folder = bench_parse (argc, argv, entries, "give a folder for the models", &probed);
  g_autoptr (GError) error = NULL;
  gboolean ok;

  if (!peer)
    peer = g_strdup (g_getenv ("ORRERY_CDPP_PEER"));
  ok = probed ? probe (&error)
              : bench_small (folder, &error) && bench_large (folder, &error) && bench_sparse (folder, &error);
  return bench_finish (ok, error ? error->message : NULL);
}
