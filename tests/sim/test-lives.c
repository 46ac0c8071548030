#include "model/orr-placement.h"
#include "sim-fixture.h"

#define PART                                                                                                 \
  "<model name='part' id='part' definition='true'>" INTEGER (                                                \
      "weight") "<model name='tag'><variable name='mark' initial='7'/></model></model>"

/* How many models exist at that time, by the recording. */
static guint
count_recorded (const Run *run, double seconds)
{
  g_autoptr (OrrTrace) trace = orr_sim_snapshot (run->sim);
  g_autoptr (OrrValues) values = orr_values_new (trace);
  OrrTime time = (OrrTime) (seconds * ORR_SECOND);
  OrrRow row = 0;
  guint count = 0;

  while (row < trace->n_rows && orr_trace_get_time (trace, row) <= time)
    row++;
  orr_values_seek (values, trace, row);
  for (guint32 i = 1; i < trace->run->entities->len; i++)
    count += orr_moment_exists ((OrrMoment){ trace, values, time }, i);
  return count;
}

static void
test_line (void)
{
  g_auto (Run) run = run_out (PART "<model name='source' id='source'>" OUT ("x") INTEGER ("n") VARIABLE (
      "p",
      "model") "<transition after='1' guard='n &lt; 1000' action='n += 1; p = create(part); p.weight += n; out.x = p'/></model>"
               "<model name='sink' id='sink'>" IN ("x") VARIABLE ("held", "array") INTEGER ("total") VARIABLE (
                   "last",
                   "text") "<transition on='input' action='held = append(held, value); last = value.name'/>"
                           "<transition guard='len(held) > 2' action='total += held[0].weight + held[0].tag.mark; held[0].tag.mark = 0; destroy(held[0]); held = rest(held)'/></model>" COUPLE (
                               "source", "x", "sink", "x"));

  g_assert_cmpfloat (run_get (&run, "sink", "total"), ==, 998 * 999 / 2.0 + 998 * 7);
  assert_reads (&run, "sink", "last", "part#1000");
  g_assert_cmpuint (orr_sim_get_population (run.sim)->entities->len, ==, 3 + 3 * 2);
  g_assert_cmpuint (count_recorded (&run, 0.5), ==, 2);
  g_assert_cmpuint (count_recorded (&run, 1.5), ==, 4);
  g_assert_cmpuint (count_recorded (&run, 500.5), ==, 6);
}

/* Each has two models that talk, reports as it goes, and starts with what its maker gave it. */
static void
test_own_behaviour (void)
{
  g_auto (Run) run = run_out (
      "<model name='job' id='job' definition='true'>" IN ("back") OUT ("done") INTEGER ("size") INTEGER (
          "twice") "<state name='work' id='work' entry='twice = 2 * size'/><state name='end' id='end' entry='out.done = twice + value; destroy(self)'/>"
                   "<transition from='work' to='end' on='input'/>"
                   "<model name='timer' id='timer'>" OUT (
                       "ring") "<transition after='parent.size' action='out.ring = 100'/></model><coupling from='timer' from-port='ring' to-port='back'/></model>"
                               "<model name='maker' id='maker'>" IN ("done") INTEGER ("n") VARIABLE ("got",
                                                                                                     "array")
                                   VARIABLE ("j", "model") "<transition after='2' guard='n &lt; 3' action='n += 1; j = create(job); j.size = n'/><transition on='input' action='got = append(got, [time, value])'/></model>" COUPLE (
                                       "job", "done", "maker", "done"));

  assert_reads (&run, "maker", "got", "[[3, 102], [6, 104], [9, 106]]");
  assert_reads (&run, "maker", "exists(j)", "false");
  g_assert_cmpuint (count_recorded (&run, 10), ==, 1);
}

