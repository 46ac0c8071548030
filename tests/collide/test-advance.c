#include "chance.h"

#include "collide/orr-advance.h"

#define MICROSECOND 1e-6
#define UP ((OrrVec){ 0, 0, 1 })
#define CUBE ((OrrVec){ 1, 1, 1 })

typedef struct
{
  guint count, n_steps;
  double seconds[64]; /* of the crossings, the first of which is inward */
  OrrProximity first;
} History;

static History
follow_windows (OrrMovingSolid a, OrrMovingSolid b, double gap, double seconds, guint n_windows)
{
  History history = { 0 };
  OrrTime now = 0;

  for (guint window = 1; window <= n_windows;)
    {
      OrrAdvance found =
          orr_advance (a, b, gap, history.count % 2, now, to_time (seconds * window / n_windows));

      g_assert_cmpint (found.time, >=, now + (found.outcome == ORR_ADVANCE_PAUSES));
      g_assert_cmpuint (history.count, <, G_N_ELEMENTS (history.seconds));
      now = found.time;
      history.n_steps += found.n_steps;
      window += found.outcome == ORR_ADVANCE_STAYS;
      if (found.outcome != ORR_ADVANCE_CROSSES)
        continue;
      if (history.count == 0)
        history.first = found.where;
      history.seconds[history.count++] = (double) now / ORR_SECOND;
    }
  g_test_message ("%u crossings in %u steps", history.count, history.n_steps);
  return history;
}

static History
follow (const OrrSolid *still, const OrrSolid *moving, const OrrTrajectory *way, double gap, double seconds)
{
  return follow_windows ((OrrMovingSolid){ still }, (OrrMovingSolid){ moving, way }, gap, seconds, 1);
}

static void
assert_visit (History history, double begin, double end)
{
  g_assert_cmpuint (history.count, ==, 2);
  g_assert_cmpfloat_with_epsilon (history.seconds[0], begin, MICROSECOND);
  g_assert_cmpfloat_with_epsilon (history.seconds[1], end, MICROSECOND);
}

static void
add_flight (OrrTrajectory *way, OrrVec velocity, OrrVec acceleration)
{
  orr_trajectory_add_position (way, &(OrrSegment){ 0,
                                                   INFINITY,
                                                   3,
                                                   3,
                                                   { { 0, velocity.x, acceleration.x / 2 },
                                                     { 0, velocity.y, acceleration.y / 2 },
                                                     { 0, velocity.z, acceleration.z / 2 } } });
}

static void
add_spin (OrrTrajectory *way, OrrVec axis, OrrVec pivot, double degrees_per_second)
{
  orr_trajectory_add_turn (way, axis, pivot,
                           &(OrrSegment){ 0, INFINITY, 1, 2, { { 0, degrees_per_second } } });
}

static void
test_switch (void)
{
  g_autoptr (OrrMesh) block = orr_mesh_new_primitive (ORR_MESH_BLOCK);

  for (guint i = 0; i < 16; i++)
    {
      g_auto (OrrTrajectory) way = ORR_TRAJECTORY_INIT;
      double unit = any_unit (), gap = i & 4 ? unit / 4 : 0, reach = 0.75 + gap / unit;
      OrrSolid sensor =
          orr_solid_make (ORR_MESH_BOX, i & 1 ? block : NULL, (OrrPose){ { 3 * unit }, ORR_QUAT_IDENTITY },
                          orr_vec_scale (CUBE, unit));
      OrrSolid part = orr_solid_make (ORR_MESH_BOX, i & 2 ? block : NULL, ORR_POSE_IDENTITY,
                                      orr_vec_scale (CUBE, unit / 2));
      History history;

      add_flight (&way, (OrrVec){ i & 8 ? 0 : unit }, (OrrVec){ i & 8 ? 2 * unit : 0 });
      history = follow (&sensor, &part, &way, gap, 10);
      assert_visit (history, i & 8 ? sqrt (3 - reach) : 3 - reach, i & 8 ? sqrt (3 + reach) : 3 + reach);
      g_assert_cmpfloat (get_span (history.first.normal, (OrrVec){ -1, 0, 0 }), <, 1e-3);
      g_assert_cmpfloat_with_epsilon (history.first.points[0].x, 2.5 * unit, 1e-6 * unit);
      g_assert_cmpuint (history.n_steps, <=, i & 3 ? 400 : 12);
    }
}

