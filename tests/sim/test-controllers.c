#include "motion-fixture.h"

#define X REAL ("x", "0")
#define ON_X(settings) "<controller name='c' id='c' drives='variable' variable='x' " settings "/>"
#define NOTE_ARRIVAL REAL ("at", "-1") "<transition guard='at &lt; 0 and arrived(c)' action='at = time'/>"
#define ONCE(after, action)                                                                                  \
  INTEGER ("done") "<transition after='" after "' guard='done == 0' action='done = 1; " action "'/>"

/* Two links of a metre, which start straight along X. */
#define ARM(settings, parts)                                                                                 \
  MODEL ("arm",                                                                                              \
         "<joint name='shoulder'/><controller name='c' drives='chain' model='fore' tip='1 0 0' " settings    \
         "/>" parts                                                                                          \
         "<model name='fore' id='fore' position='1 0 0'><joint name='elbow' low='0' high='170'/></model>")
#define TIP "where(fore, (1, 0, 0))"

static void
test_rate (void)
{
  g_auto (Run) run = run_for (MODEL ("m", X ON_X ("speed='2'") AT_START ("move(c, -5)") NOTE_ARRIVAL), 1);

  assert_reads (&run, "m", "x", "-2");
  run_until (&run, INFINITY);
  assert_ending (&run, ORR_ENDING_QUIET);
  assert_reads (&run, "m", "(x, at)", "(-5, 2.5, 0)");
}

static void
test_trapezoid (void)
{
  g_auto (Run) run =
      run_for (MODEL ("m", X ON_X ("law='trapezoid' speed='2' acceleration='1'") AT_START ("move(c, 10)")
                               NOTE_ARRIVAL) WATCHER ("switch", "scene.m.x >= 9.5"),
               1);

  assert_near (&run, "m", "x", 0.5, 1e-12);
  run_until (&run, 3);
  assert_near (&run, "m", "x", 4, 1e-12);
  run_until (&run, 10);
  assert_reads (&run, "m", "(x, at)", "(10, 7, 0)");
  assert_near (&run, "switch", "at", 6, 2e-9);
}

/* At 3 s it is at 4 and doing 2. It brakes to 6, and comes back in 5 s more. */
static void
test_retargeting (void)
{
  g_auto (Run) run = run_for (MODEL ("m", X ON_X ("law='trapezoid' speed='2' acceleration='1'")
                                              AT_START ("move(c, 10)") ONCE ("3", "move(c, 0)") NOTE_ARRIVAL),
                              5);

  assert_near (&run, "m", "x", 6, 1e-12);
  run_until (&run, 20);
  assert_reads (&run, "m", "(x, at)", "(0, 10, 0)");
}

static void
test_path (void)
{
  g_auto (Run) run = run_for (
      MODEL (
          "m",
          "<controller name='c' drives='position' law='path'/><point name='a' position='0 0 1'/><point name='b' position='3 0 1'/>" AT_START (
              "move(c, (3, 0, 0))") ONCE ("6", "move(c, (0, 0, 0))") NOTE_ARRIVAL),
      2.5);

  assert_near (&run, "m", "norm(position - (1.5, 0, 1))", 0, 1e-9);
  run_until (&run, 8);
  assert_reads (&run, "m", "at", "5");
  assert_near (&run, "m", "norm(position - (2, 0, 1))", 0, 1e-9);
}

static void
test_limits (void)
{
  g_auto (Run) run = run_for (
      MODEL (
          "m",
          "<joint name='j' id='j' low='-10' high='40'/><controller name='c' joint='j' speed='20'/>" AT_START (
              "move(c, 90)") NOTE_ARRIVAL),
      5);

  assert_reads (&run, "m", "(j, at)", "(40, 2, 0)");
}

static void
test_spring (void)
{
  g_auto (Run) run = run_open (
      MODEL (
          "m",
          X ON_X ("law='dynamic' mass='2' stiffness='50' damping='4'") AT_START (
              "move(c, 1)")) "<model name='critical'>" X
                             "<controller name='c' drives='variable' variable='x' law='dynamic'/>" AT_START (
                                 "move(c, 1)") NOTE_ARRIVAL
      "</model>"
      "<model name='hung'>" X
      "<controller name='c' drives='variable' variable='x' law='dynamic' force='-9.81'/></model>",
      ORR_RECORD_ALL);
  double at;

  for (int i = 1; i * 0.1 < 3; i++)
    {
      double t = i * 0.1, w = sqrt (24);

      run_until (&run, t);
      assert_near (&run, "m", "x", 1 - exp (-t) * (cos (w * t) + sin (w * t) / w), 1e-6);
    }
  run_until (&run, INFINITY);
  assert_ending (&run, ORR_ENDING_QUIET);
  assert_reads (&run, "m", "x", "1");
  assert_near (&run, "hung", "x", -0.0981, 1e-9);
  /* What is left of the way, and its speed over its frequency, come to a thousandth. */
  at = run_get (&run, "critical", "at");
  g_assert_cmpfloat_with_epsilon ((1 + 20 * at) * exp (-10 * at), 1e-3, 1e-7);
}

