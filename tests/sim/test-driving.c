#include "sim-fixture.h"

/* What a debugger does to a run. */

#define SHOP                                                                                                                                                                                          \
  "<channel name='desk' id='desk'/>"                                                                                                                                                                  \
  "<model name='bag' id='bag' definition='true'><variable name='size' type='real' initial='uniform(1, 2)'/></model>"                                                                                  \
  "<model name='customer' id='customer' count='3'>" OUT ("left") INTEGER ("visits") STATE ("shop") STATE (                                                                                            \
      "pay") "<transition from='shop' to='pay' after='uniform_int(1, 3)'/><transition from='pay' to='shop' on='send' channel='desk' guard='chance(0.9)' value='uniform(0, 1)' action='visits += 1'/>" \
             "<transition from='pay' to='shop' after='2' action='out.left = index'/></model>"                                                                                                         \
             "<model name='till' id='till'>" IN ("left") VARIABLE ("sum", "real") VARIABLE ("held", "model")                                                                                          \
                 STATE ("open") STATE (                                                                                                                                                               \
                     "busy") "<transition from='open' to='busy' on='receive' channel='desk' action='held = create(bag); sum += value * held.size'/>"                                                  \
                             "<transition from='busy' to='open' guard='since > held.size' action='destroy(held)'/><transition on='input' action='sum -= value'/></model>" COUPLE (                    \
                                 "customer", "left", "till", "left")

static void
look_around (const Run *run)
{
  g_autoptr (GArray) all = orr_sim_list_options (run->sim, ORR_NONE);
  g_autoptr (GArray) own = orr_sim_list_options (run->sim, run_find (run, "customer[1]"));
  g_autoptr (GArray) pending = orr_sim_list_pending (run->sim, 3);

  g_assert_cmpfloat (run_get (run, "customer[0]", "uniform(1, 2)"), >, 1);
  g_assert_cmpuint (own->len, ==, 3);
}

static void
test_slicing (gconstpointer text)
{
  g_auto (Run) whole = run_open (text, ORR_RECORD_ALL), sliced = run_open (text, ORR_RECORD_ALL),
               silent = run_open (text, ORR_RECORD_NOTHING);
  g_autofree char *expected = NULL, *found = NULL;

  run_until (&whole, 200);
  run_until (&silent, 200);
  while (orr_sim_get_time (sliced.sim) < 190 * ORR_SECOND)
    {
      if (g_test_rand_bit ())
        g_assert_true (orr_sim_step (sliced.sim));
      else
        orr_sim_run (sliced.sim,
                     orr_sim_get_time (sliced.sim) + g_test_rand_int_range (0, 2000) * ORR_MILLISECOND,
                     (guint64) g_test_rand_int_range (1, 9));
      look_around (&sliced);
    }
  run_until (&sliced, 200);
  assert_ending (&whole, ORR_ENDING_NONE);
  expected = run_dump (&whole);
  found = run_dump (&sliced);
  g_assert_cmpstr (found, ==, expected);
  g_assert_cmpfloat (run_get (&silent, "till", "sum"), ==, run_get (&whole, "till", "sum"));
  g_assert_cmpuint (orr_sim_count_transitions (silent.sim), ==, orr_sim_count_transitions (whole.sim));
}

static void
test_catch_up (gconstpointer text)
{
  g_auto (Run) first = run_open (text, ORR_RECORD_ALL), second = run_open (text, ORR_RECORD_COUNT);

  for (guint i = 0; i < 60; i++)
    {
      g_autoptr (OrrTrace) trace = NULL;

      if (i % 4 == 0)
        orr_sim_run (first.sim, orr_sim_get_time (first.sim) + 700 * ORR_MILLISECOND, G_MAXUINT64);
      else
        orr_sim_step (first.sim);
      trace = orr_sim_snapshot (first.sim);
      g_assert_true (
          orr_sim_catch_up (second.sim, (OrrPlayhead){ orr_sim_get_time (first.sim), trace->n_rows }, NULL));
      g_assert_cmpint (orr_sim_get_time (second.sim), ==, orr_sim_get_time (first.sim));
      g_assert_cmpuint (orr_sim_count_transitions (second.sim), ==, orr_sim_count_transitions (first.sim));
    }
}

