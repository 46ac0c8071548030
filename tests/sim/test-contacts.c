/* Contacts against their closed forms. */

#include "contact-fixture.h"
#include "trace/orr-observer.h"

/* clang-format off */

#define HEARS VARIABLE ("hit", "record") "<transition on='contact' into='hit'/>"

static void
test_spheres (void)
{
  g_auto (Run) run = run_for (BALL ("a", "0 0 0", SOLID) FLOW ("position.x", "3") HEARS END
                              BALL ("b", "10 0.6 0", SOLID) FLOW ("position.x", "-4") HEARS END, 5);

  EXPECT (&run, { "a begins b", 9.2 / 7 }, { "a ends b", 10.8 / 7 });
  assert_reads (&run, "a", "hit.other == scene.b && scene.b.hit.other == self && hit.own_shape == self", "true");
  g_assert_cmpfloat (run_get (&run, "a", "distance(hit.point, (3 * 9.2 / 7 + 0.4, 0.3, 0.5))"), <, 1e-4);
  g_assert_cmpfloat (run_get (&run, "a", "distance(hit.normal, (-0.8, -0.6, 0))"), <, 1e-4);
  g_assert_cmpfloat (run_get (&run, "b", "distance(hit.normal, (0.8, 0.6, 0))"), <, 1e-4);
  assert_reads (&run, NULL, "[contacts(), contacts(a), contacts(b)]", "[1, 1, 1]");
}

static void
test_bullet (void)
{
  g_auto (Run) run = run_for (BALL ("bullet", "0 0 0.5", SOLID "size='0.004 0.004 0.004'") FLOW ("position.x", "1200") END
                              BOX ("foil", "900 0 0", "0.001 1 1", SOLID) END, 100);

  EXPECT (&run, { "bullet begins foil", (900 - 0.0025) / 1200 }, { "bullet ends foil", (900 + 0.0025) / 1200 });
}

static void
test_arm (void)
{
  g_auto (Run) run = run_for (GROUP ("arm", SOLID) "<joint name='turn'/>" FLOW ("turn", "90")
                                BOX ("beam", "1 0 0", "2 0.2 1", "") END END
                              BALL ("post", "0 1.5 0", SOLID) END, 6);
  double half = asin (0.6 / 1.5) / G_PI_2;

  EXPECT (&run, { "beam begins post", 1 - half }, { "beam ends post", 1 + half },
          { "beam begins post", 5 - half }, { "beam ends post", 5 + half });
}

static void
test_bouncing (void)
{
  g_auto (Run) run = run_for (
      BALL ("ball", "0 0 2", SOLID) VARIABLE ("v", "vector") VARIABLE ("times", "array")
        FLOW ("position", "v") FLOW ("v.z", "-9.81")
        "<transition on='contact' action='v -= 1.8 * dot(v, value.normal) * value.normal; times = append(times, time)'/>" END
      BOX ("floor", "0 0 -1", "9 9 1", SOLID) END, 5);
  double speed = sqrt (2 * 9.81 * 2), time = speed / 9.81;
  guint count = 0;

  /* Each bounce starts up to 100 ns late, and so a little faster. */
  for (; time < 5; count++)
    {
      g_autofree char *item = g_strdup_printf ("times[%u]", count);

      g_assert_cmpfloat_with_epsilon (run_get (&run, "ball", item), time, (count + 1) * 2 * MICROSECOND);
speed *= 0.8;
time += 2 * speed / 9.81;
    }
  g_assert_cmpfloat (run_get (&run, "ball", "len(times)"), ==, count);
}

static void
test_resting (void)
{
  g_auto (Run) run = run_out (BOX ("crate", "0 0 1", "1 1 1", SOLID) INTEGER ("n") "<transition on='contact' action='n += 1'/>" END
                              BOX ("table", "0 0 0", "4 4 1", SOLID) END);

  EXPECT (&run, { "crate touches table", 0 });
  assert_reads (&run, "crate", "[n, touching(self), touching(self, scene.table), gap(self, scene.table)]", "[1, true, true, 0]");
}

/* It slides from one shape of a body onto the next, and then off. */
static void
test_sliding (void)
{
  g_auto (Run) run = run_open (BOX ("crate", "0 0 1", "1 1 1", SOLID) FLOW ("position.x", "0.01") END
                               GROUP ("belt", SOLID) BOX ("slat", "0 0 0", "4 4 1", "count='3' spacing='4 0 0'") END END,
                               ORR_RECORD_ALL);

  g_assert_true (orr_sim_run (run.sim, 2000 * ORR_SECOND, 1000));
  EXPECT (&run, { "crate touches slat[0]", 0 }, { "crate ends slat[0]", 1050 });
}

