#include "orr-test.h"
#include "public/orrery.h"

#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Orrery, orrery_free)

#define SECONDS(n) ((OrreryTime) ((n) * (double) ORRERY_SECOND))
#define PORTS "<port name='in'/><port name='out' direction='output'/>"
#define WIRE(from, to) "<coupling from='" from "' from-port='out' to='" to "' to-port='in'/>"
#define CLOCK                                                                                                \
  "<parameter name='period' value='2'/><result name='ticks' expression='clock.n'/>"                          \
  "<model name='clock' id='clock' position='1 2 3'>" PORTS                                                   \
  "<variable name='n' type='integer'/><state name='going'/>"                                                 \
  "<transition after='period' action='n += 1; out.out = n'/><transition on='input' action='n = n * value'/></model>"
#define IN_C(rest)                                                                                           \
  "<model name='c' id='c' plugin='test' " rest ">" PORTS "<variable name='x' type='real'/></model>"

#define expect_ok(orrery, call)                                                                              \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    if (!(call))                                                                                             \
      g_assert_cmpstr (orrery_error (orrery), ==, "no failure of " #call);                                   \
  }                                                                                                          \
  G_STMT_END

#define expect_failure(orrery, call, pattern)                                                                \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_assert_false (call);                                                                                   \
    if (!g_pattern_match_simple (pattern, orrery_error (orrery)))                                            \
      g_assert_cmpstr (orrery_error (orrery), ==, pattern);                                                  \
  }                                                                                                          \
  G_STMT_END

static Orrery *
load (const char *elements, const OrreryAtomic *atomic, void *data)
{
  g_autofree char *text = g_strconcat ("<orrery>", elements, "</orrery>", NULL);
  g_autofree char *path = orr_test_write ("model.orrery", text, -1);
  Orrery *orrery = orrery_new ();

  expect_ok (orrery, orrery_load (orrery, path));
  if (atomic)
    expect_ok (orrery, orrery_register_atomic (orrery, "test", atomic, data));
  return orrery;
}

static double
read_number (Orrery *orrery, const char *model, const char *expression)
{
  double number = NAN;

  expect_ok (orrery, orrery_read_number (orrery, model, expression, &number));
  return number;
}

static void
test_run_and_read (void)
{
  g_autoptr (Orrery) orrery = load (CLOCK, NULL, NULL);
  double number = 0, vector[3] = { 0 };

  expect_ok (orrery, orrery_run (orrery, SECONDS (7)));
  g_assert_cmpint (orrery_time (orrery), ==, SECONDS (7));
  g_assert_cmpuint (orrery_transitions (orrery), ==, 3);
  g_assert_cmpfloat (read_number (orrery, "clock", "n"), ==, 3);
  g_assert_cmpstr (orrery_read_text (orrery, NULL, "clock.state"), ==, "going");
  expect_ok (orrery, orrery_read_vector (orrery, "clock", "where(self)", vector));
  g_assert_cmpfloat (vector[2], ==, 3);
  g_assert_cmpstr (orrery_result_name (orrery, 0), ==, "ticks");
  g_assert_null (orrery_result_name (orrery, 1));

  expect_ok (orrery, orrery_set (orrery, "period", "0.5"));
  g_assert_cmpint (orrery_time (orrery), ==, 0);
  expect_ok (orrery, orrery_run (orrery, SECONDS (7)) && orrery_read_result (orrery, "ticks", &number));
  g_assert_cmpfloat (number, ==, 14);
}

static void
test_made_by_name (void)
{
  g_autoptr (Orrery) orrery = load (
      "<model name='part' definition='true'><model name='lid'><variable name='born' type='real' initial='time'/></model></model>"
      "<model name='maker'><variable name='parts' type='array'/>"
      "<transition after='2' action='parts = append(parts, create(part)); if time > 5 { destroy(parts[0]) }'/></model>",
      NULL, NULL);
  double number;

  expect_ok (orrery, orrery_run (orrery, SECONDS (6)));
  g_assert_cmpstr (orrery_read_text (orrery, "maker", "parts"), ==, "[part#1, part#2, part#3]");
  g_assert_cmpfloat (read_number (orrery, "part#2/lid", "born"), ==, 4);
  expect_failure (orrery, orrery_read_number (orrery, "part#1/lid", "born", &number), "There is no model*");
}

