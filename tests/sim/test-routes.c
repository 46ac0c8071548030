#include "orr-test-scene.h"
#include "routed-kernel.h"

/* Every model that has no children gets a behaviour, which sends once when it is forced and notes what it
 * hears. */

#define PORTS "<port name='in'/><port name='out' direction='output'/>"
#define ROW(name, count) "<model name='" name "' id='" name "' count='" count "'>" PORTS "</model>"
#define ONE(name) "<model name='" name "' id='" name "'>" PORTS "</model>"
#define WIRE(from, to, rest) "<coupling from='" from "' from-port='out' to='" to "' to-port='in' " rest "/>"

static GPtrArray *heard, *links;

static void
speak (gpointer state, gpointer data)
{
  orr_kernel_send (((Rig *) data)->kernel, 0, orr_expr_integer (1));
}

static OrrTime
rest (gpointer state, gpointer data)
{
  return ORR_NEVER;
}

static OrrTime
hear (gpointer state, gpointer data, OrrTime elapsed, const OrrMessage *bag)
{
  for (; bag; bag = orr_message_next (bag))
    g_ptr_array_add (heard, orr_population_dup_path (((Rig *) data)->population, GPOINTER_TO_UINT (state)));
  return ORR_NEVER;
}

static const OrrDynamics listener = { speak, rest, hear };

static void
note_link (gpointer data, guint32 from, const char *from_port, gboolean from_input, guint32 to,
           const char *to_port, gboolean to_input)
{
  g_ptr_array_add (links, g_strdup_printf ("%u.%s%c%u.%s%c", from, from_port, from_input ? '?' : '!', to,
                                           to_port, to_input ? '?' : '!'));
}

static gboolean
connect_from (Rig *rig, guint32 first)
{
  for (guint32 i = first; i < rig->population->entities->len; i++)
    if (orr_population_get (rig->population, i)->end == i + 1)
      orr_kernel_start (rig->kernel, i, &listener, GUINT_TO_POINTER (i));
  return orr_routes_connect (rig->routes, rig->problems);
}

static void
open_rig (Rig *rig, const char *elements)
{
  g_ptr_array_set_size (links, 0);
  rig_init (rig, elements, FALSE, note_link);
  g_assert_true (connect_from (rig, 0));
}

static guint32
make (Rig *rig, const char *definition, guint32 near)
{
  guint32 made =
      orr_population_add (rig->population, orr_test_find (rig->document, definition), near, rig->problems);

  orr_routes_add_models (rig->routes);
  g_assert_true (connect_from (rig, made));
  return made;
}

static void
expect_list (GPtrArray *list, const char *expected)
{
  g_autofree char *found = orr_test_join (list);

  g_assert_cmpstr (found, ==, expected);
  g_ptr_array_set_size (list, 0);
}

static void
expect_heard (Rig *rig, const char *sender, const char *expected)
{
  orr_kernel_force (rig->kernel, orr_population_find (rig->population, sender, NULL));
  expect_list (heard, expected);
}

static void
expect_refusal (const char *elements, const char *pattern)
{
  g_auto (Rig) rig;

  rig_init (&rig, elements, FALSE, NULL);
  g_assert_false (connect_from (&rig, 0));
  g_assert_cmpuint (rig.problems->len, ==, 1);
  if (!g_pattern_match_simple (pattern, ((OrrProblem *) rig.problems->pdata[0])->message))
    g_assert_cmpstr (((OrrProblem *) rig.problems->pdata[0])->message, ==, pattern);
}

static void
test_replicas (void)
{
  g_auto (Rig) rig;

  open_rig (&rig, ONE ("source") ROW ("chain", "3") ROW ("ring", "3") ROW ("all", "2") ROW ("none", "0")
                      ONE ("sink") WIRE ("source", "chain", "to-index='0'")
                          WIRE ("chain", "chain", "to-index='index + 1'") WIRE ("chain", "sink",
                                                                                "from-index='count - 1'")
                              WIRE ("ring", "ring", "to-index='(index + 1) % count'") WIRE ("sink", "all", "")
                                  WIRE ("sink", "none", "") WIRE ("all", "ring", "to-index='index - 1'"));
  expect_heard (&rig, "source", "chain[0]");
  expect_heard (&rig, "chain[1]", "chain[2]");
  expect_heard (&rig, "chain[2]", "sink");
  expect_heard (&rig, "ring[2]", "ring[0]");
  expect_heard (&rig, "sink", "all[0]|all[1]");
  expect_heard (&rig, "all[0]", "");
  expect_heard (&rig, "all[1]", "ring[0]");
}

