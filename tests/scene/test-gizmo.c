#include "scene-chance.h"
#include "scene/orr-compass.h"
#include "scene/orr-motion.h"

static const OrrSnapping no_snapping = { FALSE, 0.5, 15 };

static double
get_gap (OrrVec a, OrrVec b)
{
  return hypot (a.x - b.x, a.y - b.y);
}

static OrrMotion
start_motion (GRand *rand, OrrTool tool, OrrAxes axes)
{
  OrrMotion motion = { tool, pick_view (rand), .axes = axes };

  motion.pivot.position = motion.grip = pick_vector (rand, -3, 3);
  motion.pivot.rotation = pick_turn (rand);
  motion.local = g_rand_boolean (rand);
  motion.start = orr_view_project (&motion.view, motion.grip);
  return motion;
}

static double
get_facing (const OrrMotion *motion, guint axis)
{
  return fabs (
      orr_vec_dot (orr_motion_get_axis (motion, axis), orr_view_get_sight (&motion->view, motion->grip)));
}

static void
point_at (OrrMotion *motion, OrrVec point, OrrSnapping snapping)
{
  OrrVec pixel = orr_view_project (&motion->view, point);

  orr_motion_update (motion, pixel.x, pixel.y, snapping);
}

static void
test_size_is_constant (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  for (int round = 0; round < 200; round++)
    {
      OrrCamera camera = { pick_vector (rand, -1e6, 1e6), 0, 90, pow (10, round % 7 - 1), round % 2 };
      OrrView view = orr_camera_get_view (&camera, 300 + 10 * round, 200 + 7 * round);
      OrrGizmo gizmo;
      OrrVec tip;

      orr_gizmo_lay_out (&gizmo, ORR_TOOL_MOVE, (OrrPose){ camera.target, ORR_QUAT_IDENTITY }, &view);
      g_assert_true (orr_gizmo_locate (&gizmo, ORR_AXES_X, &tip));
      g_assert_cmpfloat (get_gap (tip, (OrrVec){ view.width / 2 + ORR_GIZMO_SIZE, view.height / 2, 0 }), <,
                         0.01);

      /* From above, Z is on end. */
      g_assert_false (orr_gizmo_locate (&gizmo, ORR_AXES_Z, &tip));
      g_assert_false (orr_gizmo_locate (&gizmo, ORR_AXES_XZ, &tip));
    }
}

static void
test_every_arm_can_be_gripped (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  for (int round = 0; round < 1000; round++)
    {
      OrrMotion motion = start_motion (rand, ORR_TOOL_MOVE + round % 3, ORR_AXES_ALL);
      OrrGizmo gizmo;
      OrrVec pixel;

      orr_gizmo_lay_out (&gizmo, motion.tool, motion.pivot, &motion.view);
      g_assert_cmpuint (gizmo.n_handles, >=, 4);
      for (guint i = 0; i < gizmo.n_handles; i++)
        g_assert_true (gizmo.handles[i].shape == ORR_HANDLE_PATCH ||
                       orr_gizmo_locate (&gizmo, gizmo.handles[i].axes, &pixel));
      g_assert_cmpint (orr_gizmo_pick (&gizmo, motion.start.x + 3 * ORR_GIZMO_SIZE, motion.start.y), ==,
                       ORR_AXES_NONE);
    }
}

static void
test_move_stays_under_the_pointer (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  guint n_tried = 0;

  for (int round = 0; round < 2000; round++)
    {
      OrrMotion motion = start_motion (rand, ORR_TOOL_MOVE, 1 + round % 6);
      double facing = get_facing (&motion, orr_axes_get_normal (motion.axes));
      OrrVec by = { 0 };

      if (orr_axes_count (motion.axes) == 1 ? facing > 0.95 : facing < 0.3)
        continue;
      for (guint axis = 0; axis < 3; axis++)
        by = orr_vec_madd (by, orr_motion_get_axis (&motion, axis),
                           orr_axes_has (motion.axes, axis) * g_rand_double_range (rand, -4, 4));
      point_at (&motion, orr_vec_add (motion.grip, by), no_snapping);
      orr_assert_near (orr_motion_get_shift (&motion), by, 0.01);
      n_tried++;
    }
  g_assert_cmpuint (n_tried, >, 1000);
}

