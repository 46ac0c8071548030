/* Runs that are long enough for every table of verdicts, against a loop over the same values. */

#include "orr-test-scene.h"

#define N_ROWS 100000

typedef struct
{
  GString *log;
  double *numbers; /* NaN for what is undefined */
} Run;

/* Short and long numbers of either sign, and tuples. Half of the later ones have been seen before. */
static Run
make_run (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);
  Run run = { g_string_new (NULL), g_new (double, N_ROWS) };

  for (int i = 0; i < N_ROWS; i++)
    {
      int limit = g_rand_boolean (random) ? 1 << 19 : 1 << 20;
      int form = g_rand_int_range (random, 0, 20);
      double number = g_rand_int_range (random, -limit, limit) / pow (10, g_rand_int_range (random, 0, 7));
      char digits[G_ASCII_DTOSTR_BUF_SIZE];
      g_autofree char *tuple = NULL;

      if (i > N_ROWS * 2 / 3 && g_rand_boolean (random))
        number = run.numbers[i - g_rand_int_range (random, 1, 1000)];
      run.numbers[i] = form == 0 ? NAN : number;
      g_ascii_formatd (digits, sizeof digits, "%.6f", number);
      tuple = g_strdup_printf ("[%s, 1]", digits);
      orr_test_log (run.log, 'Y', i, "lamp(02)", "out",
                    isnan (run.numbers[i]) ? "?"
                    : form == 1            ? tuple
                                           : digits,
                    "top(01)");
    }
  return run;
}

static void
assert_follows (const Run *run, const OrrMachine *machine)
{
  guint n_changes = 0;
  guint n_hits = 0;
  gboolean was_hit = FALSE;

  g_assert_cmpuint (machine->takings->len, ==, N_ROWS);
  for (guint row = 0; row < N_ROWS; row++)
    {
      gboolean is_hit = run->numbers[row] > -2.5 && run->numbers[row] < 40;
      guint32 state;

      n_changes += is_hit != was_hit;
      n_hits += is_hit;
      was_hit = is_hit;
      orr_machine_get_states (machine, row + 1, &state);
      g_assert_cmpuint (state, ==, is_hit);
      g_assert_cmpuint (orr_happenings_get (machine->takings, row)->index, ==, !is_hit);
      if (row % 97 == 0)
        {
          g_autofree char *text =
              orr_machine_format_variable (machine, 0, (OrrPlayhead){ .row = row + 1 }, 0);

          g_assert_cmpuint (g_ascii_strtoull (text, NULL, 10), ==, n_hits);
        }
    }
  g_assert_cmpuint (machine->changes->len, ==, n_changes);
}

static void
test_verdicts (void)
{
  static const char *const matches[] = {
    "match='range' above='-2.5' below='40'",
    "match='expression' expression='value[0] > -2.5 &amp;&amp; 40 > value[0]'",
    "match='expression' expression='out.out[0] > -2.5 &amp;&amp; 40 > out.out[0]'",
    "match='expression' expression='(state == a || state != a) &amp;&amp; value[0] > -2.5 &amp;&amp; 40 > value[0]'",
  };
  g_autoptr (GString) scene = g_string_new (NULL);
  g_autoptr (OrrProject) project = NULL;
  Run run = make_run ();

  for (guint i = 0; i < G_N_ELEMENTS (matches); i++)
    g_string_append_printf (
        scene,
        "<model name='%u' logged-as='lamp'><variable name='n'/><state name='a'/><state name='b'/>"
        "<rule to='b' %s action='n += 1'/><rule to='a'/></model>",
        i, matches[i]);
  project = orr_test_open (run.log->str, scene->str);
  for (guint i = 0; i < G_N_ELEMENTS (matches); i++)
    {
      const OrrNode *model =
          orr_test_find (orr_project_get_document (project), (char[]){ (char) ('0' + i), 0 });

      assert_follows (&run, orr_visual_get_machine (orr_project_get_visual (project), model->id));
    }
  g_string_free (run.log, TRUE);
  g_free (run.numbers);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/long-runs/verdicts", test_verdicts);
  return g_test_run ();
}
