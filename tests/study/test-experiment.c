#include "base/orr-error.h"
#include "model/orr-assign.h"
#include "model/orr-xml.h"
#include "study/orr-digest.h"
#include "study/orr-experiment.h"
#include "study/orr-means.h"
#include "study/orr-sweep-folder.h"

#include <glib/gstdio.h>
#include <math.h>

/* It ticks as a Poisson process does, so ticks have the mean length / mean. */
#define CLOCK                                                                                                \
  "<orrery version='1'><parameter name='mean' value='2' unit='s'/><parameter name='idle' value='0'/>"        \
  "<result name='ticks' expression='clock.ticks'/><camera name='view'/>"                                     \
  "<model name='clock' id='clock'><variable name='ticks' type='integer'/>"                                   \
  "<transition after='exponential(mean)' action='ticks += 1'/></model></orrery>"

static OrrDocument *
parse (const char *text)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (GError) error = NULL;
  OrrDocument *document = orr_xml_parse (orr_span (text), "test", "/", problems, &error);

  g_assert_no_error (error);
  return document;
}

static OrrDesign *
make_design (const char *name, const char *values, guint n_replications)
{
  OrrDesign *design = orr_design_new ();

  g_assert_true (!name || orr_design_vary (design, name, values, NULL));
  design->n_replications = n_replications;
  design->until = 100 * ORR_SECOND;
  return design;
}

static OrrExperiment *
make_experiment (const OrrDesign *design)
{
  g_autoptr (OrrDocument) document = parse (CLOCK);
  g_autoptr (GError) error = NULL;
  OrrExperiment *experiment = orr_experiment_new (document, design, NULL, &error);

  g_assert_no_error (error);
  return experiment;
}

static char *
dup_table (const OrrOutcomes *outcomes)
{
  g_autoptr (OrrMeans) means = orr_means_new (outcomes);
  g_autoptr (GString) runs = orr_means_write_runs (means);

  return g_string_free (g_string_append (orr_means_write (means), runs->str), FALSE);
}

static char *
run_whole (const OrrDesign *design, guint n_threads)
{
  g_autoptr (OrrExperiment) experiment = make_experiment (design);

  g_assert_true (
      orr_experiment_run (experiment, &(OrrExperimentOrder){ .n_threads = n_threads }, NULL, NULL));
  return dup_table (orr_experiment_get_outcomes (experiment));
}

/* Simpson's rule over Student's density. */
static double
integrate_student (double freedom, double limit)
{
  const guint n_steps = 4000;
  double sum = 0;

  for (guint i = 0; i <= n_steps; i++)
    sum += (i == 0 || i == n_steps ? 1 : 2 + 2 * (i % 2)) *
           pow (1 + pow (limit * i / n_steps, 2) / freedom, -(freedom + 1) / 2);
  return 2 * sum * limit / n_steps / 3 * exp (lgamma ((freedom + 1) / 2) - lgamma (freedom / 2)) /
         sqrt (freedom * G_PI);
}

static void
test_student (void)
{
  OrrEstimate estimate = { 0 };

  for (guint freedom = 1; freedom < 20000; freedom += 1 + freedom / 8)
    g_assert_cmpfloat_with_epsilon (integrate_student (freedom, orr_student_95 (freedom)), 0.95, 1e-8);
  orr_estimate_add (&estimate, 1e9 + 1);
  g_assert_true (isnan (orr_estimate_get_margin (&estimate)));
  orr_estimate_add (&estimate, 1e9 + 3);
  g_assert_cmpfloat_with_epsilon (orr_estimate_get_margin (&estimate), tan (0.475 * G_PI), 1e-9);
}

