/* How a sweep scales with the cores. */

#include "base/orr-crew.h"
#include "bench.h"
#include "model/orr-xml.h"
#include "study/orr-experiment.h"

#include <time.h>

/* Of the perfect speed-up, so 1.8 times on two cores. */
#define TARGET_EFFICIENCY 0.9
#define RUNS_PER_THREAD 12

typedef struct
{
  double wall, processor;
} Cost;

static gboolean
measure (const OrrDocument *document, const OrrDesign *design, guint n_threads, Cost *cost, GError **error)
{
  double began = bench_now ();
  clock_t used = clock ();
  g_autoptr (OrrExperiment) experiment = orr_experiment_new (document, design, NULL, error);

  if (!experiment ||
      !orr_experiment_run (experiment, &(OrrExperimentOrder){ .n_threads = n_threads }, NULL, error))
    return FALSE;
  *cost = (Cost){ bench_now () - began, 1000.0 * (double) (clock () - used) / CLOCKS_PER_SEC };
  return TRUE;
}

/* One thread and all of them take turns, so that a slow spell of the computer hits both. */
static gboolean
compare (const OrrDocument *document, const OrrDesign *design, const char *name, GError **error)
{
  guint n_threads = orr_crew_get_usual_size ();
  double alone[N_RUNS], together[N_RUNS], waste[N_RUNS], one, all;
  g_autofree char *note = NULL;

  for (guint i = 0; i < N_RUNS; i++)
    {
      Cost single, shared;

      if (!measure (document, design, 1, &single, error) ||
          !measure (document, design, n_threads, &shared, error))
        return FALSE;
      alone[i] = single.wall;
      together[i] = shared.wall;
      waste[i] = shared.processor / single.processor;
    }
  one = bench_percentile (alone, N_RUNS, 0.5);
  all = bench_percentile (together, N_RUNS, 0.5);
  note = g_strdup_printf (
      "%u runs; %u threads are %.2f times as fast as one, and use %.2f times its processor time",
      orr_design_count_runs (design), n_threads, one / all, bench_percentile (waste, N_RUNS, 0.5));
  bench_report (name, all, n_threads > 1 ? one / (TARGET_EFFICIENCY * n_threads) : one, "ms", note);
  return TRUE;
}

static gboolean
run (GError **error)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrDocument) document = orr_xml_load (QUEUE, problems, error);
  g_autoptr (OrrDesign) design = orr_design_new ();

  if (!document || !orr_design_vary (design, "arrival_rate", "0.1..0.4:0.1", error))
    return FALSE;
  design->warm_up = 10 * ORR_SECOND;
  design->n_replications = RUNS_PER_THREAD * orr_crew_get_usual_size () / 4;
  design->until = 50000 * ORR_SECOND;
  if (!compare (document, design, "sweep of long runs", error))
    return FALSE;
  design->n_replications *= 20;
  design->until = 200 * ORR_SECOND;
  return compare (document, design, "sweep of short runs", error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  gboolean ok;

  bench_start (argc > 1 && g_str_equal (argv[1], "--json"));
  ok = run (&error);
  return bench_finish (ok, error ? error->message : NULL);
}