static void
test_attach (void)
{
  g_auto (Run) run = run_open (
      "<model name='box' position='1 2 0'><model name='loose' position='0 0 1'/><model name='fixed'/></model><model name='hand' position='5 0 0' rotation='0 0 90'/>"
      "<model name='boss'>" STATE ("a") STATE ("b") STATE ("c") STATE (
          "d") "<transition from='a' to='b' after='1' action='attach(parent.box.loose, parent.hand)'/>"
               "<transition from='b' to='c' after='1' action='destroy(parent.box); parent.hand.position.y += 1'/>"
               "<transition from='c' to='d' after='1' action='destroy(parent.hand)'/></model>",
      ORR_RECORD_ALL);

  run_until (&run, 1);
  assert_reads (&run, "loose",
                "distance(where(self), (1, 2, 1 + " G_STRINGIFY (
                    ORR_PLATFORM_HEIGHT) ")) < 1e-9 && parent == scene.hand",
                "true");
  run_until (&run, 2);
  assert_reads (&run, "loose",
                "distance(where(self), (1, 3, 1 + " G_STRINGIFY (ORR_PLATFORM_HEIGHT) ")) < 1e-9", "true");
  run_until (&run, 3);
  g_assert_cmpuint (count_recorded (&run, 1.5), ==, 5);
  g_assert_cmpuint (count_recorded (&run, 2.5), ==, 3);
  g_assert_cmpuint (count_recorded (&run, 3.5), ==, 1);
}

/* A model that is destroyed while it waits at a channel leaves the queue, and those who watch it are told. */
static void
test_destroyed_while_waiting (void)
{
  g_auto (Run) run = run_out ("<channel name='c' id='c'/><model name='waiter' count='2'>" INTEGER (
      "n") "<transition on='send' channel='c' guard='n == 0' value='index' action='n = 1'/></model>"
           "<model name='boss'>" VARIABLE ("got", "array") STATE ("a") STATE (
               "b") "<transition from='a' to='b' after='1' action='destroy(parent.waiter[0])'/><transition from='b' on='receive' channel='c' action='got = append(got, value)'/></model>"
                    "<model name='heir'>" VARIABLE (
                        "at",
                        "real") "<transition guard='at == 0 &amp;&amp; !exists(parent.waiter[0])' action='at = time'/></model>");

  assert_reads (&run, "boss", "got", "[1]");
  assert_reads (&run, "heir", "at", "1");
}

/* Each makes its heir and goes, so the population never grows and time never passes. */
static void
test_endless_heirs (void)
{
  g_auto (Run) run = run_open (
      "<simulation patience='1000'/><model name='heir' definition='true'><transition action='create(heir); destroy(self)'/></model>"
      "<model name='m'>" STATE ("a")
          STATE ("b") "<transition from='a' to='b' action='create(heir)'/></model>",
      ORR_RECORD_ALL);

  g_assert_true (orr_sim_step (run.sim) && orr_sim_step (run.sim));
  g_assert_cmpuint (orr_sim_count_transitions (run.sim), ==, 2);
  run_until (&run, 1);
  assert_ending (&run, ORR_ENDING_LOOP);
  g_assert_cmpuint (orr_sim_get_population (run.sim)->entities->len, ==, 4);
}

static void
test_faults (void)
{
  static const char *const cases[][2] = {
    { "p = create(part); destroy(p)' /><transition from='b' to='c' action='q = create(part); p.weight = 1",
      "“part#1” has been destroyed" },
    { "p = create(part); attach(p, p.tag)", "cannot be attached to itself" },
    { "attach(self, self)", "cannot be attached to itself" },
    { "destroy(scene)", "the scene itself" },
    { "p = self; p.weight = 1", "has nothing called “weight”" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text =
          g_strdup_printf (PART "<model name='m'>" VARIABLE ("p", "model") VARIABLE ("q", "model") STATE ("a")
                               STATE ("b") STATE ("c") "<transition from='a' to='b' action='%s'/></model>",
                           cases[i][0]);
      g_auto (Run) run = run_open (text, ORR_RECORD_ALL);

      run_until (&run, 1);
      assert_ending (&run, ORR_ENDING_FAULT);
      assert_says (orr_sim_get_ending (run.sim)->message, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/lives/line", test_line);
  g_test_add_func ("/lives/own-behaviour", test_own_behaviour);
  g_test_add_func ("/lives/attach", test_attach);
  g_test_add_func ("/lives/destroyed-while-waiting", test_destroyed_while_waiting);
  g_test_add_func ("/lives/endless-heirs", test_endless_heirs);
  g_test_add_func ("/lives/faults", test_faults);
  return g_test_run ();
}