static void
test_round_shapes (void)
{
  g_auto (OrrTrajectory) way = ORR_TRAJECTORY_INIT;
  OrrSolid ball = make_upright (ORR_MESH_SPHERE, (OrrVec){ -5, 0.6, 0 }, CUBE);
  OrrSolid drum = make_upright (ORR_MESH_CYLINDER, (OrrVec){ -5, 0.3, 0 }, CUBE);
  OrrSolid beam = orr_solid_make_line ((OrrVec){ 0, 0, -3 }, (OrrVec){ 0, 0, 3 });

  add_flight (&way, (OrrVec){ 0.1 }, (OrrVec){ 0 });
  for (OrrPrimitive *each = (OrrPrimitive[]){ ORR_MESH_SPHERE, ORR_MESH_CYLINDER, ORR_MESH_CAPSULE, 0 };
       *each; each++)
    {
      OrrSolid post = make_upright (*each, (OrrVec){ 0 }, (OrrVec){ 1, 1, *each == ORR_MESH_SPHERE ? 1 : 3 });

      assert_visit (follow (&post, &ball, &way, 0, 100), 42, 58);
    }
  assert_visit (follow (&beam, &drum, &way, 0, 100), 46, 54);
}

static void
test_bullets (void)
{
  g_autoptr (OrrMesh) sheet = orr_mesh_new_primitive (ORR_MESH_PLANE);

  for (guint i = 0; i < 64; i++)
    {
      g_auto (OrrTrajectory) way = ORR_TRAJECTORY_INIT;
      double speed = pow (10, any (-2, 4)), seconds = any (1, 2);
      OrrSolid foil =
          orr_solid_make (ORR_MESH_PLANE, i & 1 ? sheet : NULL, ORR_POSE_IDENTITY, (OrrVec){ 1, 1, 0 });
      OrrSolid bullet = orr_solid_make (ORR_MESH_PLANE, i & 2 ? sheet : NULL,
                                        (OrrPose){ { 0.1, 0.2, -speed * seconds }, ORR_QUAT_IDENTITY },
                                        (OrrVec){ 1e-3, 1e-3, 0 });
      History history;

      add_flight (&way, (OrrVec){ 0, 0, speed }, (OrrVec){ 0 });
      if (i & 4)
        add_spin (&way, UP, (OrrVec){ 0.1, 0.2, 0 }, 1e5);
      history = follow (&foil, &bullet, &way, 0, 3);
      assert_visit (history, seconds, seconds);
      g_assert_cmpfloat (history.first.normal.z, <, -0.99);
    }
}

static void
test_blade (void)
{
  for (guint power = 0; power < 5; power++)
    {
      g_auto (OrrTrajectory) way = ORR_TRAJECTORY_INIT;
      double rate = 36 * pow (10, power), half = asin ((0.001 + 0.002) / 0.9) / ORR_DEGREE;
      OrrSolid blade = make_upright (ORR_MESH_BOX, (OrrVec){ 0.5, 0, 0 }, (OrrVec){ 1, 0.002, 0.1 });
      OrrSolid wire =
          make_upright (ORR_MESH_CYLINDER, (OrrVec){ 0, 0.9, 0 }, (OrrVec){ 0.004, 0.004, 0.5 + power % 2 });
      History history;

      add_spin (&way, UP, (OrrVec){ 0 }, rate);
      history = follow (&wire, &blade, &way, 0, 5 * 360 / rate);
      g_assert_cmpuint (history.count, ==, 10);
      for (guint i = 0; i < history.count; i++)
        g_assert_cmpfloat_with_epsilon (
            history.seconds[i], (90 + 180 * (i - i % 2) + (i % 2 ? half : -half)) / rate, MICROSECOND);
      g_assert_cmpuint (history.n_steps, <, 1500);
    }
}