/* It would swing to 2, loses its speed at the stop, and then swings about its goal from there. */
static void
test_spring_at_limit (void)
{
  g_auto (Run) run = run_for (
      MODEL (
          "m",
          "<joint name='j' id='j' kind='prismatic' low='-5' high='1.5'/><controller name='c' joint='j' law='dynamic' stiffness='1' damping='0'/>" AT_START (
              "move(c, 1)")),
      5);

  assert_near (&run, "m", "j", 1 + 0.5 * cos (5 - 2 * G_PI / 3), 1e-6);
}

/* The same machine, and the same time for the move, under each law. */
static void
test_swapping (void)
{
  static const char *const laws[] = { "rate", "trapezoid", "path", "dynamic" };

  for (guint i = 0; i < G_N_ELEMENTS (laws); i++)
    {
      g_autofree char *elements = g_strdup_printf (
          MODEL (
              "m",
              X ON_X ("speed='99'") "<controller name='d' id='d' drives='variable' variable='x' law='%s' stiffness='1e4' replaces='c' when='true'/>" AT_START (
                  "move(c, 3, 2)") NOTE_ARRIVAL),
          laws[i]);
      g_auto (Run) run = run_for (elements, 1);

      assert_near (&run, "m", "x", 1.5, 1e-3);
      run_until (&run, 5);
      assert_near (&run, "m", "at", 2, 0.01);
      assert_reads (&run, "m", "x", "3");
    }
}

static void
test_taking_over (void)
{
  g_auto (Run) assigned =
      run_for (MODEL ("m", X ON_X ("") AT_START ("move(c, 10)") ONCE ("2", "x = -1") NOTE_ARRIVAL), 20);
  g_auto (Run) flowing = run_for (MODEL ("m", X ON_X ("") FLOW ("x", "-1") ONCE ("2", "move(c, 1)")), 7);

  assert_reads (&assigned, "m", "(x, at)", "(-1, 2, 0)");
  assert_near (&flowing, "m", "x", -1, 1e-12);
}

static void
test_chain (void)
{
  g_auto (Run) run = run_open (ARM ("", AT_START ("move(c, (0.2, 1, 0), 2)") NOTE_ARRIVAL), ORR_RECORD_ALL);

  for (int i = 1; i * 0.013 < 2; i++)
    {
      double t = i * 0.013, x = 2 - 0.9 * t, y = t / 2;

      run_until (&run, t);
      assert_near (&run, "arm", TIP ".x", x, 2e-5);
      assert_near (&run, "arm", TIP ".y", y, 2e-5);
      assert_near (&run, "fore", "elbow", acos ((x * x + y * y - 2) / 2) * 180 / G_PI, 0.02);
    }
  run_until (&run, INFINITY);
  assert_reads (&run, "arm", "at", "2");
  assert_near (&run, "arm", "norm(" TIP " - (0.2, 1, 0))", 0, 1e-9);
}

/* The straight way leads through the shoulder, which the elbow's limit keeps the tip from. */
static void
test_swinging_round (void)
{
  g_auto (Run) run = run_for (
      ARM ("frame='world'", AT_START ("move(c, (-1, 0, 0), 2)") ONCE ("3", "move(c, (-1, 1, 0), 1)")), 0.5);

  assert_near (&run, "arm", "shoulder", 120.0 / 4, 1e-3);
  assert_near (&run, "fore", "elbow", 120.0 / 4, 1e-3);
  run_until (&run, 2);
  assert_near (&run, "arm", "norm(" TIP " - (-1, 0, 0))", 0, 1e-9);
  run_until (&run, 3.5);
  assert_near (&run, "arm", "norm(" TIP " - (-1, 0.5, 0))", 0, 2e-5);
}