static void
test_sensors (void)
{
  g_auto (Run) run = run_for (STOPS BOX ("cart", "0 0 0", "1 1 1", SOLID) FLOW ("position.x", "2") END
                              BOX ("beam", "3 0 0", "0.5 4 1", "collider='beam'") END
                              BOX ("high", "3 0 0.6", "0.5 4 1", "collider='beam'") END
                              BOX ("bay", "6 0 0", "2 2 2", "collider='sensor'") VARIABLE ("at", "real")
                                STATE ("empty") STATE ("full")
                                "<transition from='empty' to='full' guard='touching(self)' action='at = time'/>" END
                              BOX ("twin", "6 0 0", "2 2 2", "collider='sensor' collides-with='others'") END, 10);

  EXPECT (&run, { "beam senses cart", 1.25 }, { "beam loses cart", 1.75 }, { "bay senses cart", 2.25 }, { "bay loses cart", 3.75 });
  g_assert_cmpfloat_with_epsilon (run_get (&run, "bay", "at"), 2.25, MICROSECOND);
  assert_reads (&run, NULL, "contacts()", "0");
}

static void
test_clearance (void)
{
  g_auto (Run) run = run_for (BALL ("a", "-5 1.2 0", SOLID "clearance='1'") FLOW ("position.x", "1")
                                VARIABLE ("seen", "array") VARIABLE ("at", "real")
                                "<transition on='near' action='seen = append(seen, round(gap(self, value.other) * 1000))'/>"
                                "<transition on='clear' action='seen = append(seen, value.other.name)'/>"
                                "<transition guard='at == 0 and gap(self, scene.b) &lt; 0.3' action='at = time'/>" END
                              BALL ("b", "0 0 0", SOLID) END, 10);

  EXPECT (&run, { "a near b", 3.4 }, { "a clear b", 6.6 });
  assert_reads (&run, "a", "seen[0] == 1000 && seen[1] == 'b'", "true");
  g_assert_cmpfloat_with_epsilon (run_get (&run, "a", "at"), 4.5, MICROSECOND);
  g_assert_cmpuint (orr_sim_get_contacts (run.sim)->n_near, ==, 1);
}

static void
test_jumps (void)
{
  g_auto (Run) run = run_for (
      BOX ("part", "0 0 0", "1 1 1", SOLID "definition='true'") END
      BOX ("wall", "0 0 0", "1 1 1", SOLID) VARIABLE ("p", "model") INTEGER ("ends")
        STATE ("s0") STATE ("s1") STATE ("s2") STATE ("s3") STATE ("s4") STATE ("s5")
        "<transition from='s0' to='s1' after='1' action='p = create(part); place(p, (5, 0, 0))'/>"
        "<transition from='s1' to='s2' after='1' action='place(p, (0.5, 0, 0))'/>"
        "<transition from='s2' to='s3' after='1' action='destroy(p)'/>"
        "<transition from='s3' to='s4' action='p = create(part)'/>"
        "<transition from='s4' to='s5' after='1' action='place(p, (0, 0, 9))'/>"
        "<transition on='contact-end' action='ends += 1'/>" END, 9);

  EXPECT (&run, { "wall begins part#1", 2 }, { "wall ends part#2", 3 }, { "wall begins part#2", 3 }, { "wall ends part#2", 4 });
  assert_reads (&run, "wall", "ends", "2");
}

static void
test_stop (void)
{
  g_auto (Run) run = run_for (STOPS GROUP ("robot", SOLID) BALL ("hand", "0 0 0", "") FLOW ("position.x", "2") END END
                              BOX ("fence", "3.005 0 0", "0.01 4 4", SOLID) END, 9);
  const OrrEnding *ending = orr_sim_get_ending (run.sim);

  assert_ending (&run, ORR_ENDING_CONTACT);
  assert_says (ending->message, "“robot/hand” and “fence” collide at 00:00:01:250");
  g_assert_cmpuint (g_array_index (ending->culprits, OrrCulprit, 0).entity, ==, run_find (&run, "hand"));
  g_assert_cmpuint (g_array_index (ending->culprits, OrrCulprit, 1).entity, ==, run_find (&run, "fence"));
  g_assert_cmpfloat_with_epsilon (orr_sim_get_contacts (run.sim)->first.point.x, 3, 1e-6);
}

