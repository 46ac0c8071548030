/* The verifier against real runs: whatever a run does, a proof must allow. SPIN checks it in
 * tests/cli/test_verify.py. */

#include "../sim/sim-fixture.h"
#include "sim/orr-monitor.h"
#include "study/orr-verify.h"
#include "trace/orr-observer.h"

#define N_MACHINES 3
#define N_STATES 3
#define N_SEEDS 4
#define NO_DEADLOCK "<property name='no_deadlock' kind='no-deadlock'/>"
#define CLOCK "<model name='clock'><transition after='1'/></model>"

static OrrVerification *
verify (const Run *run, OrrVerifyOptions options)
{
  OrrVerification *result = orr_verify (run->document, &options, NULL, run->problems);

  g_assert_nonnull (result);
  return result;
}

static const OrrFinding *
find_finding (const OrrVerification *result, OrrId node)
{
  for (guint i = 0; i < result->findings->len; i++)
    if (g_array_index (result->findings, OrrFinding, i).node == node)
      return &g_array_index (result->findings, OrrFinding, i);
  g_assert_not_reached ();
}

#define PICK(random, ...)                                                                                    \
  ((const char *[]){                                                                                         \
      __VA_ARGS__ })[g_rand_int_range (random, 0, G_N_ELEMENTS (((const char *[]){ __VA_ARGS__ })))]

static const char *
pick_guard (GRand *random)
{
  return PICK (random, "", "", "", "", "", "", "x == 0", "x != 1", "scene.m0.x == x",
               "scene.m1.state != \"s1\"", "len(list) > 0", "chance(0.5)", "note.k == 1",
               "scene.board.shared == 0", "time > 3", "exists(held)");
}

static const char *
pick_action (GRand *random)
{
  return PICK (random, "", "", "x = (x + 1) % 3", "x = (x + 1) % 3", "x = uniform_int(0, 2)", "out.o = x",
               "out.o = 1", "scene.m2.x = x",
               "if len(list) > 1 { list = rest(list) } else { list = append(list, x) }", "note.k = x % 2",
               "scene.board.shared = 1 - scene.board.shared",
               "if exists(held) { destroy(held); held = undefined } else { held = create(part) }");
}

static void
add_transition (GRand *random, GString *xml, int machine, int from)
{
  const char *cause =
      PICK (random, "after='1'", "after='2'", "after='exponential(1)'", "", "on='input' port='i' into='x'",
            "on='input' port='i'", "on='send' channel='c' index='x % 2' value='x'",
            "on='send' channel='c' index='0' value='1' after='1'",
            "on='receive' channel='c' index='0' into='x'", "on='receive' channel='c' index='1' after='1'");

  g_string_append_printf (xml, "<transition from='s%d-%d' %s guard='%s' action='%s'", machine, from, cause,
                          pick_guard (random), pick_action (random));
  if (!*cause || g_rand_int_range (random, 0, 5) > 0)
    g_string_append_printf (xml, " to='s%d-%d'", machine,
                            (from + g_rand_int_range (random, 1, N_STATES)) % N_STATES);
  g_string_append (xml, "/>");
}

static void
add_machine (GRand *random, GString *xml, int machine)
{
  g_string_append_printf (
      xml,
      "<model name='m%d' id='m%d'>" IN ("i") OUT ("o") INTEGER ("x") VARIABLE ("list", "array")
          VARIABLE ("held", "model") "<variable name='note' type='record' initial='{k: 0}'/>%s",
      machine, machine,
      PICK (random, "", "", "", "", "<event at='2' port='i' value='2'/>",
            "<key key='a' port='i' press='1'/>"));
  for (int i = 0; i < N_STATES; i++)
    g_string_append_printf (xml, "<state name='s%d' id='s%d-%d' entry='%s'/>", i, machine, i,
                            PICK (random, "", "", "", "", "", "out.o = 2", "x = 0"));
  for (int i = 0; i < N_STATES + 2; i++)
    add_transition (random, xml, machine, i % N_STATES);
  g_string_append (xml, "</model>");
}

