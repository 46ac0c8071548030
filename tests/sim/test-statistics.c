#include "base/orr-array.h"
#include "model/orr-measures.h"
#include "model/orr-results.h"
#include "sim-fixture.h"
#include "sim/orr-sim-stats.h"
#include "trace/orr-audit.h"
#include "trace/orr-observer.h"

/* clang-format off */

/* Parts that are made, wait, are served and are destroyed; a tank that fills; and a meeting for each job. */
#define SHOP \
  "<channel name='bell' id='bell'/>" \
  "<model name='part' id='part' definition='true'><variable name='weight' measure='level' initial='1'/>" \
  "  <model name='lamp'>" STATE ("dark") STATE ("lit") \
  "    <transition from='dark' to='lit' after='0.3'/><transition from='lit' to='dark' after='0.2'/></model></model>" \
  "<model name='source' id='source'>" OUT ("job") \
  "  <transition after='exponential(1.2)' action='out.job = {born: time, part: create(part)}'/></model>" \
  "<model name='server' id='server'>" IN ("job") \
  "  <variable name='queue' type='array' measure='level'/><variable name='wait' type='real' measure='samples'/>" \
  "  <variable name='served' measure='count'/><variable name='held' type='model'/>" \
  "  <variable name='level' type='real' measure='level'/><flow of='level' rate='len(queue) - level'/>" \
     STATE ("idle") STATE ("busy") STATE ("ringing") \
  "  <transition on='input' action='queue = append(queue, value)'/>" \
  "  <transition from='idle' to='busy' guard='len(queue) > 0' action='wait = time - queue[0].born;" \
  "    held = queue[0].part; held.weight += 2; queue = rest(queue)'/>" \
  "  <transition from='busy' to='ringing' after='exponential(1)' action='served += 1; destroy(held)'/>" \
  "  <transition from='ringing' to='idle' on='send' channel='bell'/></model>" \
  "<model name='clerk'><transition on='receive' channel='bell'/></model>" \
  COUPLE ("source", "job", "server", "job") \
  "<result name='wait' expression='average(server.wait)'/><result name='tail' expression='percentile(server.wait, 95)'/>" \
  "<result name='use' expression='share(server.state, busy, ringing)'/><result name='flow' expression='rate(server.served)'/>"

/* Sets 4, 4, 10 and then twice at once, at 1 s, 2 s, 3 s and 4 s. */
#define STEPS \
  "<model name='m' count='2'><variable name='n' measure='count'/><variable name='plain'/>" \
  "  <variable name='s' measure='samples' initial='99'/><variable name='l' measure='level' initial='1'/>" \
     STATE ("a") STATE ("b") \
  "  <transition from='a' to='a' after='1' guard='n &lt; 3' action='n += 1; s = [4, 4, 10][n - 1]; l = 50; l = s'/>" \
  "  <transition from='a' to='b' after='1' action='s = index; if false { s = 7 }; s = 2'/></model>"

/* clang-format on */

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon (a, b, 1e-9 * (1 + fabs ((double) (b))))

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (*(const double *) a, *(const double *) b);
}

static void
test_summary (void)
{
  static const double percents[] = { 0, 1, 50, 95, 100 };

  for (guint count = 1; count <= 100000; count *= 10)
    {
      g_auto (OrrSummary) whole = { 0 };
      g_auto (OrrSummary) half = { 0 };
      g_autofree double *numbers = g_new (double, count);
      double mean = 0, variance = 0, found[G_N_ELEMENTS (percents)];

      for (guint i = 0; i < count; i++)
        {
          numbers[i] = -log (g_test_rand_double_range (1e-9, 1)) * (i % 5 ? 3 : -1);
          orr_summary_add (i % 2 ? &half : &whole, numbers[i], 1);
          mean += numbers[i] / count;
        }
      for (guint i = 0; i < count; i++)
        variance += (numbers[i] - mean) * (numbers[i] - mean) / count;
      qsort (numbers, count, sizeof (double), compare_numbers);
      orr_summary_merge (&whole, &half);
      orr_summary_get_percentiles (&whole, percents, G_N_ELEMENTS (percents), found);
      assert_near (orr_summary_get_mean (&whole), mean);
      assert_near (orr_summary_get_variance (&whole), variance);
      g_assert_cmpuint (whole.n_bins, <=, ORR_SUMMARY_BINS);
      for (guint i = 0; i < G_N_ELEMENTS (percents); i++)
        {
          double wanted = numbers[(guint) MAX (ceil (count * percents[i] / 100), 1) - 1];

          g_assert_cmpfloat (fabs (found[i] - wanted), <=,
                             count <= ORR_SUMMARY_BINS ? 0 : 0.01 * fabs (wanted));
        }
    }
}