/* A ball is thrown to within a hair of a ceiling, or a hair into it. */
static void
test_grazing (void)
{
  g_auto (OrrTrajectory) way = ORR_TRAJECTORY_INIT;
  OrrSolid ball = make_upright (ORR_MESH_SPHERE, (OrrVec){ 0 }, CUBE);
  OrrSolid ceiling = make_upright (ORR_MESH_BOX, (OrrVec){ 0, 0, 6 + 1e-8 }, (OrrVec){ 50, 50, 1 });

  add_flight (&way, (OrrVec){ 3, 0, 10 }, (OrrVec){ 0, 0, -10 });
  g_assert_cmpuint (follow (&ceiling, &ball, &way, 0, 2.3).count, ==, 0);
  ceiling.body.pose.position.z = 6 - 5e-6;
  assert_visit (follow (&ceiling, &ball, &way, 0, 2.3), 0.999, 1.001);
}

static void
assert_calm (History history, gboolean touches, guint max_steps)
{
  g_assert_cmpuint (history.count, ==, touches);
  g_assert_cmpuint (history.n_steps, <=, max_steps);
}

/* Straight, along a curve, and turning too; on a floor and a hair above. */
static void
test_sliding (void)
{
  g_autoptr (OrrMesh) block = orr_mesh_new_primitive (ORR_MESH_BLOCK);

  for (guint i = 0; i < 24; i++)
    {
      g_auto (OrrTrajectory) way = ORR_TRAJECTORY_INIT;
      OrrPose slant = any_pose (5);
      OrrSolid floor = orr_solid_make (ORR_MESH_BOX, i & 1 ? block : NULL, slant, (OrrVec){ 100, 100, 1 });
      OrrSolid cart = orr_solid_make (ORR_MESH_BOX, i & 2 ? block : NULL,
                                      (OrrPose){ { 0, 0, i & 4 ? 1 : 1 + 1e-8 }, ORR_QUAT_IDENTITY }, CUBE);

      orr_trajectory_add_pose (&way, slant);
      add_flight (&way, (OrrVec){ 1 }, (OrrVec){ 0, i >= 8 ? 0.1 : 0 });
      if (i >= 16)
        add_spin (&way, UP, (OrrVec){ 0 }, 30);
      assert_calm (follow (&floor, &cart, &way, 0, 25), !!(i & 4), 500);
    }
}

static void
test_rolling_and_tipping (void)
{
  g_auto (OrrTrajectory) way = ORR_TRAJECTORY_INIT;
  OrrSolid floor = make_upright (ORR_MESH_BOX, (OrrVec){ 0, 0, -1 }, (OrrVec){ 500, 500, 1 });
  OrrSolid wheel = orr_solid_make (ORR_MESH_CYLINDER, NULL,
                                   (OrrPose){ { 0 }, orr_quat_from_degrees ((OrrVec){ 90 }) }, CUBE);
  OrrSolid crate = make_upright (ORR_MESH_BOX, (OrrVec){ 0 }, CUBE);

  add_flight (&way, (OrrVec){ 1 }, (OrrVec){ 0 });
  add_spin (&way, (OrrVec){ 0, 1, 0 }, (OrrVec){ 0 }, 2 / ORR_DEGREE);
  assert_calm (follow (&floor, &wheel, &way, 0, 200), TRUE, 2);
  orr_trajectory_reset (&way);
  add_spin (&way, (OrrVec){ 0, 1, 0 }, (OrrVec){ 0.5, 0, -0.5 }, 45);
  assert_calm (follow (&floor, &crate, &way, 0, 2), TRUE, 100);
}

/* For an hour at 3,000 turns a minute, a millimetre from the wall. */
static void
test_wheel_by_wall (void)
{
  OrrSolid wall = make_upright (ORR_MESH_BOX, (OrrVec){ 1.001, 0, 0 }, (OrrVec){ 1, 1000, 10 });
  OrrSolid tyre = make_upright (ORR_MESH_TORUS, (OrrVec){ 0 }, (OrrVec){ 1, 1, 0.25 });

  for (guint i = 0; i < 2; i++)
    {
      g_auto (OrrTrajectory) way = ORR_TRAJECTORY_INIT;

      add_flight (&way, (OrrVec){ 0, 0.1 * i, 0 }, (OrrVec){ 0 });
      add_spin (&way, UP, (OrrVec){ 0 }, 18000);
      assert_calm (follow (&wall, &tyre, &way, 0, i ? 1 : 3600), FALSE, 10000);
    }
}