static void
test_values (void)
{
  static const char *const cases[][2] = {
    { "1, 2 ,5", "1|2|5" },
    { "1..3,7", "1|2|3|7" },
    { "-0.3..0.1:0.1", "-0.3|-0.2|-0.1|0|0.1" },
    { "5..1:-2", "5|3|1" },
    { "(1,2,3),\"a,b\",max(1, 2),25 cm", "(1,2,3)|\"a,b\"|max(1, 2)|25 cm" },
    { "" },
    { "1,,2" },
    { "3..1" },
    { "1..3:0" },
    { "1..x" },
    { "1..1e300" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (OrrDesign) design = orr_design_new ();
      g_autofree char *values = orr_design_vary (design, "x", cases[i][0], NULL)
                                    ? g_strjoinv ("|", orr_design_get_factor (design, 0)->values)
                                    : NULL;

      g_assert_cmpstr (values, ==, cases[i][1]);
    }
}

/* Each point has seeds of its own, so these are 400 independent intervals. */
static void
test_coverage (void)
{
  g_autoptr (OrrDesign) design = make_design ("idle", "1..400", 5);
  g_autoptr (OrrExperiment) experiment = NULL;
  g_autoptr (OrrMeans) means = NULL;
  guint n_covering = 0;

  design->is_independent = TRUE;
  experiment = make_experiment (design);
  g_assert_true (orr_experiment_run (experiment, &(OrrExperimentOrder){ 0 }, NULL, NULL));
  means = orr_means_new (orr_experiment_get_outcomes (experiment));
  for (guint point = 0; point < means->n_points; point++)
    n_covering += fabs (orr_means_get (means, point, 0)->mean - 50) <=
                  orr_estimate_get_margin (orr_means_get (means, point, 0));
  g_assert_cmpuint (n_covering, >=, 368);
  g_assert_cmpuint (n_covering, <=, 392);
}

static gboolean
cancel_at_seventh (guint run, const OrrReplication *replication, gpointer job, GError **error)
{
  if (run == 7)
    orr_job_cancel (job);
  return TRUE;
}

static void
test_threads_and_resuming (void)
{
  g_autoptr (OrrDesign) design = make_design ("mean", "1..4", 6), more = make_design ("mean", "1..4", 9);
  g_autofree char *expected = run_whole (more, 1), *threaded = run_whole (more, 5), *resumed = NULL;
  g_autoptr (OrrExperiment) first = make_experiment (design), second = make_experiment (more);
  g_autoptr (GError) error = NULL;
  OrrJob job = { 0 };

  g_assert_cmpstr (threaded, ==, expected);
  g_assert_false (orr_experiment_run (first, &(OrrExperimentOrder){ ORR_WHOLE, 1, cancel_at_seventh, &job },
                                      &job, &error));
  g_assert_error (error, ORR_ERROR, ORR_ERROR_CANCELLED);
  orr_outcomes_adopt (orr_experiment_get_outcomes (second), orr_experiment_get_outcomes (first));
  g_assert_cmpuint (orr_outcomes_count (orr_experiment_get_outcomes (second)), ==, 6);
  g_assert_true (orr_experiment_run (second, &(OrrExperimentOrder){ 0 }, NULL, NULL));
  g_assert_cmpstr (resumed = dup_table (orr_experiment_get_outcomes (second)), ==, expected);
}

static char *
run_into (const OrrDesign *design, const char *path)
{
  g_autoptr (OrrExperiment) experiment = make_experiment (design);
  OrrOutcomes *outcomes = orr_experiment_get_outcomes (experiment);
  OrrShardState state;
  g_autoptr (OrrShardFile) file =
      orr_shard_file_open (path, (OrrProvenance){ "test", 1 }, outcomes, &state, NULL);

  g_assert_true (orr_experiment_run (
      experiment, &(OrrExperimentOrder){ ORR_WHOLE, 1, orr_shard_file_append, file }, NULL, NULL));
  return dup_table (outcomes);
}

/* Cut anywhere, or with any byte wrong, it is mended to what it was. */
static void
test_shard_file (void)
{
  g_autoptr (OrrDesign) design = make_design ("mean", "1,2", 2);
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL), *path = g_build_filename (folder, "a.runs", NULL);
  g_autofree char *expected = run_into (design, path), *whole = NULL;
  gsize length;

  g_assert_true (g_file_get_contents (path, &whole, &length, NULL));
  for (gsize at = 0; at < 2 * length; at++)
    {
      g_autofree char *text = g_strdup (whole), *table = NULL, *mended = NULL;

      if (at >= length)
        text[at - length] ^= 1;
      g_assert_true (g_file_set_contents_full (path, text, (gssize) MIN (at, length),
                                               G_FILE_SET_CONTENTS_NONE, 0600, NULL));
      g_assert_cmpstr (table = run_into (design, path), ==, expected);
      g_assert_true (g_file_get_contents (path, &mended, NULL, NULL));
      g_assert_true (g_str_has_suffix (mended, whole + length - 20));
    }
  g_remove (path);
  g_remove (folder);
}