static void
test_any_pointer_keeps_the_constraint (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  for (int round = 0; round < 3000; round++)
    {
      OrrMotion motion = start_motion (rand, round % 2 ? ORR_TOOL_MOVE : ORR_TOOL_SCALE, 1 + round % 7);
      OrrVec pointer = pick_vector (rand, -3000, 3000);

      orr_motion_update (&motion, pointer.x, pointer.y, no_snapping);
      for (guint axis = 0; axis < 3; axis++)
        {
          g_assert_true (isfinite (motion.amount[axis]) &&
                         (motion.tool == ORR_TOOL_MOVE || motion.amount[axis] > 0));
          g_assert_true (orr_axes_has (motion.axes, axis) ||
                         motion.amount[axis] == (motion.tool == ORR_TOOL_SCALE));
        }
    }
}

static void
test_snapping_lands_on_the_grid (void)
{
  OrrCamera camera = ORR_CAMERA_DEFAULT;
  OrrVec from = { 0.13, -0.4, 0.22 };
  OrrMotion motion = { ORR_TOOL_MOVE,
                       orr_camera_get_view (&camera, 800, 600),
                       { from, ORR_QUAT_IDENTITY },
                       from,
                       .axes = ORR_AXES_ALL };

  motion.start = orr_view_project (&motion.view, from);
  point_at (&motion, (OrrVec){ 1.4, 0.9, 0.22 }, (OrrSnapping){ TRUE, 0.75, 15 });
  orr_assert_near (orr_vec_add (from, orr_motion_get_shift (&motion)), ((OrrVec){ 1.5, 0.75, 0.22 }), 1e-9);
  motion.axes = ORR_AXES_Z;
  point_at (&motion, (OrrVec){ 0.13, -0.4, 1.1 }, (OrrSnapping){ TRUE, 0.75, 15 });
  orr_assert_near (orr_motion_get_shift (&motion), ((OrrVec){ 0, 0, 0.75 }), 1e-9);
}

static void
test_turn_follows_the_ring (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  for (guint round = 0; round < 300; round++)
    {
      OrrMotion motion = start_motion (rand, ORR_TOOL_ROTATE, 1u << round % 3);
      OrrVec spoke = orr_vec_scale (orr_motion_get_axis (&motion, (round + 1) % 3), 0.2);
      int sign = round % 2 ? 1 : -1;

      if (get_facing (&motion, round % 3) < 0.4)
        continue;
      motion.start = orr_view_project (&motion.view, orr_vec_add (motion.grip, spoke));

      /* Past a whole turn. */
      for (int degrees = 0; degrees < 500; degrees += 31)
        {
          OrrQuat turn =
              orr_quat_from_axis (orr_motion_get_axis (&motion, round % 3), sign * degrees * ORR_DEGREE);

          point_at (&motion, orr_vec_add (motion.grip, orr_quat_apply (turn, spoke)), no_snapping);
          g_assert_cmpfloat_with_epsilon (motion.amount[0], sign * degrees, 3);
          point_at (&motion, orr_vec_add (motion.grip, orr_quat_apply (turn, spoke)),
                    (OrrSnapping){ TRUE, 1, 31 });
          g_assert_cmpfloat (motion.amount[0], ==, sign * degrees);
        }
    }
}

static void
test_scale_is_the_ratio_of_levers (void)
{
  OrrCamera camera = ORR_CAMERA_DEFAULT;
  OrrMotion motion = { ORR_TOOL_SCALE, orr_camera_get_view (&camera, 800, 600), ORR_POSE_IDENTITY,
                       .start = { 480, 300, 0 }, .axes = ORR_AXES_XZ };

  orr_motion_update (&motion, 600, 340, no_snapping);
  orr_assert_near (orr_vec_load (motion.amount), ((OrrVec){ 2.5, 1, 2.5 }), 1e-9);
}

