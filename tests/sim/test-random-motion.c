#include "motion-fixture.h"

/* Two rigs that read each other, and hand their values between flows and controllers at random. None of that
 * may make a value jump, and the recording has to show what the run saw. */

#define N_STATES 6
#define LOOK (20 * ORR_MILLISECOND)
#define N_LOOKS 200
#define FASTEST 2500 /* degrees or metres a second */

static const char *const actions[] = {
  "move(spring, uniform(-1, 1))",
  "move(spring, 1, 0.3)",
  "move(ramp, uniform(-1, 1))",
  "move(turn, uniform(-90, 90), 0.4)",
  "move(bounce, uniform(-90, 90))",
  "move(reach, (uniform(0.5, 1), uniform(0.5, 1), 0), 0.5)",
  "move(sway, (1, uniform(0, 1), 0))",
  "glide(self, (uniform(0, 1), 1, 0), 0.7)",
  "if exists(puff) { destroy(puff) } else { puff = create(smoke) }",
  "x = x",
};
static const char *const flows[][2] = {
  { "x", "other.y - x" },
  { "y", "-other.x" },
  { "y", "fore.elbow / 100" },
  { "shoulder", "60 * cos(3 * time)" },
  { "shoulder", "other.fore.elbow - shoulder" },
  { "position.z", "x > 0 ? 1 : -1" },
  { "rotation", "(0, 0, 20 * other.x)" },
};
static const char *const guards[] = { "x > other.y", "fore.elbow > 70", "arrived(ramp)",
                                      "where(fore).y > where(other).y + 0.5" };
static const struct
{
  const char *path, *name;
} watched[] = { { "a", "x" }, { "b", "y" }, { "a", "shoulder" }, { "b", "shoulder" }, { "b/fore", "elbow" } };

#define PICK(dice, table) table[g_rand_int_range (dice, 0, G_N_ELEMENTS (table))]

static void
write_rig (GString *xml, GRand *dice, char name, char other)
{
  g_autoptr (GString) rig = g_string_new ("<model name='@' shape='box'>" REAL ("x", "0.5") REAL ("y", "0") VARIABLE (
      "puff",
      "model") "<variable name='other' type='model' initial='scene.%'/>"
               "<joint name='shoulder' id='@j' low='-170' high='170'/>"
               "<controller name='spring' drives='variable' variable='x' law='dynamic' force='sin(other.y)'/><controller name='ramp' drives='variable' variable='x' law='trapezoid'/>"
               "<controller name='turn' joint='@j'/><controller name='bounce' joint='@k' law='dynamic' damping='3'/>"
               "<controller name='reach' drives='chain' model='@f' tip='1 0 0' law='trapezoid'/><controller name='sway' drives='chain' model='@f' tip='1 0 0' law='dynamic' stiffness='9'/>"
               "<model name='fore' id='@f' position='1 0 0'><joint name='elbow' id='@k' value='60' low='20' high='150'/></model>");

  for (int i = 0; i < N_STATES; i++)
    {
      const char *const *flow = PICK (dice, flows);

      g_string_append_printf (rig, "<state name='s%d' id='@%d' entry='%s'/>", i, i, PICK (dice, actions));
      g_string_append_printf (rig, "<flow state='@%d' of='%s' rate='%s'/>", i, flow[0], flow[1]);
      g_string_append_printf (rig, "<transition from='@%d' to='@%d' after='uniform(0, 0.8)'/>", i,
                              (i + 1) % N_STATES);
      g_string_append_printf (rig, "<transition from='@%d' to='@%d' after='0.1' guard='%s'/>", i,
                              (i + 2) % N_STATES, PICK (dice, guards));
    }
  g_string_append_printf (xml, "%s</model>", g_strdelimit (g_strdelimit (rig->str, "@", name), "%", other));
}

static void
check_recording (const Run *run, double seen[][G_N_ELEMENTS (watched)], guint n_looks)
{
  g_autoptr (OrrTrace) trace = orr_sim_snapshot (run->sim);
  g_autoptr (OrrValues) values = orr_values_new (trace);
  g_auto (OrrArena) arena = { 0 };
  OrrRow row = 0;

  for (guint look = 0; look < n_looks; look++)
    {
      while (row < trace->n_rows && orr_trace_get_time (trace, row) <= look * LOOK)
        row++;
      orr_values_seek (values, trace, row);
      for (guint i = 0; i < G_N_ELEMENTS (watched); i++)
        {
          OrrExprValue value = orr_moment_read ((OrrMoment){ trace, values, look * LOOK },
                                                run_find (run, watched[i].path), watched[i].name, &arena);

          g_assert_cmpfloat_with_epsilon (orr_expr_is_number (value) ? orr_expr_get_real (value) : seen[0][i],
                                          seen[look][i], 1e-5);
        }
    }
}

/* FALSE if it ended early, which only a chain that is thrown out of reach may make it do. */
static gboolean
check_run (const char *elements)
{
  g_auto (Run) run = run_open (elements, ORR_RECORD_ALL);
  double seen[N_LOOKS][G_N_ELEMENTS (watched)];
  guint look;

  for (look = 0; look < N_LOOKS; look++)
    {
      orr_sim_run (run.sim, look * LOOK, G_MAXUINT64);
      if (orr_sim_get_ending (run.sim)->kind != ORR_ENDING_NONE)
        {
          assert_says (orr_sim_get_ending (run.sim)->message, "unreachable");
          break;
        }
      for (guint i = 0; i < G_N_ELEMENTS (watched); i++)
        {
          seen[look][i] = run_get (&run, watched[i].path, watched[i].name);
          g_assert_cmpfloat (fabs (seen[look][i] - seen[look - (look > 0)][i]), <,
                             FASTEST * (double) LOOK / ORR_SECOND);
        }
    }
  check_recording (&run, seen, look);
  return look == N_LOOKS;
}

static void
test_random_rigs (void)
{
  guint n_whole = 0, n_runs = g_test_thorough () ? 400 : 30;

  for (guint seed = 0; seed < n_runs; seed++)
    {
      g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
      g_autoptr (GString) xml =
          g_string_new ("<model name='smoke' definition='true'>" FLOW ("position.z", "scene.a.x") "</model>");

      write_rig (xml, dice, 'a', 'b');
      write_rig (xml, dice, 'b', 'a');
      g_test_message ("seed %u", seed);
      n_whole += (guint) check_run (xml->str);
    }
  g_assert_cmpuint (n_whole, >, n_runs * 2 / 3);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/random-motion/rigs", test_random_rigs);
  return g_test_run ();
}