/* The input at 4 s comes before that tick; the one that is made at 6 s comes after. */
static void
test_inject_and_seek (void)
{
  g_autoptr (Orrery) orrery = load (CLOCK, NULL, NULL);

  expect_ok (orrery,
             orrery_inject (orrery, SECONDS (4), "clock", "in", "10") && orrery_run (orrery, SECONDS (6)));
  g_assert_cmpfloat (read_number (orrery, "clock", "n"), ==, 12);
  g_assert_cmpstr (orrery_read_text (orrery, "clock", "[in.in, out.out]"), ==, "[10, 12]");
  expect_ok (orrery, orrery_inject (orrery, SECONDS (6), "clock", "in", "2"));
  for (int round = 0; round < 2; round++)
    {
      expect_ok (orrery, orrery_seek (orrery, SECONDS (8)));
      g_assert_cmpfloat (read_number (orrery, "clock", "n"), ==, 25);
      expect_ok (orrery, orrery_seek (orrery, SECONDS (4)));
      g_assert_cmpfloat (read_number (orrery, "clock", "n"), ==, 11);
    }
  orrery_reset (orrery);
  expect_ok (orrery, orrery_run (orrery, SECONDS (8)));
  g_assert_cmpfloat (read_number (orrery, "clock", "n"), ==, 4);
}

static void
test_mistakes (void)
{
  g_autoptr (Orrery) empty = orrery_new ();
  g_autoptr (Orrery) orrery = load (CLOCK, NULL, NULL);
  g_autoptr (Orrery) unregistered = load (IN_C (""), NULL, NULL);
  struct
  {
    OrreryAtomic known;
    void *more;
  } later = { { sizeof later }, &later };
  double number = 0, vector[3] = { 0 };

  expect_failure (empty, orrery_run (empty, 0), "No document*");
  expect_failure (empty, orrery_load (empty, "/nowhere.orrery"), "*nowhere.orrery*");
  expect_failure (unregistered, orrery_run (unregistered, 0),
                  "*model.orrery:1: c: the plugin “test” is not registered*");
  expect_failure (orrery, orrery_register_atomic (orrery, "a", &(OrreryAtomic){ 0 }, NULL), "*size*");
  expect_failure (orrery, orrery_register_atomic (orrery, "a", &later.known, NULL), "*later version*");
  later.more = NULL;
  expect_ok (orrery, orrery_register_atomic (orrery, "a", &later.known, NULL));
  expect_failure (
      orrery,
      orrery_register_controller (orrery, "a", &(OrreryController){ sizeof (OrreryController) }, NULL),
      "*either*");
  expect_failure (orrery, orrery_set (orrery, "nothing", "1"), "*nothing*");
  expect_failure (orrery, orrery_set_seed (orrery, UINT64_MAX), "*at most*");
  expect_failure (orrery, orrery_save_recording (orrery, "/nowhere/run.orrun"), "*not being recorded");
  expect_ok (orrery, orrery_run (orrery, SECONDS (3)));
  expect_failure (orrery, orrery_run (orrery, SECONDS (1)), "*past");
  expect_failure (orrery, orrery_seek (orrery, -1), "*past");
  expect_failure (orrery, orrery_inject (orrery, 0, "clock", "in", "1"), "*past");
  expect_failure (orrery, orrery_inject (orrery, SECONDS (4), "clock", "side", "1"), "*side*");
  expect_failure (orrery, orrery_read_number (orrery, "watch", "n", &number), "*watch*");
  expect_failure (orrery, orrery_read_number (orrery, "clock", "m", &number), "*m*");
  expect_failure (orrery, orrery_read_number (orrery, "clock", "position", &number), "*not a number");
  expect_failure (orrery, orrery_read_vector (orrery, "clock", "n", vector), "*not a vector");
  expect_failure (orrery, orrery_read_result (orrery, "tocks", &number), "*tocks*");
}