static OrrInput
make_input (const Run *run, const char *path)
{
  return (OrrInput){ orr_sim_get_time (run->sim), orr_sim_count_instant (run->sim),
                     orr_population_get (orr_sim_get_population (run->sim), run_find (run, path))->key };
}

/* Inputs and choices that are made as the run goes give the same rows as a run that has them from the start.
 */
static void
test_inputs_again (gconstpointer text)
{
  g_auto (Run) live = run_open (text, ORR_RECORD_ALL), again = { 0 };
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (OrrInput));
  g_autofree char *expected = NULL, *found = NULL;

  for (guint i = 0; i < 100; i++)
    {
      g_autoptr (GArray) options = orr_sim_list_options (live.sim, ORR_NONE);
      OrrInput input = make_input (&live, "till");

      if (options->len > 0 && g_test_rand_bit ())
        {
          const OrrOption *option =
              &g_array_index (options, OrrOption, g_test_rand_int_range (0, (gint32) options->len));

          input.entity = orr_population_get (orr_sim_get_population (live.sim), option->entity)->key;
          input.transition = option->transition;
        }
      else
        {
          input.port = (char *) "left";
          input.value = (char *) "1 / 4";
        }
      g_assert_true (orr_sim_add_input (live.sim, &input, NULL));
      g_array_append_val (inputs, input);
      for (int n = g_test_rand_int_range (1, 5); n > 0; n--)
        orr_sim_step (live.sim);
    }
  again = run_try (text, (OrrSimOptions){ ORR_RECORD_ALL, inputs });
  run_until (&live, 300);
  run_until (&again, 300);
  assert_ending (&live, ORR_ENDING_NONE);
  expected = run_dump (&live);
  found = run_dump (&again);
  g_assert_cmpstr (found, ==, expected);
}

/* Looking at a run that moves leaves no trace either. */
static void
test_example (gconstpointer name)
{
  g_autofree char *relative = g_strdup_printf ("data/examples/%s.orrery", (const char *) name);
  g_autofree char *path = orr_test_source_path (relative);
  g_auto (Run) whole = run_load (path), sliced = run_load (path);
  g_autofree char *expected = NULL, *found = NULL;
  int end = g_str_equal (name, "factory") ? 40 : 3;

  run_until (&whole, end);
  for (OrrTime time = 0; time < end * ORR_SECOND;
       time += g_test_rand_int_range (0, 30) * end * ORR_MILLISECOND)
    {
      orr_sim_run (sliced.sim, time, (guint64) g_test_rand_int_range (1, 200));
      for (guint32 i = 0; i < MIN (orr_sim_get_population (sliced.sim)->entities->len, 40); i++)
        {
          g_auto (OrrArena) arena = { 0 };
          OrrExprValue value;

          g_array_unref (orr_sim_list_options (sliced.sim, i));
          orr_sim_evaluate (sliced.sim, i, "where(self)", &arena, &value, NULL);
        }
      g_array_unref (orr_sim_list_pending (sliced.sim, 10));
    }
  run_until (&sliced, end);
  expected = run_dump (&whole);
  found = run_dump (&sliced);
  g_assert_true (g_str_equal (found, expected));
}

#define CHOOSER                                                                                                                                                                             \
  "<channel name='c' id='c'/><channel name='d' id='d'/><model name='m'>" IN ("in") INTEGER ("n") STATE ("a")                                                                                \
      STATE (                                                                                                                                                                               \
          "b") "<transition from='a' after='1' action='n += 1'/><transition from='b'  after='1' guard='false'/><transition from='a' after='5' to='b'/><transition from='a' guard='n > 9'/>" \
               "<transition on='input' action='n += value'/><transition from='a' on='send' channel='c'/><transition from='a' to='b' after='1' on='send' channel='d' value='8'/></model>"    \
               "<model name='other'>" INTEGER (                                                                                                                                             \
                   "y") "<transition on='receive' channel='d' into='y' after='1'/></model>"

