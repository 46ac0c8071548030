#include "motion-fixture.h"

#define SWING REAL ("x", "1") REAL ("v", "0") FLOW ("x", "v") FLOW ("v", "-x")
#define PAIR                                                                                                 \
  MODEL ("a", REAL ("x", "1") FLOW ("x", "scene.b.y")) MODEL ("b", REAL ("y", "0") FLOW ("y", "-scene.a.x"))
#define BALL(height, gravity, restitution)                                                                   \
  MODEL ("ball", REAL ("z", height) REAL ("v", "0") REAL ("last", "0") INTEGER ("n") FLOW ("z", "v")         \
                     FLOW ("v", "-" gravity) "<transition guard='z &lt;= 0' action='v *= -" restitution      \
                                             "; n += 1; last = time'/>")

static void
test_closed_forms (void)
{
  g_auto (Run) run = run_open (MODEL ("swing", SWING) MODEL ("decay", REAL ("x", "3") FLOW ("x", "-x / 2"))
                                   MODEL ("driven", REAL ("x", "0") FLOW ("x", "cos(3 * time)"))
                                       MODEL ("orbit", AT_START ("position = (2, 0, 0)")
                                                           FLOW ("position", "cross((0, 0, 1), position)")
                                                               FLOW ("rotation.z", "30")),
                               ORR_RECORD_NOTHING);

  for (int i = 1; i * 0.37 < 20; i++)
    {
      double t = i * 0.37;

      run_until (&run, t);
      assert_near (&run, "swing", "x", cos (t), 2e-7);
      assert_near (&run, "decay", "x", 3 * exp (-t / 2), 1e-7);
      assert_near (&run, "driven", "x", sin (3 * t) / 3, 2e-7);
      assert_near (&run, "orbit", "position.y", 2 * sin (t), 5e-7);
      assert_near (&run, "orbit", "rotation.z", 30 * t, 1e-9);
    }
}

static void
test_recording (void)
{
  g_auto (Run) run = run_for (MODEL ("swing", SWING), 10);
  g_autoptr (OrrTrace) trace = orr_sim_snapshot (run.sim);
  g_autoptr (OrrValues) values = orr_values_new (trace);
  g_auto (OrrArena) arena = { 0 };
  OrrRow row = trace->n_rows;

  for (OrrTime time = 10 * ORR_SECOND; time > 0; time -= 77 * ORR_MILLISECOND)
    {
      while (orr_trace_get_time (trace, row - 1) > time)
        row--;
      orr_values_seek (values, trace, row);
      g_assert_cmpfloat_with_epsilon (
          orr_moment_read ((OrrMoment){ trace, values, time }, 1, "x", &arena).real,
          cos ((double) time / ORR_SECOND), 2e-7);
    }
}

static void
test_states (void)
{
  g_auto (Run) run = run_for (
      MODEL ("m",
             STATE ("a") STATE ("b") STATE ("c") REAL ("x", "0") FLOW ("position", "(1, 1, 0)")
                 FLOW_IN ("b", "position.y", "-2") FLOW_IN ("b", "x", "1") FLOW_IN (
                     "b", "x",
                     "2") "<transition from='a' to='b' after='1'/><transition from='b' to='c' after='2'/>"),
      4);

  assert_reads (&run, "m", "position", "(4, -2, 0)");
  assert_reads (&run, "m", "x", "6");
}

static void
test_other_models (void)
{
  g_auto (Run) run =
      run_for (PAIR MODEL ("valve", REAL ("flow", "1") "<transition after='2' action='flow += 1'/>")
                   MODEL ("tank", REAL ("level", "0") FLOW ("level", "scene.valve.flow"))
                       MODEL ("cart", AT_START ("glide(self, (4, 0, 0), 2)") FLOW ("rotation.z", "0"))
                           MODEL ("meter", REAL ("area", "0") FLOW ("area", "where(scene.cart).x")),
               5);

  assert_near (&run, "a", "x", cos (5), 1e-7);
  assert_near (&run, "b", "y", -sin (5), 1e-7);
  assert_near (&run, "tank", "level", 2 + 4 + 3, 1e-9);
  assert_near (&run, "meter", "area", 4 + 3 * 4, 1e-9);
}