/* Holds a message for a second. */

static OrreryTime
hold (OrreryModel *model, void *state, OrreryTime elapsed, const OrreryMessage *bag)
{
  OrreryMessage **held = state;
  char text[8];
  size_t length = orrery_message_text (bag, text, sizeof text);

  g_string_append_printf (orrery_model_data (model), "%d:%s/%zu ", orrery_message_port (bag), text, length);
  orrery_message_free (*held);
  *held = orrery_message_copy (bag);
  return ORRERY_SECOND;
}

static void
release (OrreryModel *model, void *state)
{
  orrery_send_message (model, orrery_model_output (model, "OUT"), *(OrreryMessage **) state);
  orrery_send_text (model, 0, "and");
  orrery_send_vector (model, 0, (double[]){ 1, 2, (double) orrery_model_time (model) / ORRERY_SECOND });
}

static void
let_go (OrreryModel *model, void *state)
{
  g_string_append (orrery_model_data (model), "finished");
  orrery_message_free (*(OrreryMessage **) state);
}

static void
test_messages (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  OrreryAtomic atomic = { sizeof atomic, sizeof (OrreryMessage *), .output = release, .external = hold,
                          .finish = let_go };
  g_autoptr (Orrery) orrery = load (
      IN_C ("") "<model name='ear' id='ear'>" PORTS "<variable name='heard' type='text'/>"
                "<transition on='input' action='heard = heard + text(value)'/></model>" WIRE ("c", "ear"),
      &atomic, log);

  expect_ok (orrery, orrery_inject (orrery, SECONDS (2), "c", "in", "\"a long \" + \"text \"") &&
                         orrery_run (orrery, ORRERY_NEVER));
  g_assert_cmpint (orrery_ending (orrery), ==, ORRERY_ENDING_QUIET);
  g_assert_cmpstr (orrery_read_text (orrery, "ear", "heard"), ==, "a long text and(1, 2, 3)");
  orrery_reset (orrery);
  g_assert_cmpstr (log->str, ==, "0:a long /12 finished");
}

static OrreryTime
draw (OrreryModel *model, void *state)
{
  orrery_model_write (model, "x", orrery_model_read (model, "index") + orrery_model_random (model));
  return ORRERY_NEVER;
}

static void
test_streams (void)
{
  g_autoptr (Orrery) orrery =
      load (IN_C ("count='2'"), &(OrreryAtomic){ sizeof (OrreryAtomic), .start = draw }, NULL);
  double first = read_number (orrery, "c[0]", "x"), second = read_number (orrery, "c[1]", "x") - 1;

  g_assert_true (first > 0 && first < 1 && second > 0 && second < 1 && fabs (first - second) > 1e-6);
  expect_ok (orrery, orrery_set_seed (orrery, 2));
  g_assert_cmpfloat (read_number (orrery, "c[0]", "x"), !=, first);
  expect_ok (orrery, orrery_set_seed (orrery, 1));
  g_assert_cmpfloat (read_number (orrery, "c[0]", "x"), ==, first);
}

static OrreryTime
wait_two_seconds (OrreryModel *model, void *state)
{
  return SECONDS (2);
}

static OrreryTime
note_internal (OrreryModel *model, void *state)
{
  orrery_model_write (model, "x", orrery_model_read (model, "x") * 10 + 1);
  return ORRERY_NEVER;
}

static OrreryTime
note_external (OrreryModel *model, void *state, OrreryTime elapsed, const OrreryMessage *bag)
{
  orrery_model_write (model, "x", orrery_model_read (model, "x") * 10 + 2 + (double) elapsed / ORRERY_SECOND);
  return ORRERY_NEVER;
}

static OrreryTime
note_confluent (OrreryModel *model, void *state, const OrreryMessage *bag)
{
  orrery_model_write (model, "x", 8 + orrery_message_number (bag));
  return ORRERY_NEVER;
}