static void
test_shared_motion (void)
{
  for (guint i = 0; i < 50; i++)
    {
      g_auto (OrrTrajectory) arm = ORR_TRAJECTORY_INIT;
      g_auto (OrrTrajectory) held = ORR_TRAJECTORY_INIT;
      OrrSolid box = make_upright (ORR_MESH_BOX, (OrrVec){ 0 }, CUBE);

      for (guint j = 0; j < 10; j++)
        add_any_link (&arm, 1, 0);
      orr_trajectory_add_trajectory (&held, &arm);
      orr_trajectory_add_pose (&held, (OrrPose){ { i % 2 ? 1 : 1 + 1e-8 }, ORR_QUAT_IDENTITY });
      assert_calm (follow_windows ((OrrMovingSolid){ &box, &arm }, (OrrMovingSolid){ &box, &held }, 0, 1, 1),
                   i % 2, 0);
    }
}

static gboolean
is_near (const OrrMovingSolid *both, double gap, double seconds)
{
  OrrSolid placed[2] = { *both[0].solid, *both[1].solid };

  for (guint i = 0; i < 2; i++)
    placed[i].body.pose = orr_pose_compose (orr_trajectory_get_pose (both[i].trajectory, to_time (seconds)),
                                            placed[i].body.pose);
  return orr_solid_touch (&placed[0], &placed[1], gap, NULL);
}

static void
check_against_samples (const OrrMovingSolid *both, double gap)
{
  History history = follow_windows (both[0], both[1], gap, 1, 1);
  guint passed = 0;

  for (guint i = 0; i < 200; i++)
    {
      double seconds = (i + 0.5) / 200;

      while (passed < history.count && history.seconds[passed] <= seconds)
        passed++;
      if (passed % 2)
        g_assert_true (is_near (both, gap + 2 * ORR_ADVANCE_SLACK, seconds));
      else
        g_assert_false (is_near (both, gap, seconds));
    }
  for (guint i = 0; i < history.count; i++)
    if (history.seconds[i] > 0)
      {
        g_assert_cmpint (is_near (both, gap, history.seconds[i]), ==, i % 2 == 0);
        g_assert_cmpint (
            is_near (both, gap + (i % 2 ? 2 * ORR_TOUCH_TOLERANCE : 0), history.seconds[i] - MICROSECOND), ==,
            i % 2);
      }
}

static void
test_any_motion (void)
{
  for (guint i = 0; i < (g_test_thorough () ? 4000 : 120); i++)
    {
      g_auto (OrrTrajectory) first = ORR_TRAJECTORY_INIT;
      g_auto (OrrTrajectory) second = ORR_TRAJECTORY_INIT;
      double unit = any_unit ();
      OrrSolid a = orr_solid_make (any_primitive (), NULL, any_pose (unit / 2), any_size (unit));
      OrrSolid b =
          orr_solid_make (any_primitive (), NULL, any_pose (unit / 2), any_size (i % 7 ? unit : unit / 20));

      add_any_link (&first, unit, 0);
      if (i % 2)
        orr_trajectory_add_trajectory (&second, &first);
      for (guint j = 0; j <= i % 3; j++)
        add_any_link (&second, unit, 0);
      check_against_samples ((OrrMovingSolid[]){ { &a, &first }, { &b, &second } }, i % 5 ? 0 : unit / 10);
    }
}

static void
test_windows_do_not_matter (void)
{
  g_auto (OrrTrajectory) way = ORR_TRAJECTORY_INIT;
  OrrSolid post = make_upright (ORR_MESH_CONE, (OrrVec){ 0, 2, 0 }, CUBE);
  OrrSolid arrow = make_upright (ORR_MESH_ARROW, (OrrVec){ 2, 0, 0 }, CUBE);
  History whole, cut;

  add_spin (&way, UP, (OrrVec){ 0 }, 100);
  whole = follow (&post, &arrow, &way, 0, 3);
  cut = follow_windows ((OrrMovingSolid){ &post }, (OrrMovingSolid){ &arrow, &way }, 0, 3, 37);
  g_assert_cmpuint (whole.count, ==, 2);
  g_assert_cmpmem (whole.seconds, sizeof whole.seconds, cut.seconds, sizeof cut.seconds);
}