/* An index counts the nearest row around the model that it names. */
static void
test_across_levels (void)
{
  g_auto (Rig) rig;

  open_rig (&rig, "<model name='line' count='3'>" ONE ("head") ROW ("cell", "2") "</model>" ONE ("boss")
                      WIRE ("head", "head", "to-index='index + 1'") WIRE ("boss", "cell", "to-index='1'")
                          WIRE ("cell", "boss", "from-index='0'"));
  expect_heard (&rig, "line[0]/head", "line[1]/head");
  expect_heard (&rig, "line[2]/head", "");
  expect_heard (&rig, "boss", "line[0]/cell[1]|line[1]/cell[1]|line[2]/cell[1]");
  expect_heard (&rig, "line[2]/cell[0]", "boss");
  expect_heard (&rig, "line[2]/cell[1]", "");
}

#define STATION                                                                                              \
  "<model name='station' id='station' definition='true'>" PORTS ONE (                                        \
      "worker") "<coupling from-port='IN' to='worker' to-port='in'/><coupling from='worker' from-port='out' to-port='out'/></model>"

static void
test_instances (void)
{
  g_auto (Rig) rig;

  open_rig (
      &rig, STATION
      "<model name='a' id='a' instance-of='station'/><model name='b' id='b' instance-of='station'/>" WIRE (
          "a", "b", ""));
  expect_list (links, "1.in?2.in?|1.out!3.in?|2.out!1.out!|3.in?4.in?|4.out!3.out!");
  expect_heard (&rig, "a/worker", "b/worker");
  expect_heard (&rig, "b/worker", "");
  orr_routes_post (rig.routes, 1, 0, orr_expr_integer (1));
  g_assert_cmpint (orr_kernel_run (rig.kernel, 0, 100), ==, ORR_KERNEL_QUIET);
  expect_list (heard, "a/worker");
}

static void
test_made (void)
{
  g_auto (Rig) rig;
  guint32 first, second;

  open_rig (&rig,
            STATION ONE ("source") ONE ("sink") WIRE ("source", "station", "") WIRE ("station", "sink", ""));
  expect_heard (&rig, "source", "");
  first = make (&rig, "station", 1);
  expect_list (links, "1.out!3.in?|3.in?4.in?|3.out!2.in?|4.out!3.out!");
  second = make (&rig, "station", 1);
  expect_heard (&rig, "source", "station/worker|station/worker");
  orr_kernel_force (rig.kernel, second + 1);
  expect_list (heard, "sink");
  orr_kernel_retire (rig.kernel, first + 1);
  expect_heard (&rig, "source", "station/worker");
  orr_kernel_start (rig.kernel, first + 1, &listener, GUINT_TO_POINTER (first + 1));
  expect_heard (&rig, "source", "station/worker|station/worker");
}

/* Ten thousand million routes, if each sender had its own. */
static void
test_hub (void)
{
  g_auto (Rig) rig;

  rig_init (&rig,
            ROW ("a", "100000") "<model name='hub' id='hub'>" PORTS ROW (
                "b", "100000") "<coupling from-port='in' to='b' to-port='in'/></model>" WIRE ("a", "hub", ""),
            FALSE, NULL);
  g_assert_true (connect_from (&rig, 0));
  orr_kernel_force (rig.kernel, 77);
  g_assert_cmpuint (heard->len, ==, 100000);
  g_ptr_array_set_size (heard, 0);
}

static void
test_refusals (void)
{
  expect_refusal (ROW ("a", "2") WIRE ("a", "a", "to-index='index / 2'"),
                  "*“index / 2” is not a whole number");
  expect_refusal (ROW ("a", "2") WIRE ("a", "a", "from-index='nobody'"), "a*.out → a.in: *nobody*");
  expect_refusal (ROW ("a", "10000") WIRE ("a", "a", ""), "a.out → a.in: there would be more than * routes*");
  expect_refusal ("<model name='a' id='a'>" PORTS
                  "<coupling from-port='in' to-port='out'/></model>" WIRE ("a", "a", ""),
                  "*for ever: a.out → a.in → a.out");
}

int
main (int argc, char **argv)
{
  g_autoptr (GPtrArray) own_heard = heard = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) own_links = links = g_ptr_array_new_with_free_func (g_free);

  orr_test_init (&argc, &argv);
  g_test_add_func ("/routes/replicas", test_replicas);
  g_test_add_func ("/routes/across-levels", test_across_levels);
  g_test_add_func ("/routes/instances", test_instances);
  g_test_add_func ("/routes/made", test_made);
  g_test_add_func ("/routes/hub", test_hub);
  g_test_add_func ("/routes/refusals", test_refusals);
  return g_test_run ();
}