/* There is a question for each pair of states, and of values, that two machines could be in. */
static char *
make_scene (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  GString *xml = g_string_new (
      NO_DEADLOCK "<property name='never_stops' kind='never-stops'/>"
                  "<model name='board'>" INTEGER (
                      "shared") "</model>"
                                "<channel name='c' id='c' count='2'/><model name='part' definition='true'/>");

  for (int i = 0; i < N_MACHINES; i++)
    {
      add_machine (random, xml, i);
      for (int k = 0; k < N_MACHINES; k++)
        if (k != i && g_rand_boolean (random))
          g_string_append_printf (xml, COUPLE ("m%d", "o", "m%d", "i"), i, k);
      for (int k = 0; k < N_STATES * N_STATES; k++)
        g_string_append_printf (
            xml,
            "<property name='in%d%d' kind='reachable' condition='m%d.state == \"s%d\" and m%d.state == \"s%d\"'/>"
            "<property name='not%d%d' condition='m%d.x != %d or m%d.x != %d'/>",
            i, k, i, k % N_STATES, (i + 1) % N_MACHINES, k / N_STATES, i, k, i, k % N_STATES,
            (i + 1) % N_MACHINES, k / N_STATES);
    }
  return g_string_free (xml, FALSE);
}

static Run
open_scene (const char *scene, gboolean is_parallel, guint seed)
{
  g_autofree char *xml = g_strdup_printf ("<simulation formalism='%s' seed='%u' patience='1000'/>%s",
                                          is_parallel ? "parallel" : "classic", seed, scene);

  return run_open (xml, ORR_RECORD_NOTHING);
}

static gboolean
holds_at_end (const Run *run, const OrrFinding *finding)
{
  const OrrNode *node = orr_document_lookup (run->document, finding->node);
  g_autoptr (OrrObserver) observer = orr_observer_new (run->document);
  OrrValues *values = orr_values_new (finding->trace);
  g_auto (OrrArena) arena = { 0 };
  gboolean holds;

  orr_values_seek (values, finding->trace, finding->trace->n_rows);
  holds = orr_expr_holds (orr_observer_evaluate (
      observer, orr_observer_compile (observer, node->parent, orr_node_get (node, "condition")->text),
      (OrrMoment){ finding->trace, values, finding->trace->end }, finding->entity, NULL, &arena));
  orr_values_free (values);
  return holds;
}

typedef struct
{
  guint n_ruled_out, n_sighted, n_traces;
} Tally;

static gboolean
is_ruled_out (const OrrFinding *finding)
{
  return finding->answer == (finding->kind == ORR_CLAIM_REACHABLE ? ORR_ANSWER_FAILS : ORR_ANSWER_HOLDS);
}

static void
check_traces (const Run *run, const OrrVerification *result, Tally *tally)
{
  for (guint i = 0; i < result->findings->len; i++)
    {
      const OrrFinding *finding = &g_array_index (result->findings, OrrFinding, i);

      tally->n_ruled_out += is_ruled_out (finding);

      if (!finding->trace || finding->kind > ORR_CLAIM_REACHABLE)
        continue;
      tally->n_traces++;
      g_assert_cmpint (holds_at_end (run, finding), ==, finding->kind == ORR_CLAIM_REACHABLE);
    }
}