static void
assert_refuses (const Run *run, const char *source, const char *cause)
{
  g_auto (OrrArena) arena = { 0 };
  g_autoptr (GError) error = NULL;
  OrrExprValue value;

  g_assert_false (orr_sim_evaluate (run->sim, 0, source, &arena, &value, &error));
  assert_says (error->message, cause);
}

static void
test_by_hand (void)
{
  g_auto (Run) run = run_open ("<simulation warm-up='1.5' until='10'/>" STEPS, ORR_RECORD_NOTHING);

  run_until (&run, 1);
  assert_refuses (&run, "average(m[0].s)", "the range is empty");
  run_until (&run, 1.75);
  assert_refuses (&run, "average(m[0].s)", "nothing was observed");
  run_until (&run, 6.5);
  assert_near (run_get (&run, "m[1]", "average(s)"), (4 + 10 + 1 + 2) / 4.0);
  assert_near (run_get (&run, NULL, "average(m.s)"), (4 + 10 + 0 + 2 + 4 + 10 + 1 + 2) / 8.0);
  assert_near (run_get (&run, "m[0]", "deviation(s)"), sqrt ((0 + 36 + 16 + 4) / 3.0));
  assert_reads (&run, "m[1]", "[observations(s), total(s), lowest(s), percentile(s, 75), highest(l)]",
                "[4, 17, 1, 4, 10]");
  assert_near (run_get (&run, "m[0]", "average(l)"), (4 * 1.5 + 10 * 3.5) / 5);
  assert_near (run_get (&run, "m[0]", "rate(n)"), 2 / 5.0);
  assert_near (run_get (&run, NULL, "share(m.state, b)"), 2.5 / 5);
  assert_refuses (&run, "average(m[0].plain)", "is not measured");
  assert_refuses (&run, "average(m[0].n)", "is a count");
  assert_refuses (&run, "percentile(m[0].s, 101)", "from 0 to 100");
  assert_refuses (&run, "average(m[0].s + 1)", "takes a measured variable");
  assert_refuses (&run, "average(true ? m[0].s : m[1].s)", "takes a measured variable");
}

static void
test_not_in_behaviour (void)
{
  g_auto (Run) run = run_try ("<model name='m'><variable name='x' measure='level'/>"
                              "<transition guard='average(x) > 1'/></model>",
                              (OrrSimOptions){ 0 });

  g_assert_null (run.sim);
  assert_says (((OrrProblem *) run.problems->pdata[0])->message, "only in a result");
}

static const OrrStat *
find_row (const OrrStats *stats, const char *component, OrrStatKind kind, const char *name)
{
  for (guint i = 0; i < stats->rows->len; i++)
    if (orr_stats_get (stats, i)->kind == kind &&
        g_str_equal (orr_stats_get (stats, i)->component, component) &&
        g_str_equal (orr_stats_get (stats, i)->name, name))
      return orr_stats_get (stats, i);
  g_error ("“%s” has no row “%s”", component, name);
}

static OrrStats *
audit (const Run *run, const OrrTrace *trace, OrrAuditOptions options, OrrTime until)
{
  g_autoptr (OrrAudit) reader = orr_audit_new (run->document, &options);

  g_assert_true (orr_audit_advance (reader, trace, orr_run_get_topology (trace),
                                    orr_trace_count_rows (trace, until), NULL, NULL));
  return orr_books_report (orr_audit_get_books (reader), until);
}

/* The recording is read in several snapshots, as the window does. */
static void
compare_with_recording (const OrrDocument *document, double seconds)
{
  Run recorded = { .sim = orr_sim_new (document, &(OrrSimOptions){ ORR_RECORD_ALL }, NULL) };
  Run unrecorded = { .sim = orr_sim_new (document, &(OrrSimOptions){ ORR_RECORD_NOTHING }, NULL) };
  g_autoptr (OrrAudit) reader =
      orr_audit_new (document, &(OrrAuditOptions){ orr_document_get_warm_up (document) });
  g_autoptr (OrrStats) kept = NULL;
  g_autoptr (OrrStats) read = NULL;

  orr_sim_keep_stats (unrecorded.sim);
  run_until (&unrecorded, seconds);
  for (guint i = 1; i <= 4; i++)
    {
      g_autoptr (OrrTrace) trace = NULL;

      run_until (&recorded, seconds * i / 4);
      trace = orr_sim_snapshot (recorded.sim);
      g_assert_true (
          orr_audit_advance (reader, trace, orr_run_get_topology (trace), trace->n_rows, NULL, NULL));
    }
  kept = orr_sim_get_stats (unrecorded.sim);
  read = orr_books_report (orr_audit_get_books (reader), kept->until);
  g_assert_cmpuint (kept->rows->len, >, 2);
  g_assert_cmpuint (read->rows->len, ==, kept->rows->len);
  for (guint i = 0; i < kept->rows->len; i++)
    for (guint k = 0; k < ORR_N_STAT_FIGURES; k++)
      {
        const OrrStat *row = orr_stats_get (kept, i);
        double twin = find_row (read, row->component, row->kind, row->name)->figures[k];

        if (isnan (twin) != isnan (row->figures[k]) || fabs (twin - row->figures[k]) > 1e-12 * fabs (twin))
          g_error ("%s %s, figure %u: %.17g is %.17g from the recording", row->component, row->name, k,
                   row->figures[k], twin);
      }
  orr_sim_free (recorded.sim);
  orr_sim_free (unrecorded.sim);
}