static void
test_confluence (void)
{
  OrreryAtomic atomic = { sizeof atomic, .start = wait_two_seconds, .internal = note_internal,
                          .external = note_external };
  g_autoptr (Orrery) orrery =
      load ("<simulation formalism='parallel'/>" CLOCK IN_C ("") WIRE ("clock", "c"), &atomic, NULL);

  expect_ok (orrery, orrery_run (orrery, SECONDS (3)));
  g_assert_cmpfloat (read_number (orrery, "c", "x"), ==, 12);
  expect_ok (orrery,
             orrery_set (orrery, "simulation.confluence", "external") && orrery_run (orrery, SECONDS (3)));
  g_assert_cmpfloat (read_number (orrery, "c", "x"), ==, 41);
  atomic.confluent = note_confluent;
  expect_ok (orrery,
             orrery_register_atomic (orrery, "test", &atomic, NULL) && orrery_run (orrery, SECONDS (3)));
  g_assert_cmpfloat (read_number (orrery, "c", "x"), ==, 9);

  /* Without a function for it, an input leaves the delay running. */
  atomic.external = NULL;
  expect_ok (orrery, orrery_register_atomic (orrery, "test", &atomic, NULL) &&
                         orrery_set (orrery, "period", "1.5") && orrery_run (orrery, SECONDS (2)));
  g_assert_cmpfloat (read_number (orrery, "c", "x"), ==, 1);
}

static const char *const misdeeds[] = { "*negative*", "*no luck*",      "*“side”*",  "*output*",
                                        "*“y”*",      "*not a number*", "*nonsense*" };

static OrreryTime
misbehave (OrreryModel *model, void *state)
{
  switch (*(guint *) orrery_model_data (model))
    {
    case 0:
      return -1;
    case 1:
      orrery_model_fail (model, "no luck");
      break;
    case 2:
      orrery_model_input (model, "side");
      break;
    case 3:
      orrery_send_number (model, 0, 1);
      break;
    case 4:
      orrery_model_write (model, "y", 1);
      break;
    case 5:
      orrery_model_write (model, "x", NAN);
      break;
    case 6:
      orrery_model_read (model, "nonsense");
      break;
    default:
      return 0;
    }
  return ORRERY_NEVER;
}

static void
test_faults (void)
{
  OrreryAtomic atomic = { sizeof atomic, .start = wait_two_seconds, .internal = misbehave };
  guint which;
  g_autoptr (Orrery) orrery = load ("<simulation patience='1000'/>" IN_C (""), &atomic, &which);

  for (which = 0; which < G_N_ELEMENTS (misdeeds); which++)
    {
      expect_failure (orrery, orrery_run (orrery, ORRERY_NEVER), misdeeds[which]);
      g_assert_cmpint (orrery_ending (orrery), ==, ORRERY_ENDING_FAULT);
      g_assert_cmpint (orrery_time (orrery), ==, SECONDS (2));
      expect_ok (orrery, orrery_seek (orrery, SECONDS (1)));
    }
  expect_failure (orrery, orrery_run (orrery, ORRERY_NEVER), "*loop: “c”");
  g_assert_cmpint (orrery_ending (orrery), ==, ORRERY_ENDING_LOOP);
}

static OrreryTime
meddle (OrreryModel *model, void *state)
{
  Orrery *orrery = *(Orrery **) orrery_model_data (model);

  expect_failure (orrery, orrery_seek (orrery, 0), "*during a run");
  orrery_stop (orrery);
  return ORRERY_SECOND;
}

static void
test_stop (void)
{
  g_autoptr (Orrery) orrery =
      load (IN_C (""),
            &(OrreryAtomic){ sizeof (OrreryAtomic), .start = wait_two_seconds, .internal = meddle }, &orrery);

  expect_failure (orrery, orrery_run (orrery, ORRERY_NEVER), "*stopped");
  g_assert_cmpint (orrery_ending (orrery), ==, ORRERY_ENDING_NONE);
}

static OrreryTime
count_start (OrreryModel *model, void *state)
{
  g_assert_cmpint ((*(int *) state)++, ==, 0);
  ((int *) orrery_model_data (model))[0]++;
  return ORRERY_NEVER;
}