static void
test_fixed_bindings (void)
{
  g_auto (Run) run = run_for ("<parameter name='far' value='7'/>"
                              BALL ("ball", "0 0 0", SOLID) FLOW ("position.x", "1") END
                              BOX ("wall", "2 0 0", "1 1 1", SOLID)
                                "<binding property='x' expression='far'/><binding property='width' expression='far - 4'/>" END, 6);

  EXPECT (&run, { "ball begins wall", 5 });
}

static void
test_observed (void)
{
  g_auto (Run) run = run_for (GROUP ("robot", SOLID) BALL ("hand", "0 0 0", "") FLOW ("position.x", "1") END END
                              BALL ("post", "3 0 0", SOLID) END BALL ("far", "0 9 0", SOLID) END, 9);
  g_autoptr (OrrTrace) trace = orr_sim_snapshot (run.sim);
  g_autoptr (OrrValues) values = orr_values_new (trace);
  g_autoptr (OrrObserver) observer = orr_observer_new (run.document);
  const OrrExpr *expr = orr_observer_compile (observer, orr_document_get_root (run.document),
      "(touching(robot) ? 1 : 0) + (touching(post, robot) ? 2 : 0) + (touching(robot, far) ? 4 : 0) + 10 * contacts()"
      " + 100 * contacts(robot) + 1000 * contacts(far)");
  const int expected[][2] = { { 5, 110 }, { 3, 113 }, { 1, 0 } };
  g_auto (OrrArena) arena = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      OrrTime time = expected[i][0] * ORR_SECOND;

      orr_values_seek (values, trace, orr_trace_count_rows (trace, time));
      g_assert_cmpint (orr_observer_evaluate (observer, expr, (OrrMoment){ trace, values, time }, 0, NULL, &arena).integer,
                       ==, expected[i][1]);
    }
}

/* A platform stands still, is put elsewhere, stands still, and then sets off. */
static void
test_carried (void)
{
  g_auto (Run) run = run_for ("<model name='deck'>" STATE ("s0") STATE ("s1") STATE ("s2")
                                "<transition from='s0' to='s1' after='1' action='rotation = (0, 0, 90)'/>"
                                "<transition from='s1' to='s2' after='3' action='glide(self, (0, 0, 2), 2)'/>"
                                GROUP ("rail", "") BOX ("cart", "0 0 0", "1 1 1", SOLID) FLOW ("position.x", "1") END END END
                              BOX ("wall", "0 9 0", "1 12 1", SOLID) END, 9);

  EXPECT (&run, { "cart begins wall", 2.5 }, { "cart ends wall", 4.78 });
}

/* A second run finds each contact's row again, and an input there comes between the same two events. */
static void
test_catching_up (void)
{
  const char *text = BALL ("a", "0 0 0", SOLID) IN ("poke") VARIABLE ("log", "array") FLOW ("position.x", "1")
                       "<transition on='contact' action='log = append(log, value.other.name)'/>"
                       "<transition on='input' action='log = append(log, value)'/>" END
                     BALL ("b", "2 0.6 0", SOLID) END BALL ("c", "2 -0.6 0", SOLID) END;
  g_auto (Run) whole = run_for (text, 2);
  g_auto (Run) second = run_open (text, ORR_RECORD_COUNT);
  g_auto (Run) third = run_open (text, ORR_RECORD_NOTHING);
  g_autoptr (OrrTrace) trace = orr_sim_snapshot (whole.sim);
  OrrInput input = { .port = (char *) "poke", .value = (char *) "7" };
  g_autofree char *log = NULL;
  OrrRow row = 0;

  while (orr_trace_get_channel (trace, orr_trace_get_row_channel (trace, row++))->kind != ORR_EVENT_CONTACT)
    continue;
  g_assert_true (orr_run_is_rest (trace, row));
  orr_sim_catch_up (second.sim, orr_trace_locate_row (trace, row), NULL);
  assert_reads (&second, NULL, "contacts()", "1");
  input.time = orr_sim_get_time (second.sim);
  input.after = orr_sim_count_instant (second.sim);
  input.entity = orr_population_get (orr_sim_get_population (second.sim), run_find (&second, "a"))->key;
  g_assert_true (orr_sim_add_input (second.sim, &input, NULL) && orr_sim_add_input (third.sim, &input, NULL));
  run_until (&second, 2);
  run_until (&third, 2);
  log = run_read (&second, "a", "log");
  assert_reads (&second, "a", "len(log)", "3");
  assert_reads (&third, "a", "log", log);
}