static void
check_scene (const char *scene, gboolean is_parallel, Tally *tally)
{
  g_auto (Run) proved = open_scene (scene, is_parallel, 0);
  g_autoptr (OrrVerification) result = verify (&proved, (OrrVerifyOptions){ .max_states = 3000 });

  check_traces (&proved, result, tally);
  for (guint seed = 1; seed <= N_SEEDS; seed++)
    {
      g_auto (Run) run = open_scene (scene, is_parallel, seed);
      const GArray *sightings;

      run_until (&run, 60);
      orr_sim_check_deadlock (run.sim);
      sightings = orr_sim_list_sightings (run.sim);
      for (guint i = 0; i < sightings->len; i++)
        for (guint k = 0; k < result->findings->len; k++)
          {
            const OrrSighting *sighting = &g_array_index (sightings, OrrSighting, i);
            const OrrFinding *finding = &g_array_index (result->findings, OrrFinding, k);

            if (g_str_equal (sighting->name, finding->name) && is_ruled_out (finding))
              g_error ("with seed %u, %s%s, in\n%s", seed, sighting->message,
                       is_parallel ? " in parallel" : "", scene);
          }
      tally->n_sighted += sightings->len;
    }
}

static void
test_against_runs (void)
{
  Tally tally = { 0 };

  for (guint32 seed = 0; seed < (g_test_thorough () ? 1500 : 25); seed++)
    {
      g_autofree char *scene = make_scene (seed);

      check_scene (scene, FALSE, &tally);
      check_scene (scene, TRUE, &tally);
    }
  g_test_message ("%u ruled out, %u sighted, %u traces", tally.n_ruled_out, tally.n_sighted, tally.n_traces);
  g_assert_cmpuint (MIN (tally.n_ruled_out, MIN (tally.n_sighted, tally.n_traces)), >, 300);
}

#define SENDER(more) "<model name='a'><transition on='send' channel='c' " more "/></model>"
#define RECEIVER(more)                                                                                       \
  "<model name='b'>" INTEGER ("n") "<transition on='receive' channel='c' after='1' " more "/></model>"
#define CHANNEL NO_DEADLOCK "<channel name='c' id='c'/>"

#define PORTED(name, direction, transition)                                                                  \
  "<model name='" name "' id='" name "'><port name='p' direction='" direction "' id='" name                  \
  "-p'/><channel name='c' port='" name "-p' id='" name "-c'/>" transition "</model>"

/* In each, a run violates the one property by way of something that a careless search would miss. */
static void
test_pitfalls (void)
{
  static const char *const scenes[] = {
    CHANNEL SENDER ("") RECEIVER ("guard='time &lt; 5'"),
    CHANNEL SENDER ("") RECEIVER ("guard='chance(0.5)'"),
    "<property name='p' condition='b.n == 0'/><model name='a'><transition after='1' show='scene.b.n = 1'/></model><model name='b'>" INTEGER (
        "n") "</model>",
    NO_DEADLOCK COUPLE ("a", "p", "x", "p") COUPLE ("a", "p", "y", "p") COUPLE ("b", "p", "y", "p")
        PORTED ("a", "output", "<transition on='send' channel='a-c' guard='false'/>")
            PORTED ("b", "output", "<transition on='send' channel='b-c' after='1'/>")
                PORTED ("x", "input", "<transition on='receive' channel='x-c'/>")
                    PORTED ("y", "input", "<transition on='receive' channel='y-c' guard='false'/>"),
    CHANNEL SENDER (
        "") "<model name='b'><parameter name='p' value='inf'/><transition on='receive' channel='c' after='p'/></model>",
    CHANNEL CLOCK
    "<model name='a' count='2'>" INTEGER ("n") "<transition on='send' channel='c' guard='n == 0'/></model>",
    "<property name='p' condition='b.n == 0'/>" COUPLE ("a", "o", "b", "i") "<model name='a' id='a'>" OUT (
        "o") "<transition after='1'/></model>"
             "<model name='b' id='b'>" IN ("i") INTEGER (
                 "n") "<event at='2' port='i' value='1'/><transition on='input' port='i' action='n = 1'/></model>",
    PARALLEL "<property name='p' condition='b.n != 1'/>" COUPLE ("a", "o", "b",
                                                                 "i") "<model name='a' id='a'>" OUT ("o")
        STATE (
            "s") "<state name='t' id='t' entry='out.o = 2'/><transition from='s' to='t' action='out.o = 1'/></model>"
                 "<model name='b' id='b'>" IN ("i")
                     INTEGER ("n") "<transition on='input' port='i' into='n'/></model>",
    "<model name='a'>" IN (
        "i") "<property name='p' condition='in.i != 3'/><event at='2' port='i' value='3'/><transition after='1'/></model>",
    "<model name='d' definition='true' id='d'>" INTEGER (
        "n") "<property name='p' condition='n == 0'/></model><model name='e' instance-of='d'/>"
             "<model name='a'>" VARIABLE (
                 "m", "model") "<transition after='1' action='m = create(d); m.n = 1'/></model>",
  };

  for (guint i = 0; i < G_N_ELEMENTS (scenes); i++)
    {
      g_auto (Run) run = run_open (scenes[i], ORR_RECORD_ALL);
      g_autoptr (OrrVerification) result = verify (&run, (OrrVerifyOptions){ 0 });

      g_test_message ("scene %u", i);
      run_until (&run, 100);
      orr_sim_check_deadlock (run.sim);
      g_assert_cmpuint (orr_sim_list_sightings (run.sim)->len, ==, 1);
      g_assert_cmpint (
          find_finding (result, g_array_index (orr_sim_list_sightings (run.sim), OrrSighting, 0).property)
              ->answer,
          !=, ORR_ANSWER_HOLDS);
    }
}