static void
count_finish (OrreryModel *model, void *state)
{
  ((int *) orrery_model_data (model))[1]++;
  orrery_model_write (model, "x", 1);
}

static void
test_made_and_destroyed (void)
{
  int counts[2] = { 0 };
  g_autoptr (Orrery) orrery = load (
      IN_C (
          "definition='true'") "<model name='maker'><variable name='made' type='model'/><state name='a' id='a'/><state name='b' id='b'/>"
                               "<transition from='a' to='b' after='1' action='made = create(c)'/><transition from='b' to='a' after='1' action='destroy(made)'/></model>",
      &(OrreryAtomic){ sizeof (OrreryAtomic), sizeof (int), count_start, .finish = count_finish }, counts);

  expect_ok (orrery, orrery_run (orrery, SECONDS (5)));
  g_assert_cmpint (counts[0], ==, 3);
  g_assert_cmpint (counts[1], ==, 2);
  orrery_reset (orrery);
  g_assert_cmpint (counts[1], ==, 3);
}

static void
pull (const OrreryMove *move, double elapsed, const double *value, const double *rate, double *acceleration,
      void *data)
{
  acceleration[0] = 4 * (move->goal[0] - value[0]);
}

/* A spring without a damper: 1 - cos 2t. */
static void
test_law_of_motion (void)
{
  g_autoptr (Orrery) orrery = load (
      "<model name='m'><joint name='j' id='j' kind='prismatic'/><controller name='k' joint='j' plugin='spring'/>"
      "<state name='s' entry='move(k, 1)'/></model>",
      NULL, NULL);

  expect_failure (orrery, orrery_run (orrery, 0), "*“spring” is not registered*");
  expect_ok (orrery, orrery_register_controller (
                         orrery, "spring",
                         &(OrreryController){ sizeof (OrreryController), .accelerate = pull }, NULL));
  for (int t = 1; t < 6; t++)
    {
      expect_ok (orrery, orrery_run (orrery, SECONDS (t)));
      g_assert_cmpfloat_with_epsilon (read_number (orrery, "m", "j"), 1 - cos (2 * t), 1e-5);
    }
}

static void
test_contact (void)
{
  const char *text =
      "<simulation stop-at-contact='true'/>"
      "<model name='cart' collides='true'><flow of='position.x' rate='1'/></model>"
      "<model name='wall' position='5 0 0' shape='mesh' mesh='wall.obj' up='z' collides='true'/>";
  g_autoptr (Orrery) lacking = load (text, NULL, NULL);
  g_autoptr (Orrery) orrery = load (text, NULL, NULL);

  expect_failure (lacking, orrery_run (lacking, SECONDS (9)),
                  "*“wall” cannot collide without its mesh*wall.obj*");
  g_free (orr_test_write ("wall.obj", "v 0 0 0\nv 0 1 0\nv 0 1 1\nf 1 2 3\n", -1));
  expect_failure (orrery, orrery_run (orrery, SECONDS (9)), "*“cart” and “wall” collide at 00:00:04:500*");
  g_assert_cmpint (orrery_ending (orrery), ==, ORRERY_ENDING_CONTACT);
  g_assert_cmpfloat (read_number (orrery, "cart", "contacts(self)"), ==, 1);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/library/run-and-read", test_run_and_read);
  g_test_add_func ("/library/inject-and-seek", test_inject_and_seek);
  g_test_add_func ("/library/made-by-name", test_made_by_name);
  g_test_add_func ("/library/mistakes", test_mistakes);
  g_test_add_func ("/library/messages", test_messages);
  g_test_add_func ("/library/streams", test_streams);
  g_test_add_func ("/library/confluence", test_confluence);
  g_test_add_func ("/library/faults", test_faults);
  g_test_add_func ("/library/stop", test_stop);
  g_test_add_func ("/library/made-and-destroyed", test_made_and_destroyed);
  g_test_add_func ("/library/law-of-motion", test_law_of_motion);
  g_test_add_func ("/library/contact", test_contact);
  return g_test_run ();
}