static void
test_dynamic_chain (void)
{
  g_auto (Run) run =
      run_open (ARM ("law='dynamic' stiffness='4'", AT_START ("move(c, (1, 0, 0))")), ORR_RECORD_ALL);

  for (int i = 1; i * 0.11 < 5; i++)
    {
      double t = i * 0.11;

      run_until (&run, t);
      assert_near (&run, "arm", TIP ".x", 1 + (1 + 2 * t) * exp (-2 * t), 2e-5);
    }
  run_until (&run, INFINITY);
  assert_ending (&run, ORR_ENDING_QUIET);
}

#define CARRIED_ARM                                                                                          \
  ARM ("frame='world'", AT_START ("move(c, (1, 1, 0), 0)") FLOW ("position.x", "1") FLOW ("rotation.z", "10"))

static void
test_holding_in_world (void)
{
  g_auto (Run) run = run_open (CARRIED_ARM, ORR_RECORD_ALL);

  for (int i = 1; i * 0.03 < 2.7; i++)
    {
      double t = i * 0.03;

      run_until (&run, t);
      assert_near (&run, "arm", "norm(" TIP " - (1, 1, 0))", 0, 2e-5);
    }
  g_assert_cmpfloat_with_epsilon (assert_fault (CARRIED_ARM, "unreachable"), 1 + sqrt (3), 1e-3);
  assert_slicing_is_harmless (CARRIED_ARM, 2.5);
}

static void
test_attaching (void)
{
  g_auto (Run) run = run_for (
      "<model name='table' position='1 2 0' rotation='0 0 30'><model name='part' position='1 0 0' rotation='20 0 0'/></model>"
      "<model name='crane' position='0 0 3' rotation='90 0 0' shape='box'><joint name='j' axis='0 1 0'/>" FLOW (
          "j", "45") ONCE ("2", "attach(scene.table.part, self)") "</model>",
      2);

  assert_near (&run, "part", "norm(where(self) - (1 + sqrt(3) / 2, 2.5, 0.22))", 0, 1e-12);
  assert_near (&run, "part", "norm(where(self, (1, 0, 0)) - (1 + sqrt(3), 3, 0.22))", 0, 1e-12);
  run_until (&run, 6);
  assert_near (&run, "part", "norm(where(self) - (-1 - sqrt(3) / 2, -2.5, 0.22))", 0, 1e-12);
}

static void
test_faults (void)
{
  g_assert_cmpfloat (
      assert_fault (ARM ("", ONCE ("1", "move(c, (0, 2.5, 0))")),
                    "the target (0, 2.5, 0) is unreachable for “c”: its tip falls 0.5 m short"),
      ==, 1);
  assert_fault (ARM ("law='path'", ONCE ("1", "move(c, (-1, 0, 0))")),
                "the way to (-1, 0, 0) is unreachable");
  assert_fault (ARM ("", ONCE ("1", "move(c, 3)")), "vector");
  assert_fault (MODEL ("m", X ON_X ("speed='0'") ONCE ("1", "move(c, 1)")), "the speed has to be above 0");
  assert_fault (MODEL ("m", X ON_X ("") ONCE ("1", "move(c, 1, -2)")), "-2");
  assert_fault (MODEL ("m", X ON_X ("speed='1e-20'") ONCE ("1", "move(c, 1)")), "latest time");
  assert_fault (MODEL ("m", X ON_X ("law='dynamic' stiffness='1e14' damping='1e9'") ONCE ("1", "move(c, 1)")),
                "too stiff");
  assert_refused (MODEL ("m", "<controller name='c'/>"), "no joint");
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/controllers/rate", test_rate);
  g_test_add_func ("/controllers/trapezoid", test_trapezoid);
  g_test_add_func ("/controllers/retargeting", test_retargeting);
  g_test_add_func ("/controllers/path", test_path);
  g_test_add_func ("/controllers/limits", test_limits);
  g_test_add_func ("/controllers/spring", test_spring);
  g_test_add_func ("/controllers/spring-at-limit", test_spring_at_limit);
  g_test_add_func ("/controllers/swapping", test_swapping);
  g_test_add_func ("/controllers/taking-over", test_taking_over);
  g_test_add_func ("/controllers/chain", test_chain);
  g_test_add_func ("/controllers/swinging-round", test_swinging_round);
  g_test_add_func ("/controllers/dynamic-chain", test_dynamic_chain);
  g_test_add_func ("/controllers/holding-in-world", test_holding_in_world);
  g_test_add_func ("/controllers/attaching", test_attaching);
  g_test_add_func ("/controllers/faults", test_faults);
  return g_test_run ();
}
