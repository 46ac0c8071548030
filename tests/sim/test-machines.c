#include "sim-fixture.h"

#define LOG VARIABLE ("log", "text")

static void
test_order_of_actions (void)
{
  g_auto (Run) run = run_out ("<model name='m'>" LOG INTEGER (
      "n") "<state name='a' id='a' entry='log += \"+a\"' exit='log += \"-a\"'/>"
           "<state name='b' id='b' entry='log += \"+b\"' exit='log += \"-b\"'/>"
           "<transition from='a' to='b' after='2s' action='log += \"T\"'/>"
           "<transition from='b' guard='n == 0' action='n = 1; log += \"S\"'/>"
           "<transition from='b' to='b' after='1' guard='n == 1' action='n = 2; log += \"R\"'/></model>");

  assert_reads (&run, "m", "log", "+a-aT+bS-bR+b");
  g_assert_cmpint (orr_sim_get_ending (run.sim)->time, ==, 4 * ORR_SECOND);
  g_assert_cmpuint (orr_sim_count_transitions (run.sim), ==, 3);
}

/* Staying leaves the other delays running, and coming back starts them anew. */
static void
test_delays (void)
{
  static const char *const text = "<model name='m'>" INTEGER ("n") VARIABLE ("left", "real") STATE ("a")
      STATE ("b") "<transition from='a' %s after='2' guard='n &lt; 3' action='n += 1'/>"
                  "<transition from='a' to='b' after='5' action='left = time'/></model>";
  g_autofree char *staying = g_strdup_printf (text, ""), *returning = g_strdup_printf (text, "to='a'");
  g_auto (Run) stays = run_out (staying), returns = run_out (returning);

  assert_reads (&stays, "m", "[n, left]", "[2, 5]");
  assert_reads (&returns, "m", "[n, left]", "[3, 11]");
}

static void
test_any_state (void)
{
  g_auto (Run) run =
      run_out ("<model name='m'>" LOG STATE ("a") STATE ("b")
                   STATE ("c") "<transition to='c' after='1' guard='state != c' action='log += \"any\"'/>"
                               "<transition from='a' to='b' after='1' action='log += \"own \"'/></model>");

  assert_reads (&run, "m", "log", "own any");
  assert_reads (&run, "m", "state", "c");
}

static void
test_values (void)
{
  g_auto (Run) run = run_out (
      "<parameter name='size' type='integer' value='3'/>"
      "<model name='from' id='from'>" OUT (
          "x") "<variable name='n' initial='size'/>"
               "<transition after='1' guard='n > 0' action='out.x = {id: n, tags: [\"a\", \"b\"], at: (n, 0, 1)}; n -= 1'/></model>"
               "<model name='to' id='to'>" IN ("x") OUT ("y") VARIABLE ("one", "record")
                   VARIABLE ("all", "array") VARIABLE ("old", "array") VARIABLE (
                       "swap",
                       "array") "<transition on='input' port='X' into='one' guard='value.id != 2' action='swap = all; all = append(all, one.id); old = swap; out.y = in.x.at'/></model>"
                                "<model name='end' id='end'>" IN ("y") VARIABLE ("sum", "vector") LOG
      "<transition on='input' action='sum += value; log = port'/></model>" COUPLE ("from", "x", "to", "x")
          COUPLE ("to", "y", "end", "y"));

  assert_reads (&run, "to", "all", "[3, 1]");
  assert_reads (&run, "to", "old", "[3]");
  assert_reads (&run, "to", "one.tags[1]", "b");
  assert_reads (&run, "end", "sum == (4, 0, 2) && log == \"y\"", "true");
}

#define RIVAL(name, other)                                                                                   \
  "<model name='" name "' id='" name "'>" IN ("in") OUT ("out") LOG                                          \
      "<state name='wait' id='" name "1'/><state name='won' id='" name "2'/><state name='lost' id='" name    \
      "3'/>"                                                                                                 \
      "<transition from='" name "1' to='" name "2' after='1' action='out.out = 1; log += \"delay \"'/>"      \
      "<transition from='" name "1' to='" name                                                               \
      "3' on='input' action='log += \"input \"'/></model>" COUPLE (name, "out", other, "in")