static void
test_same_from_recording (void)
{
  static const char *const examples[] = { "factory", "atm",           "biped",          "philosophers",
                                          "queue",   "library-queue", "production-line" };
  g_auto (Run) shop = run_open ("<simulation warm-up='7'/>" SHOP, ORR_RECORD_NOTHING);
  g_auto (Run) steps = run_open (STEPS, ORR_RECORD_NOTHING);

  compare_with_recording (shop.document, 300);
  compare_with_recording (steps.document, 6);
  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *name = g_strdup_printf ("data/examples/%s.orrery", examples[i]);
      g_autofree char *path = orr_test_source_path (name);
      g_autoptr (GPtrArray) problems = orr_problems_new ();
      g_autoptr (OrrDocument) document = orr_xml_load (path, problems, NULL);

      compare_with_recording (document, 60 + (double) orr_document_get_warm_up (document) / ORR_SECOND);
    }
}

/* Forward and back, against a run that stops there. */
static void
test_results_at_moments (void)
{
  static const double stops[] = { 40, 100, 25 };
  g_auto (Run) run = run_open ("<simulation warm-up='7'/>" SHOP, ORR_RECORD_ALL);
  g_autoptr (OrrObserver) observer = orr_observer_new (run.document);
  g_autoptr (OrrTrace) trace = NULL;
  g_autoptr (OrrValues) values = NULL;

  run_until (&run, 100);
  trace = orr_sim_snapshot (run.sim);
  values = orr_values_new (trace);
  for (guint i = 0; i < G_N_ELEMENTS (stops); i++)
    {
      g_auto (Run) twin = run_open ("<simulation warm-up='7'/>" SHOP, ORR_RECORD_NOTHING);
      OrrTime time = (OrrTime) stops[i] * ORR_SECOND;
      g_autoptr (GArray) results = NULL;

      run_until (&twin, stops[i]);
      orr_values_seek (values, trace, orr_trace_count_rows (trace, time));
      results = orr_observer_list_results (observer, (OrrMoment){ trace, values, time });
      g_assert_cmpuint (results->len, ==, 4);
      for (guint k = 0; k < results->len; k++)
        {
          const OrrResult *result = &g_array_index (results, OrrResult, k);
          const char *source =
              orr_node_get (orr_document_lookup (run.document, result->node), "expression")->text;

          g_assert_cmpfloat_with_epsilon (result->value, run_get (&twin, NULL, source), 1e-9);
        }
    }
}

/* What looking at a recording in the middle of each millisecond finds, as means. */
typedef struct
{
  double busy, queue, level, parts, lit;
} Glimpses;

static gboolean
is_in (OrrMoment moment, guint32 entity, const char *state)
{
  const OrrRunStep *step = orr_moment_exists (moment, entity) ? orr_moment_get_step (moment, entity) : NULL;

  return step && g_str_equal (step->state_name, state);
}

static Glimpses
look_often (const OrrTrace *trace, guint32 server, OrrTime from, OrrTime until)
{
  g_autoptr (OrrValues) values = orr_values_new (trace);
  double weight = (double) ORR_MILLISECOND / (double) (until - from);
  Glimpses seen = { 0 };

  for (OrrTime time = from + ORR_MILLISECOND / 2; time < until; time += ORR_MILLISECOND)
    {
      OrrMoment moment = { trace, values, time };
      g_auto (OrrArena) arena = { 0 };

      orr_values_seek (values, trace, orr_trace_count_rows (trace, time));
      seen.busy += weight * is_in (moment, server, "busy");
      seen.queue += weight * orr_moment_read (moment, server, "queue", &arena).length;
      seen.level += weight * orr_expr_get_real (orr_moment_read (moment, server, "level", &arena));
      for (guint32 i = 0; i < trace->models->len; i++)
        {
          seen.parts +=
              weight * (orr_run_get_entity (trace->run, i)->made == i && orr_moment_exists (moment, i));
          seen.lit += weight * is_in (moment, i, "lit");
        }
    }
  return seen;
}