#define N_BALLS 40

/* Balls of one size that fly straight, each of which counts what it hears. */
static char *
make_swarm (GRand *random, OrrVec *places, OrrVec *speeds)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < N_BALLS; i++)
    {
      int n[6];

      for (guint k = 0; k < 6; k++)
        n[k] = g_rand_int_range (random, -4000, 4000);
      places[i] = (OrrVec){ n[0] / 1e3, n[1] / 1e3, n[2] / 4e3 };
      speeds[i] = (OrrVec){ n[3] / 1e3, n[4] / 1e3, n[5] / 4e4 };
      g_string_append_printf (text, "<model name='b%u' shape='sphere' collides='true' position='%de-3 %de-3 %de-5'>"
                              VARIABLE ("sum", "real") FLOW ("position", "(%d / 1e3, %d / 1e3, %d / 4e4)")
                              "<transition on='contact' action='sum += time + 1'/>"
                              "<transition on='contact-end' action='sum += time + 1'/>" END,
                              i, n[0], n[1], n[2] * 25, n[3], n[4], n[5]);
    }
  return g_string_free (text, FALSE);
}

/* clang-format on */

static void
test_swarm (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (6);
  OrrVec places[N_BALLS], speeds[N_BALLS];
  g_autofree char *text = make_swarm (random, places, speeds);
  g_auto (Run) run = run_for (text, 1e4);

  for (guint i = 0; i < N_BALLS; i++)
    {
      g_autofree char *name = g_strdup_printf ("b%u", i);
      double sum = 0;

      for (guint k = 0; k < N_BALLS; k++)
        {
          OrrVec p = orr_vec_sub (places[i], places[k]), v = orr_vec_sub (speeds[i], speeds[k]);
          double a = orr_vec_dot (v, v), b = orr_vec_dot (p, v),
                 root = sqrt (b * b - a * (orr_vec_dot (p, p) - 1));

          if (k != i && root > b)
            sum += fmax ((-b - root) / a, 0) + (-b + root) / a + 2;
        }
      g_assert_cmpfloat_with_epsilon (run_get (&run, name, "sum"), sum, 10 * MICROSECOND);
    }
  g_assert_cmpuint (orr_sim_get_contacts (run.sim)->n_contacts, >, N_BALLS);
}

static void
test_slices (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  OrrVec places[N_BALLS], speeds[N_BALLS];
  g_autofree char *text = make_swarm (random, places, speeds);
  g_auto (Run) whole = run_for (text, 3);
  g_auto (Run) sliced = run_open (text, ORR_RECORD_ALL);
  g_autofree char *expected = run_dump (&whole);
  g_autofree char *found = NULL;

  for (OrrTime time = 0; time < 3 * ORR_SECOND; time += g_rand_int_range (random, 1, 9000000))
    orr_sim_run (sliced.sim, time, (guint64) g_rand_int_range (random, 1, 9));
  run_until (&sliced, 3);
  found = run_dump (&sliced);
  g_assert_cmpstr (found, ==, expected);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/contacts/spheres", test_spheres);
  g_test_add_func ("/contacts/bullet", test_bullet);
  g_test_add_func ("/contacts/arm", test_arm);
  g_test_add_func ("/contacts/bouncing", test_bouncing);
  g_test_add_func ("/contacts/resting", test_resting);
  g_test_add_func ("/contacts/sliding", test_sliding);
  g_test_add_func ("/contacts/sensors", test_sensors);
  g_test_add_func ("/contacts/clearance", test_clearance);
  g_test_add_func ("/contacts/jumps", test_jumps);
  g_test_add_func ("/contacts/stop", test_stop);
  g_test_add_func ("/contacts/fixed-bindings", test_fixed_bindings);
  g_test_add_func ("/contacts/observed", test_observed);
  g_test_add_func ("/contacts/carried", test_carried);
  g_test_add_func ("/contacts/catching-up", test_catching_up);
  g_test_add_func ("/contacts/swarm", test_swarm);
  g_test_add_func ("/contacts/slices", test_slices);
  return g_test_run ();
}