static void
test_simultaneous (void)
{
  g_auto (Run) select = run_out (RIVAL ("a", "b") RIVAL ("b", "a"));
  g_auto (Run) internal = run_out (PARALLEL RIVAL ("a", "b") RIVAL ("b", "a"));
  g_auto (Run) external =
      run_out ("<simulation formalism='parallel' confluence='external'/>" RIVAL ("a", "b") RIVAL ("b", "a"));

  assert_reads (&select, NULL, "a.log + b.log", "delay input ");
  assert_reads (&internal, NULL, "a.log + b.log", "delay delay ");
  assert_reads (&external, NULL, "a.log + b.log", "input input ");
  g_assert_cmpuint (orr_sim_count_transitions (internal.sim), ==, 4);
}

/* The output comes from the state before the inputs, and the transition from the state after them. */
static void
test_inputs_first (void)
{
  g_auto (Run) run = run_out (
      "<simulation formalism='parallel' confluence='external'/>"
      "<model name='m' id='m'>" IN ("in") OUT ("out") "<variable name='n' initial='3'/>" STATE ("a")
          STATE ("b") "<transition from='a' to='b' after='1' action='n *= 10; out.out = n'/><transition on='input' action='n += value'/></model>" COUPLE (
              "m", "out", "m", "in"));

  assert_reads (&run, "m", "n", "330");
}

static void
test_first_state (void)
{
  g_auto (Run) run =
      run_out ("<model name='m' initial='b'><variable name='n'/><state name='a' entry='n = 1'/>"
               "<state name='b' entry='n = 2'/><transition from='a' to='a' on='input'/></model>");

  assert_reads (&run, "m", "n", "2");
}

static void
test_watching_others (void)
{
  g_auto (Run) run = run_out ("<model name='counter'>" INTEGER (
      "n") "<transition after='1' guard='n &lt; 9' action='n += 1'/></model>"
           "<model name='first'>" VARIABLE ("at", "real") STATE ("a") STATE (
               "b") "<transition from='a' to='b' guard='parent.counter.n == 4' action='at = time; parent.third.go = 1'/></model>"
                    "<model name='second'>" VARIABLE ("at", "real") STATE ("c") STATE (
                        "d") "<transition from='c' to='d' guard='parent.first.state == b' action='at = time'/></model>"
                             "<model name='third'>" VARIABLE ("at", "real") INTEGER (
                                 "go") "<transition guard='go == 1' action='go = 2; at = time'/></model>");

  assert_reads (&run, NULL, "[first.at, second.at, third.at]", "[4, 4, 4]");
}

static void
test_ports_in_results (void)
{
  g_auto (Run) run = run_open (
      "<model name='m'>" OUT (
          "x") "<result name='last' expression='out.x'/><transition after='1' action='out.x = time'/></model>",
      ORR_RECORD_NOTHING);

  run_until (&run, 3.5);
  assert_reads (&run, "m", "out.x", "3");
}

/* Variables that point into one another are all set from the values before. */
static void
test_swapping (void)
{
  g_auto (Run) run = run_open (
      "<model name='m'><variable name='a' type='array' initial='[1, 2, 3]'/><variable name='b' type='array' initial='[4]'/>" VARIABLE (
          "c",
          "array") "<transition after='1' action='c = a; a = b; b = c'/><transition after='1.5' action='a = append(rest(a), first(a) + 10)'/></model>",
      ORR_RECORD_ALL);

  run_until (&run, 3);
  assert_reads (&run, "m", "[a, b, c]", "[[24], [1, 2, 3], [1, 2, 3]]");
}

static void
test_first_values (void)
{
  g_auto (Run) run = run_open (
      "<model name='row' count='4'><variable name='n' initial='index + 1 &lt; count ? 2 * parent.row[index + 1].n : 1'/><transition after='1'/></model>",
      ORR_RECORD_NOTHING);

  assert_reads (&run, NULL, "row.n", "[8, 4, 2, 1]");
}

/* Wq = ρ / (μ − λ), and the server is busy for ρ of the time. */
static void
test_queue (void)
{
  g_auto (Run) run = run_open (
      "<model name='source' id='source'>" OUT (
          "job") "<transition after='exponential(2)' action='out.job = time'/></model>"
                 "<model name='server' id='server'>" IN ("job") VARIABLE ("queue",
                                                                          "array") VARIABLE ("waited", "real")
                     VARIABLE ("worked", "real") INTEGER ("served") STATE ("idle") STATE (
                         "busy") "<transition on='input' action='queue = append(queue, value)'/>"
                                 "<transition from='idle' to='busy' guard='len(queue) > 0' action='waited += time - first(queue); served += 1; queue = rest(queue)'/>"
                                 "<transition from='busy' to='idle' after='exponential(1)' action='worked += since'/></model>" COUPLE (
                                     "source", "job", "server", "job"),
      ORR_RECORD_NOTHING);

  run_until (&run, 2e5);
  g_assert_cmpfloat_with_epsilon (run_get (&run, "server", "waited / served"), 1, 0.06);
  g_assert_cmpfloat_with_epsilon (run_get (&run, "server", "worked / time"), 0.5, 0.01);
}