static void
test_against_looking (void)
{
  for (guint seed = 1; seed <= 4; seed++)
    {
      g_autofree char *text = g_strdup_printf ("<simulation seed='%u'/>%s", seed, SHOP);
      g_auto (Run) run = run_open (text, ORR_RECORD_ALL);
      OrrTime from = g_test_rand_int_range (0, 10000) * ORR_MILLISECOND, until = from + 20 * ORR_SECOND;
      g_autoptr (OrrTrace) trace = NULL;
      g_autoptr (OrrStats) stats = NULL;
      Glimpses seen;

      run_until (&run, 35);
      trace = orr_sim_snapshot (run.sim);
      stats = audit (&run, trace, (OrrAuditOptions){ from, .is_thorough = TRUE }, until);
      seen = look_often (trace, run_find (&run, "server"), from, until);
      g_assert_cmpfloat (seen.busy, >, 0.1);
      g_assert_cmpfloat_with_epsilon (
          find_row (stats, "server", ORR_STAT_STATE, "busy")->figures[ORR_STAT_SHARE], seen.busy, 1e-3);
      g_assert_cmpfloat_with_epsilon (
          find_row (stats, "server", ORR_STAT_LEVEL, "queue")->figures[ORR_STAT_MEAN], seen.queue, 1e-3);
      g_assert_cmpfloat_with_epsilon (
          find_row (stats, "server", ORR_STAT_LEVEL, "level")->figures[ORR_STAT_MEAN], seen.level, 1e-6);
      g_assert_cmpfloat_with_epsilon (
          find_row (stats, "part", ORR_STAT_LEVEL, "in system")->figures[ORR_STAT_MEAN], seen.parts, 1e-3);
      g_assert_cmpfloat_with_epsilon (
          find_row (stats, "part/lamp", ORR_STAT_STATE, "lit")->figures[ORR_STAT_SECONDS] / 20, seen.lit,
          2e-3);
    }
}

/* z = 10 t - 5 t² over 2 s has a mean of 10/3, a top of 5, and is below 3.75 half of the time. */
static void
test_throw (void)
{
  g_auto (Run) run = run_open ("<model name='ball'><variable name='v' type='real' initial='10'/>"
                               "<flow of='position.z' rate='v'/><flow of='v' rate='-10'/></model>",
                               ORR_RECORD_ALL);
  g_autoptr (OrrTrace) trace = NULL;
  g_autoptr (OrrStats) stats = NULL;
  const double *figures;

  run_until (&run, 3);
  trace = orr_sim_snapshot (run.sim);
  stats = audit (&run, trace, (OrrAuditOptions){ .is_thorough = TRUE }, 2 * ORR_SECOND);
  figures = find_row (stats, "ball", ORR_STAT_LEVEL, "position.z")->figures;
  assert_near (figures[ORR_STAT_MEAN], 10 / 3.0);
  assert_near (figures[ORR_STAT_HIGH], 5);
  assert_near (figures[ORR_STAT_DEVIATION], sqrt (20 / 9.0));
  g_assert_cmpfloat_with_epsilon (figures[ORR_STAT_P50], 3.75, 0.02);
}

static void
test_cancel (void)
{
  g_auto (Run) run = run_out (STEPS);
  g_autoptr (OrrTrace) trace = orr_sim_snapshot (run.sim);
  g_autoptr (OrrAudit) reader = orr_audit_new (run.document, &(OrrAuditOptions){ 0 });
  OrrJob job = { 0 };

  orr_job_cancel (&job);
  g_assert_false (orr_audit_advance (reader, trace, NULL, trace->n_rows, &job, NULL));
  g_assert_true (orr_audit_advance (reader, trace, NULL, trace->n_rows, NULL, NULL));
  g_assert_cmpuint (orr_audit_count_rows (reader), ==, trace->n_rows);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/statistics/summary", test_summary);
  g_test_add_func ("/statistics/by-hand", test_by_hand);
  g_test_add_func ("/statistics/not-in-behaviour", test_not_in_behaviour);
  g_test_add_func ("/statistics/results-at-moments", test_results_at_moments);
  g_test_add_func ("/statistics/against-looking", test_against_looking);
  g_test_add_func ("/statistics/throw", test_throw);
  g_test_add_func ("/statistics/cancel", test_cancel);
  g_test_add_func ("/statistics/same-from-recording", test_same_from_recording);
  return g_test_run ();
}