#define COUNTER                                                                                              \
  "<model name='a' count='3'>" INTEGER ("n") "<transition after='index + 1' action='n += index + 1'/>"

static void
test_bounds (void)
{
  g_auto (Run) run = run_open (COUNTER "<property name='p' condition='n >= 0'/></model>", ORR_RECORD_NOTHING);
  g_autoptr (OrrVerification) by_states = verify (&run, (OrrVerifyOptions){ .max_states = 10 });
  g_autoptr (OrrVerification) by_memory = verify (&run, (OrrVerifyOptions){ .max_memory = 1 << 20 });
  OrrJob job = { 0 };

  g_assert_cmpint (g_array_index (by_states->findings, OrrFinding, 0).answer, ==, ORR_ANSWER_UNKNOWN);
  assert_says (g_array_index (by_states->findings, OrrFinding, 0).reason, "10 states");
  g_assert_cmpint (g_array_index (by_memory->findings, OrrFinding, 0).answer, ==, ORR_ANSWER_UNKNOWN);
  assert_says (g_array_index (by_memory->findings, OrrFinding, 0).reason, "1 MB");
  orr_job_cancel (&job);
  g_assert_null (orr_verify (run.document, &(OrrVerifyOptions){ 0 }, &job, run.problems));
}

static void
test_monitor (void)
{
  for (OrrRecordMode record = ORR_RECORD_NOTHING; record <= ORR_RECORD_ALL; record++)
    {
      g_auto (Run) run = run_open (
          COUNTER
          "<property name='own' condition='n != 6 or index == 0'/></model>"
          "<property name='sum' kind='reachable' condition='sum(a.n) > 8'/>"
          "<property name='true' condition='sum(a.n) >= 0'/><property name='faulty' condition='nonsense'/>",
          record);
      const OrrSighting *sightings;

      run_until (&run, 20);
      sightings = (gconstpointer) orr_sim_list_sightings (run.sim)->data;
      g_assert_cmpuint (orr_sim_list_sightings (run.sim)->len, ==, 2);
      g_assert_cmpstr (sightings[0].message, ==, "“sum” came true at 00:00:04:000");
      g_assert_cmpstr (sightings[1].message, ==, "“own” was violated at 00:00:06:000, in “a[1]”");
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/verify/monitor", test_monitor);
  g_test_add_func ("/verify/bounds", test_bounds);
  g_test_add_func ("/verify/pitfalls", test_pitfalls);
  g_test_add_func ("/verify/against-runs", test_against_runs);
  return g_test_run ();
}