#define COIN(name)                                                                                           \
  "<model name='" name "' id='" name "'>" INTEGER ("heads")                                                  \
      INTEGER ("tosses") "<state name='rest' id='" name "1'/><state name='toss' id='" name "2'/>"            \
                         "<transition from='" name "1' to='" name "2' after='1' action='tosses += 1'/>"      \
                         "<transition id='" name "3' from='" name "2' to='" name                             \
                         "1' guard='chance(0.3)' action='heads += 1'/><transition from='" name               \
                         "2' to='" name "1'/></model>"

static void
test_streams (void)
{
  g_auto (Run) alone = run_open (COIN ("a"), ORR_RECORD_NOTHING),
               joined = run_open (COIN ("b") COIN ("a"), ORR_RECORD_ALL);
  g_auto (Run) seeded = run_open ("<simulation seed='2'/>" COIN ("a"), ORR_RECORD_NOTHING);
  double heads;

  run_until (&alone, 10000);
  run_until (&joined, 10000);
  run_until (&seeded, 10000);
  heads = run_get (&alone, "a", "heads");
  g_assert_cmpfloat_with_epsilon (heads, 3000, 4 * sqrt (10000 * 0.3 * 0.7));
  g_assert_cmpfloat (run_get (&joined, "a", "heads"), ==, heads);
  g_assert_cmpfloat (run_get (&joined, "b", "heads"), !=, heads);
  g_assert_cmpfloat (run_get (&seeded, "a", "heads"), !=, heads);
}

static void
test_faults (void)
{
  static const char *const cases[][2] = {
    { "action='n = round(1 / (n - 2))'", "zero" },
    { "action='n = list[n]'", "index" },
    { "guard='sqrt(-n) > 1'", "sqrt" },
    { "after='1 - n'", "negative" },
    { "after='-1'", "negative" },
    { "after='1e12'", "285 years" },
    { "after='9e9'", "285 years" },
    { "action='n = held.n'", "undefined" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf (
          "<model name='m'>" INTEGER ("n") VARIABLE ("list", "array") VARIABLE ("held", "model") STATE ("a")
              STATE ("b") STATE (
                  "c") "<transition from='a' to='b' after='3' action='n = 2'/><transition id='bad' from='b' to='c' %s/></model>",
          cases[i][0]);
      g_auto (Run) run = run_open (text, ORR_RECORD_ALL);
      const OrrEnding *ending = orr_sim_get_ending (run.sim);
      g_autoptr (OrrTrace) trace = NULL;

      run_until (&run, 10);
      assert_ending (&run, ORR_ENDING_FAULT);
      assert_says (ending->message, "“m”, transition “b → c”, at 00:00:03:000: ");
      assert_says (ending->message, cases[i][1]);
      g_assert_cmpstr (
          orr_node_get (
              orr_document_lookup (
                  run.document,
                  orr_node_get (orr_document_lookup (run.document,
                                                     g_array_index (ending->culprits, OrrCulprit, 0).node),
                                "to")
                      ->id),
              "name")
              ->text,
          ==, "c");
      trace = orr_sim_snapshot (run.sim);
      g_assert_cmpint (orr_trace_get_time (trace, trace->n_rows - 1), ==, 3 * ORR_SECOND);
    }
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "<transition guard='nothing > 1'/>", "guard" },
    { "<state name='a' entry='1 +'/><transition after='1'/>", "entry" },
    { "<transition on='send'/>", "channel" },
    { "<channel id='c' name='c' count='-1'/><transition on='send' channel='c'/>", "count" },
    { "<requirement that='1 > 2'/><transition after='1'/>", "that" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf ("<model name='m'>%s</model>", cases[i][0]);
      g_auto (Run) run = run_try (text, (OrrSimOptions){ 0 });

      g_assert_null (run.sim);
      g_assert_cmpuint (run.problems->len, ==, 1);
      g_assert_nonnull (orr_document_lookup (run.document, ((OrrProblem *) run.problems->pdata[0])->node));
      g_assert_cmpstr (((OrrProblem *) run.problems->pdata[0])->property, ==, cases[i][1]);
    }
}