static void
test_digest (void)
{
  static const struct
  {
    const char *edit;
    gboolean matters;
  } cases[] = {
    { "clock.color=#ff0000" },     { "clock.shape=sphere" },         { "view.name=other" },
    { "simulation.speed=4" },      { "clock.label=hello" },          { "mean=3", TRUE },
    { "simulation.seed=2", TRUE }, { "simulation.warm-up=2", TRUE }, { "clock/transition[1].after=1", TRUE },
    { "result[1].unit=m", TRUE },  { "clock.priority=1", TRUE },     { "clock/ticks.measure=count", TRUE },
  };
  g_autoptr (OrrDocument) original = parse (CLOCK);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (OrrDocument) edited = orr_document_copy (original);
      g_autoptr (GError) error = NULL;

      orr_assign (edited, cases[i].edit, &error);
      g_assert_no_error (error);
      g_assert_cmpint (orr_digest_model (edited, &(OrrSimOptions){ 0 }) !=
                           orr_digest_model (original, &(OrrSimOptions){ 0 }),
                       ==, cases[i].matters);
    }
}

#define ARRAY(id, min, max, count)                                                                           \
  "SLURM_ARRAY_TASK_ID=" #id " SLURM_ARRAY_TASK_MIN=" #min " SLURM_ARRAY_TASK_MAX=" #max                     \
  " SLURM_ARRAY_TASK_COUNT=" #count

static void
test_detection (void)
{
  static const struct
  {
    const char *environment;
    OrrShard shard; /* zero if it is refused */
  } cases[] = {
    { "A=B", { 0, 1 } },
    { "OMPI_COMM_WORLD_RANK=2 OMPI_COMM_WORLD_SIZE=3 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=2", { 2, 3 } },
    { "PMI_RANK=1 PMI_SIZE=4", { 1, 4 } },
    { "PMI_RANK=4 PMI_SIZE=4" },
    { "PMI_RANK=x PMI_SIZE=4" },
    { "SLURM_JOB_ID=9 SLURM_STEP_ID=0 SLURM_PROCID=0 SLURM_NTASKS=8 SLURM_STEP_NUM_TASKS=2", { 0, 2 } },
    { "SLURM_JOB_ID=9 SLURM_PROCID=0 SLURM_NTASKS=8", { 0, 1 } },
    { ARRAY (4, 1, 4, 4), { 3, 4 } },
    { ARRAY (15, 5, 25, 5) " SLURM_ARRAY_TASK_STEP=5 SLURM_PROCID=0 SLURM_NTASKS=4", { 2, 5 } },
    { ARRAY (7, 7, 7, 1), { 0, 1 } },
    { ARRAY (4, 1, 10, 3) },
    { ARRAY (1, 0, 2, 3) " OMPI_COMM_WORLD_RANK=1 OMPI_COMM_WORLD_SIZE=2", { 3, 6 } },
    { "SLURM_ARRAY_TASK_ID=2 SLURM_ARRAY_TASK_COUNT=3", { 2, 3 } },
    { "SLURM_ARRAY_TASK_ID=2" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (GStrv) environment = g_strsplit (cases[i].environment, " ", -1);
      OrrShard shard = { 0 };

      g_assert_cmpint (orr_shard_detect (environment, &shard, NULL), ==, cases[i].shard.count > 0);
      g_assert_cmpmem (&shard, sizeof shard, &cases[i].shard, sizeof shard);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/experiment/student", test_student);
  g_test_add_func ("/experiment/values", test_values);
  g_test_add_func ("/experiment/coverage", test_coverage);
  g_test_add_func ("/experiment/threads-and-resuming", test_threads_and_resuming);
  g_test_add_func ("/experiment/shard-file", test_shard_file);
  g_test_add_func ("/experiment/digest", test_digest);
  g_test_add_func ("/experiment/detection", test_detection);
  return g_test_run ();
}