static void
test_options (void)
{
  static const OrrVerdict verdicts[] = { ORR_VERDICT_ENABLED, ORR_VERDICT_OTHER_STATE, ORR_VERDICT_WAITING,
                                         ORR_VERDICT_GUARD,   ORR_VERDICT_NO_INPUT,    ORR_VERDICT_NO_PARTNER,
                                         ORR_VERDICT_ENABLED };
  g_auto (Run) run = run_open (CHOOSER, ORR_RECORD_COUNT);
  g_autoptr (GArray) pending = orr_sim_list_pending (run.sim, 9);
  g_autoptr (GArray) options = NULL, enabled = NULL;
  OrrInput input;

  orr_sim_catch_up (run.sim, (OrrPlayhead){ ORR_SECOND }, NULL);
  options = orr_sim_list_options (run.sim, run_find (&run, "m"));
  enabled = orr_sim_list_options (run.sim, ORR_NONE);
  g_assert_cmpuint (options->len, ==, G_N_ELEMENTS (verdicts));
  for (guint i = 0; i < options->len; i++)
    g_assert_cmpint (g_array_index (options, OrrOption, i).verdict, ==, verdicts[i]);
  g_assert_cmpint (g_array_index (options, OrrOption, 2).due, ==, 5 * ORR_SECOND);
  g_assert_cmpuint (g_array_index (options, OrrOption, 6).partner, ==, run_find (&run, "other"));
  g_assert_cmpuint (enabled->len, ==, 3);
  g_assert_cmpuint (pending->len, ==, 2);
  g_assert_cmpint (g_array_index (pending, OrrPending, 0).time, ==, ORR_SECOND);
  g_assert_cmpuint (g_array_index (pending, OrrPending, 0).node, ==,
                    g_array_index (options, OrrOption, 0).transition);

  /* The last of the two is taken by hand, where the run would take the first. */
  input = make_input (&run, "m");
  input.transition = g_array_index (options, OrrOption, 6).transition;
  g_assert_true (orr_sim_add_input (run.sim, &input, NULL));
  g_assert_true (orr_sim_step (run.sim));
  assert_reads (&run, NULL, "[m.n, other.y]", "[0, 8]");
}

static void
test_bad_inputs (void)
{
  g_auto (Run) run = run_out ("<model name='m'>" IN ("in")
                                  INTEGER ("n") "<transition on='input' action='n += value'/></model>");
  OrrInput good = make_input (&run, "m"), bad[4];

  run_until (&run, 5);
  good = (OrrInput){ 5 * ORR_SECOND, ORR_NONE, good.entity, (char *) "IN", (char *) "2 + 2" };
  bad[0] = bad[1] = bad[2] = bad[3] = good;
  bad[0].time = ORR_SECOND;
  bad[1].entity++;
  bad[2].port = (char *) "other";
  bad[3].value = (char *) "1 / 0";
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (orr_sim_add_input (run.sim, &bad[i], &error));
      g_assert_nonnull (error);
    }
  g_assert_true (orr_sim_add_input (run.sim, &good, NULL));
  run_until (&run, INFINITY);
  assert_reads (&run, "m", "n", "4");
  g_assert_cmpint (orr_sim_get_ending (run.sim)->time, ==, 5 * ORR_SECOND);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_data_func ("/driving/select/slicing", SHOP, test_slicing);
  g_test_add_data_func ("/driving/parallel/slicing", PARALLEL SHOP, test_slicing);
  g_test_add_data_func ("/driving/select/catch-up", SHOP, test_catch_up);
  g_test_add_data_func ("/driving/parallel/catch-up", PARALLEL SHOP, test_catch_up);
  g_test_add_data_func ("/driving/select/inputs-again", SHOP, test_inputs_again);
  g_test_add_data_func ("/driving/parallel/inputs-again", PARALLEL SHOP, test_inputs_again);
  g_test_add_data_func ("/driving/examples/drop", "drop", test_example);
  g_test_add_data_func ("/driving/examples/biped", "biped", test_example);
  g_test_add_data_func ("/driving/examples/factory", "factory", test_example);
  g_test_add_func ("/driving/options", test_options);
  g_test_add_func ("/driving/bad-inputs", test_bad_inputs);
  return g_test_run ();
}