static void
test_switching_rate (void)
{
  g_auto (Run) run =
      run_for (MODEL ("m", REAL ("x", "0") FLOW ("x", "time > 50 and time &lt; 50.01 ? 100 : 0")
                               REAL ("y", "0") FLOW ("y", "y &lt; 2 ? 1 : 3")),
               100);

  assert_near (&run, "m", "x", 1, 1e-6);
  assert_near (&run, "m", "y", 2 + 98 * 3, 1e-6);
}

static void
test_rest (void)
{
  g_auto (Run) run =
      run_out (MODEL ("m", STATE ("a") STATE ("b") REAL ("x", "0") FLOW (
                               "x", "state == a ? 1 : 0") "<transition from='a' to='b' guard='x >= 3'/>"));

  g_assert_cmpint (orr_sim_get_time (run.sim), ==, 3 * ORR_SECOND);
}

static void
test_crossings (void)
{
  static const struct
  {
    const char *guard;
    double at;
  } cases[] = {
    { "scene.m.x &lt; 0", G_PI / 2 },
    { "scene.m.x == 0.5", G_PI / 3 },
    { "scene.m.x &lt; -0.9999", G_PI - 0.01414225347751 },
    { "scene.m.x &lt; 0.5 and scene.m.x > 0.499999", G_PI / 3 },
    { "time >= 12.5", 12.5 },
    { "time == 2.0000000005", 2 },
    { "time > 20 and sin(10 * time) > 0.999999", (G_PI / 2 + 64 * G_PI - 0.00141421368) / 10 },
    { "time % 7 > 6.999", 6.999 },
    { "floor(time) == 9", 9 },
    { "abs(scene.cart.position.x - 3) &lt; 1e-6", 3 - 1e-6 },
    { "(scene.cart.position.x - 8) ^ 2 &lt; 1e-8", 8 - 1e-4 },
    { "scene.cart.position == (10, 0, 0)", 10 },
    { "scene.m.x > 1.001", -1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *elements = g_strdup_printf (
          "<simulation tolerance='1e-11'/>" MODEL ("m", SWING)
              MODEL ("cart", AT_START ("glide(self, (10, 0, 0), 10)") FLOW ("rotation.z", "0")) MODEL (
                  "w", REAL ("at", "-1") "<transition guard='at &lt; 0 and (%s)' action='at = time'/>"),
          cases[i].guard);
      g_auto (Run) run = run_for (elements, 25);

      g_test_message ("%s", cases[i].guard);
      assert_near (&run, "w", "at", cases[i].at, 2e-8);
    }
}

static void
test_many_bounces (void)
{
  g_auto (Run) run = run_for (BALL ("1.3", "9.81", "0.997"), 300);
  double fall = sqrt (2 * 1.3 / 9.81), n = run_get (&run, "ball", "n");

  g_assert_cmpfloat (n, >, 600);
  assert_near (&run, "ball", "last", fall * (1 + 2 * 0.997 * (1 - pow (0.997, n - 1)) / 0.003), 2e-9);
}

/* It lands on whole seconds, where the guard still holds after the bounce. */
static void
test_exact_landing (void)
{
  g_auto (Run) run = run_for (BALL ("5", "10", "1"), 20);

  assert_reads (&run, "ball", "n", "10");
  assert_near (&run, "ball", "last", 19, 2e-9);
}

static void
test_zeno (void)
{
  g_auto (Run) run = run_open (BALL ("1", "9.81", "0.5"), ORR_RECORD_NOTHING);

  run_until (&run, 10);
  g_assert_cmpint (orr_sim_get_ending (run.sim)->kind, ==, ORR_ENDING_LOOP);
  g_assert_cmpfloat_with_epsilon ((double) orr_sim_get_time (run.sim) / ORR_SECOND, 3 * sqrt (2 / 9.81),
                                  1e-2);
}

/* A thermostat without hysteresis. */
static void
test_chatter (void)
{
  g_auto (Run) run = run_open (
      MODEL (
          "m",
          STATE ("on") STATE ("off") REAL ("x", "0") FLOW_IN ("on", "x", "3") FLOW_IN (
              "off", "x",
              "-1") "<transition from='on' to='off' guard='x > 1'/><transition from='off' to='on' guard='x &lt; 1'/>"),
      ORR_RECORD_NOTHING);

  run_until (&run, 10);
  assert_ending (&run, ORR_ENDING_LOOP);
  g_assert_cmpfloat_with_epsilon ((double) orr_sim_get_time (run.sim) / ORR_SECOND, 1.0 / 3, 1e-3);
}

/* The rate is undefined just past the guard. */
static void
test_draining_tank (void)
{
  g_auto (Run) run = run_for (
      MODEL ("tank",
             STATE ("a") STATE ("b") REAL ("h", "4") REAL ("at", "0") FLOW_IN (
                 "a", "h", "-sqrt(h)") "<transition from='a' to='b' guard='h &lt;= 0' action='at = time'/>"),
      5);

  assert_near (&run, "tank", "at", 4, 1e-4);
}

static void
test_joint_limits (void)
{
  g_auto (Run) run = run_open (MODEL ("m", "<joint name='j' low='-0.5' high='0.5'/>" FLOW ("j", "cos(time)"))
                                   WATCHER ("w", "scene.m.j >= 0.5"),
                               ORR_RECORD_ALL);

  run_until (&run, 1.5);
  assert_reads (&run, "m", "j", "0.5");
  assert_near (&run, "w", "at", G_PI / 6, 1e-7);
  run_until (&run, 2.5);
  assert_near (&run, "m", "j", sin (2.5) - 0.5, 1e-7);
  run_until (&run, 4.5);
  assert_reads (&run, "m", "j", "-0.5");
}

static void
test_faults (void)
{
  g_assert_cmpfloat_with_epsilon (
      assert_fault (MODEL ("m", REAL ("x", "1") FLOW ("x", "x ^ 2")), "“x” grows without bound"), 1, 1e-5);
  assert_fault (MODEL ("m", REAL ("x", "1") FLOW ("x", "x")), "grows without bound");
  assert_fault (MODEL ("m", REAL ("x", "0") FLOW ("x", "-1e6 * (x - cos(time))")), "too stiff");
  assert_fault (MODEL ("m", REAL ("x", "0") FLOW ("x", "-1e12 * (x - cos(time))")), "too stiff");
  g_assert_cmpfloat_with_epsilon (
      assert_fault (MODEL ("m", REAL ("x", "1") FLOW ("x", "-sign(x)")), "too stiff"), 1, 1e-3);
  g_assert_cmpfloat_with_epsilon (
      assert_fault (MODEL ("m", REAL ("x", "0") FLOW ("x", "sqrt(2 - time)")), "m"), 2, 1e-6);
  g_assert_cmpfloat_with_epsilon (assert_fault (WATCHER ("w", "sqrt(3 - time) > 5"), "w"), 3, 1e-6);
  assert_refused (MODEL ("m", INTEGER ("n") FLOW ("n", "1")), "real");
}

/* Fast is not stiff, and nor is a value that has long settled. */
static void
test_not_stiff (void)
{
  g_auto (Run) fast = run_for (
      MODEL ("m", REAL ("x", "1") REAL ("v", "0") FLOW ("x", "1e5 * v") FLOW ("v", "-1e5 * x")), 0.005);
  g_auto (Run) settled = run_for (MODEL ("m", REAL ("x", "0") FLOW ("x", "100 * (1 - x)")), 200);

  assert_near (&fast, "m", "x", cos (500), 1e-5);
  assert_near (&settled, "m", "x", 1, 1e-7);
}

static void
test_slicing (void)
{
  assert_slicing_is_harmless (PAIR BALL ("1", "9.81", "0.95") WATCHER ("w", "scene.a.x > scene.ball.z + 0.9"),
                              8);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/flows/closed-forms", test_closed_forms);
  g_test_add_func ("/flows/recording", test_recording);
  g_test_add_func ("/flows/states", test_states);
  g_test_add_func ("/flows/other-models", test_other_models);
  g_test_add_func ("/flows/switching-rate", test_switching_rate);
  g_test_add_func ("/flows/rest", test_rest);
  g_test_add_func ("/flows/crossings", test_crossings);
  g_test_add_func ("/flows/many-bounces", test_many_bounces);
  g_test_add_func ("/flows/exact-landing", test_exact_landing);
  g_test_add_func ("/flows/zeno", test_zeno);
  g_test_add_func ("/flows/chatter", test_chatter);
  g_test_add_func ("/flows/draining-tank", test_draining_tank);
  g_test_add_func ("/flows/joint-limits", test_joint_limits);
  g_test_add_func ("/flows/faults", test_faults);
  g_test_add_func ("/flows/not-stiff", test_not_stiff);
  g_test_add_func ("/flows/slicing", test_slicing);
  return g_test_run ();
}