/* They take 2 ms to cross the slack, and windows are shorter than that. */
static void
test_creeping (void)
{
  g_auto (OrrTrajectory) way = ORR_TRAJECTORY_INIT;
  OrrSolid pin = make_upright (ORR_MESH_BOX, (OrrVec){ 0 }, orr_vec_scale (CUBE, 1e-3));
  OrrSolid part = make_upright (ORR_MESH_BOX, (OrrVec){ -2e-3, 0, 0 }, orr_vec_scale (CUBE, 1e-3));

  add_flight (&way, (OrrVec){ 5e-4 }, (OrrVec){ 0 });
  assert_visit (follow_windows ((OrrMovingSolid){ &pin }, (OrrMovingSolid){ &part, &way }, 0, 7, 9001), 2, 6);
}

/* The work of each call is bounded, and pauses change nothing. */
static void
test_pauses (void)
{
  g_auto (OrrTrajectory) way = ORR_TRAJECTORY_INIT;
  OrrSolid wall = make_upright (ORR_MESH_BOX, (OrrVec){ 1.5, 0, 0 }, (OrrVec){ 1, 10, 10 });
  OrrSolid fan = make_upright (ORR_MESH_BOX, (OrrVec){ 0 }, (OrrVec){ 1.2, 1.6, 0.1 });
  OrrAdvance found;

  wall.body.pose.position.x += 1e-4;
  add_flight (&way, (OrrVec){ 0, 1e-3, 0 }, (OrrVec){ 0 });
  add_spin (&way, UP, (OrrVec){ 0 }, 18000);
  found = orr_advance ((OrrMovingSolid){ &wall }, (OrrMovingSolid){ &fan, &way }, 0, FALSE, 0, ORR_HOUR);
  g_assert_cmpint (found.outcome, ==, ORR_ADVANCE_PAUSES);
  g_assert_true (found.time > 0 && found.n_steps < 10000);
  g_assert_cmpuint (follow (&wall, &fan, &way, 0, 3 * (double) found.time / ORR_SECOND).count, ==, 0);
}

static void
test_without_end (void)
{
  g_auto (OrrTrajectory) way = ORR_TRAJECTORY_INIT;
  OrrSolid box = make_upright (ORR_MESH_BOX, (OrrVec){ 0 }, CUBE);
  OrrSolid far = make_upright (ORR_MESH_BOX, (OrrVec){ 3601, 0, 0 }, CUBE);
  OrrMovingSolid a = { &far }, b = { &box, &way };
  OrrAdvance found;

  add_flight (&way, (OrrVec){ 1 }, (OrrVec){ 0 });
  g_assert_cmpint (orr_advance (a, b, 0, FALSE, 0, ORR_TIME_END).time, ==, ORR_HOUR);
  found = orr_advance (a, b, 0, FALSE, 2 * ORR_HOUR, ORR_TIME_END);
  g_assert_true (found.outcome == ORR_ADVANCE_STAYS && found.time == ORR_TIME_END);

  add_flight (&way, (OrrVec){ NAN }, (OrrVec){ 0 });
  g_assert_cmpint (orr_advance (a, b, 0, FALSE, 0, ORR_TIME_END).outcome, ==, ORR_ADVANCE_STAYS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/advance/switch", test_switch);
  g_test_add_func ("/advance/round-shapes", test_round_shapes);
  g_test_add_func ("/advance/bullets", test_bullets);
  g_test_add_func ("/advance/blade", test_blade);
  g_test_add_func ("/advance/grazing", test_grazing);
  g_test_add_func ("/advance/sliding", test_sliding);
  g_test_add_func ("/advance/rolling-and-tipping", test_rolling_and_tipping);
  g_test_add_func ("/advance/wheel-by-wall", test_wheel_by_wall);
  g_test_add_func ("/advance/shared-motion", test_shared_motion);
  g_test_add_func ("/advance/any-motion", test_any_motion);
  g_test_add_func ("/advance/windows-do-not-matter", test_windows_do_not_matter);
  g_test_add_func ("/advance/creeping", test_creeping);
  g_test_add_func ("/advance/pauses", test_pauses);
  g_test_add_func ("/advance/without-end", test_without_end);
  return g_test_run ();
}
