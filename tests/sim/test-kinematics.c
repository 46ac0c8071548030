#include "model/orr-chain.h"
#include "orr-test.h"
#include "sim/orr-course.h"

static OrrVec
pick_vector (GRand *dice, double size)
{
  double parts[3];

  for (guint i = 0; i < 3; i++)
    parts[i] = g_rand_double_range (dice, -size, size);
  return orr_vec_load (parts);
}

static double
measure (OrrVec a, OrrVec b)
{
  return orr_vec_length (orr_vec_sub (a, b));
}

static OrrVec
get_rate (const OrrCourse *course, double seconds)
{
  return orr_vec_scale (
      orr_vec_sub (orr_course_get (course, seconds + 1e-7), orr_course_get (course, seconds)), 1e7);
}

/* Whatever it was doing, it takes that up smoothly and comes to rest at the goal. */
static void
test_random_trapezoids (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  g_autoptr (GArray) course = orr_course_new ();

  for (guint round = 0; round < 400; round++)
    {
      OrrCourseOrder order = { .seconds = round % 2 ? NAN : 4,
                               .speed = 1.5,
                               .acceleration = round % 3 ? 2 : NAN };
      double seconds;

      order.from = pick_vector (dice, 2);
      order.rate = pick_vector (dice, 2);
      order.goal = round % 7 ? pick_vector (dice, 2) : order.from;
      orr_course_plan_trapezoid (course, &order);
      seconds = orr_course_get_duration (course);
      g_assert_true (isnan (order.seconds) || seconds == order.seconds);
      g_assert_cmpfloat (measure (orr_course_get (course, 0), order.from), <, 1e-12);
      g_assert_cmpfloat (measure (get_rate (course, 0), order.rate), <, 1e-5);
      g_assert_true (orr_vec_equal (orr_course_get (course, seconds), order.goal));
      for (guint i = 1; i < course->len; i++)
        {
          double knot = orr_course_get_piece (course, i)->start;

          g_assert_cmpfloat (measure (orr_course_get (course, knot - 1e-9), orr_course_get (course, knot)), <,
                             1e-7);
          g_assert_cmpfloat (measure (get_rate (course, knot - 2e-7), get_rate (course, knot)), <, 1e-4);
        }
    }
}

static void
test_paths (void)
{
  static const OrrVec square[] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 }, { 0, 0 } };
  static const OrrVec zigzag[] = { { 3, 4 }, { 3, -4 }, { 6, 0 } };
  static const struct
  {
    const OrrVec *points;
    guint n_points;
    OrrVec from, goal;
    double length;
  } cases[] = {
    { square, 5, { 0, 0 }, { 0, 0 }, 4 },
    { square, 5, { 0.5, 0 }, { 0.5, 1 }, 2 },
    { square, 5, { 0.5, 1 }, { 0.5, 0 }, 2 },
    { zigzag, 3, { 0, 0 }, { 7, 0 }, 5 + 8 + 5 + 1 },
    { zigzag, 3, { 7, 0 }, { 0, 0 }, 1 + 5 + 8 + 5 },
    { zigzag, 1, { 0, 0 }, { 6, 0 }, 10 },
  };
  g_autoptr (GArray) course = orr_course_new ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      orr_course_plan_path (
          course, &(OrrCourseOrder){ cases[i].from, .goal = cases[i].goal, .seconds = NAN, .speed = 1 },
          cases[i].points, cases[i].n_points);
      g_assert_cmpfloat_with_epsilon (orr_course_get_duration (course), cases[i].length, 1e-12);
    }
}

static void
test_clamping (void)
{
  g_autoptr (GArray) course = orr_course_new ();

  orr_course_plan_line (course, &(OrrCourseOrder){ .seconds = 1, .arc = { 2 } });
  orr_course_clamp (course, -1, 1);
  for (int i = 0; i * 0.01 < 1; i++)
    {
      double t = i * 0.01;

      g_assert_cmpfloat_with_epsilon (orr_course_get (course, t).x, fmin (8 * t * (1 - t), 1), 1e-12);
    }
}

static OrrVec
wind (double seconds, gpointer data)
{
  return (OrrVec){ sin (9 * seconds), fabs (seconds - 1.1), seconds > 2 };
}

static void
test_fitting (void)
{
  g_autoptr (GArray) course = orr_course_new ();

  g_assert_true (orr_course_plan_like (course, wind, NULL, 3));
  for (int i = 0; i * 0.0013 < 3; i++)
    {
      double t = i * 0.0013;

      g_assert_cmpfloat (measure (orr_course_get (course, t), wind (t, NULL)), <, 1e-5);
    }
}

/* The goal is where some values put the tip, so it can be reached. */
static void
test_random_chains (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (2);

  for (guint round = 0; round < 150; round++)
    {
      double known[ORR_CHAIN_MAX_JOINTS], values[ORR_CHAIN_MAX_JOINTS] = { 0 };
      OrrChainGoal goal = { .is_level = round % 4 == 0 };
      OrrChain chain;

      orr_chain_init (&chain);
      for (guint i = 0; i <= round % 7; i++)
        {
          gboolean slides = g_rand_int_range (dice, 0, 4) == 0;
          OrrJoint joint = { slides ? ORR_JOINT_PRISMATIC : ORR_JOINT_REVOLUTE, .low = slides ? -0.5 : -100,
                             .high = slides ? 1 : 140 };

          joint.axis = orr_vec_normalize (pick_vector (dice, 1));
          joint.pivot = pick_vector (dice, 0.2);
          orr_chain_add_joint (&chain, &joint);
          orr_chain_add_pose (&chain, (OrrPose){ pick_vector (dice, 1), ORR_QUAT_IDENTITY });
          known[i] = g_rand_double_range (dice, joint.low, joint.high);
        }
      goal.pose = orr_chain_get_tip (&chain, known);
      g_assert_cmpfloat (orr_chain_solve_anywhere (&chain, values, &goal), <, 1e-5);
      g_assert_cmpfloat (measure (orr_chain_get_tip (&chain, values).position, goal.pose.position), <, 1e-5);
      for (guint i = 0; i < chain.n_links; i++)
        g_assert_true (values[i] >= chain.links[i].joint.low && values[i] <= chain.links[i].joint.high);
    }
}

static void
test_branches (void)
{
  OrrJoint joint = { ORR_JOINT_REVOLUTE, { 0, 0, 1 }, .low = -INFINITY, .high = INFINITY };
  OrrChain chain;

  orr_chain_init (&chain);
  for (guint i = 0; i < 2; i++)
    {
      orr_chain_add_joint (&chain, &joint);
      orr_chain_add_pose (&chain, (OrrPose){ { 1, 0, 0 }, ORR_QUAT_IDENTITY });
    }
  for (int side = -1; side <= 1; side += 2)
    {
      double values[] = { -20 * side, 40 * side };

      orr_chain_solve (&chain, values, &(OrrChainGoal){ { { 1, 1, 0 } } });
      g_assert_cmpfloat_with_epsilon (values[1], 90 * side, 1e-6);
      g_assert_cmpfloat_with_epsilon (orr_chain_solve (&chain, values, &(OrrChainGoal){ { { 3, 4, 0 } } }), 3,
                                      1e-6);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/kinematics/random-trapezoids", test_random_trapezoids);
  g_test_add_func ("/kinematics/paths", test_paths);
  g_test_add_func ("/kinematics/clamping", test_clamping);
  g_test_add_func ("/kinematics/fitting", test_fitting);
  g_test_add_func ("/kinematics/random-chains", test_random_chains);
  g_test_add_func ("/kinematics/branches", test_branches);
  return g_test_run ();
}