static void
test_typing (void)
{
  static const struct
  {
    OrrTool tool;
    OrrAxes axes;
    const char *keys;
    OrrVec amount;
    const char *shown;
  } cases[] = {
    { ORR_TOOL_MOVE, ORR_AXES_Y, "2.5", { 0, 2.5, 0 }, "Y  2.5| m" },
    { ORR_TOOL_MOVE, ORR_AXES_Z, "1,5-.", { 0, 0, -1.5 }, "Z  -1.5| m" },
    { ORR_TOOL_MOVE, ORR_AXES_XZ, "--1\t27\b", { 1, 0, 2 }, "X  1 m    Z  2| m" },
    { ORR_TOOL_MOVE, ORR_AXES_ALL, "\t\t\t3", { 0, 0, 3 }, "X  0 m    Y  0 m    Z  3| m" },
    { ORR_TOOL_MOVE,
      ORR_AXES_X,
      "11111111111111111111-",
      { -11111111111111, 0, 0 },
      "X  -11111111111111| m" },
    { ORR_TOOL_ROTATE, ORR_AXES_Z, "90\t", { 90, 90, 90 }, "Z  90|°" },
    { ORR_TOOL_SCALE, ORR_AXES_ALL, "2", { 2, 2, 2 }, "× 2|" },
    { ORR_TOOL_SCALE, ORR_AXES_XY, "2\t.5", { 2, 0.5, 1 }, "X  × 2    Y  × .5|" },
    { ORR_TOOL_SCALE, ORR_AXES_X, "0", { 1, 1, 1 }, "X  × 0|" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      OrrMotion motion = { cases[i].tool, .axes = cases[i].axes };
      g_autofree char *shown = NULL;

      for (const char *key = cases[i].keys; *key; key++)
        g_assert_true (orr_motion_type (&motion, (gunichar) *key));
      g_assert_false (orr_motion_type (&motion, 'e'));
      orr_motion_update (&motion, 5, 5, no_snapping);
      orr_assert_near (orr_vec_load (motion.amount), cases[i].amount, 1e-12);
      shown = orr_motion_describe (&motion);
      g_assert_cmpstr (shown, ==, cases[i].shown);
    }
}

static void
test_an_axis_key_cycles (void)
{
  OrrMotion motion = { ORR_TOOL_MOVE, .axes = ORR_AXES_ALL };

  orr_motion_constrain (&motion, ORR_AXES_X);
  g_assert_true (motion.axes == ORR_AXES_X && !motion.local);
  orr_motion_constrain (&motion, ORR_AXES_X);
  g_assert_true (motion.axes == ORR_AXES_X && motion.local);
  orr_motion_constrain (&motion, ORR_AXES_X);
  g_assert_true (motion.axes == ORR_AXES_ALL && !motion.local);
}

static void
test_compass_turns_to_each_side (void)
{
  OrrCamera usual = ORR_CAMERA_DEFAULT;
  OrrView view = orr_camera_get_view (&usual, 800, 600);
  OrrKnob knobs[ORR_N_KNOBS];

  orr_compass_lay_out (&view, knobs);
  for (int i = 0; i < ORR_N_KNOBS; i++)
    {
      OrrCamera camera = usual;

      g_assert_cmpint (orr_compass_pick (knobs, knobs[i].pixel.x, knobs[i].pixel.y), ==, i);
      orr_camera_look_from (&camera, knobs[i].side);
      orr_assert_near (orr_camera_get_view (&camera, 1, 1).eye,
                       orr_vec_scale (knobs[i].side, camera.distance), 1e-9);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/gizmo/size-is-constant", test_size_is_constant);
  g_test_add_func ("/gizmo/every-arm-can-be-gripped", test_every_arm_can_be_gripped);
  g_test_add_func ("/motion/move-stays-under-the-pointer", test_move_stays_under_the_pointer);
  g_test_add_func ("/motion/any-pointer-keeps-the-constraint", test_any_pointer_keeps_the_constraint);
  g_test_add_func ("/motion/snapping-lands-on-the-grid", test_snapping_lands_on_the_grid);
  g_test_add_func ("/motion/turn-follows-the-ring", test_turn_follows_the_ring);
  g_test_add_func ("/motion/scale-is-the-ratio-of-levers", test_scale_is_the_ratio_of_levers);
  g_test_add_func ("/motion/typing", test_typing);
  g_test_add_func ("/motion/an-axis-key-cycles", test_an_axis_key_cycles);
  g_test_add_func ("/compass/turns-to-each-side", test_compass_turns_to_each_side);
  return g_test_run ();
}