#define IMPATIENT "<simulation patience='10000'/>"
#define ECHO(name, first)                                                                                    \
  "<model name='" name "' id='" name "'>" IN ("in")                                                          \
      OUT ("out") "<transition on='input' action='out.out = value'/>" first "</model>"

static void
test_loops (void)
{
  g_auto (Run) ring = run_open (
      IMPATIENT ECHO ("a", INTEGER ("n") "<transition after='2' guard='n == 0' action='n = 1; out.out = 1'/>")
          ECHO ("b", "") ECHO ("fed", "") COUPLE ("a", "out", "b", "in") COUPLE ("b", "out", "a", "in")
              COUPLE ("b", "out", "fed", "in"),
      ORR_RECORD_ALL);
  g_auto (Run) zeno = run_open (
      IMPATIENT
      "<model name='m'><variable name='gap' type='real' initial='1'/><transition after='gap' action='gap /= 2'/></model>",
      ORR_RECORD_NOTHING);
  const OrrEnding *ending = orr_sim_get_ending (ring.sim);

  g_assert_false (orr_sim_run (ring.sim, ORR_TIME_END, 100));
  g_assert_cmpuint (orr_sim_count_transitions (ring.sim), <, 110);
  run_until (&ring, INFINITY);
  assert_ending (&ring, ORR_ENDING_LOOP);
  assert_says (ending->message, "00:00:02:000, in a zero-time loop");
  g_assert_cmpuint (ending->culprits->len, ==, 2);
  g_assert_null (strstr (ending->message, "fed"));
  run_until (&zeno, 10);
  assert_ending (&zeno, ORR_ENDING_LOOP);
  assert_says (orr_sim_get_ending (zeno.sim)->message, "Zeno");
  g_assert_cmpfloat_with_epsilon (orr_sim_get_time (zeno.sim), 2 * ORR_SECOND, 10);
}

static void
test_multiplying_messages (void)
{
  g_auto (Run) run = run_open (
      "<model name='m' id='m'>" IN ("in")
          OUT ("out") "<state name='a' entry='out.out = 1'/><transition on='input' action='out.out = 1; out.out = 2'/></model>" COUPLE (
              "m", "out", "m", "in"),
      ORR_RECORD_NOTHING);

  run_until (&run, 1);
  assert_ending (&run, ORR_ENDING_FAULT);
  assert_says (orr_sim_get_ending (run.sim)->message, "multiply");
}

static void
test_until_and_budget (void)
{
  g_auto (Run) timed = run_open ("<simulation until='5'/><model name='m'>" INTEGER (
                                     "n") "<transition after='1' action='n += 1'/></model>",
                                 ORR_RECORD_NOTHING);
  g_auto (Run) endless =
      run_open ("<simulation budget='1'/><model name='m'>" VARIABLE (
                    "x", "real") "<transition after='1' action='x = uniform(0, 1)'/></model>",
                ORR_RECORD_ALL);

  run_until (&timed, 100);
  assert_ending (&timed, ORR_ENDING_UNTIL);
  assert_reads (&timed, "m", "[n, time]", "[5, 5]");
  run_until (&endless, INFINITY);
  assert_ending (&endless, ORR_ENDING_BUDGET);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/machines/order-of-actions", test_order_of_actions);
  g_test_add_func ("/machines/delays", test_delays);
  g_test_add_func ("/machines/any-state", test_any_state);
  g_test_add_func ("/machines/values", test_values);
  g_test_add_func ("/machines/simultaneous", test_simultaneous);
  g_test_add_func ("/machines/inputs-first", test_inputs_first);
  g_test_add_func ("/machines/first-state", test_first_state);
  g_test_add_func ("/machines/watching-others", test_watching_others);
  g_test_add_func ("/machines/ports-in-results", test_ports_in_results);
  g_test_add_func ("/machines/swapping", test_swapping);
  g_test_add_func ("/machines/first-values", test_first_values);
  g_test_add_func ("/machines/queue", test_queue);
  g_test_add_func ("/machines/streams", test_streams);
  g_test_add_func ("/machines/faults", test_faults);
  g_test_add_func ("/machines/refusals", test_refusals);
  g_test_add_func ("/machines/loops", test_loops);
  g_test_add_func ("/machines/multiplying-messages", test_multiplying_messages);
  g_test_add_func ("/machines/until-and-budget", test_until_and_budget);
  return g_test_run ();
}
