#include "chance.h"

static void
test_poses_and_sweeps (void)
{
  for (guint i = 0; i < 300; i++)
    {
      g_auto (OrrTrajectory) way = ORR_TRAJECTORY_INIT;
      OrrTime time = to_time (any (0, 1)), length = to_time (pow (10, any (-3, 0)));
      OrrPose pose = ORR_POSE_IDENTITY, first = any_pose (1), last = any_pose (1);
      OrrBox own = { { 0.1, 0.2, 0.3 }, { 0.5, 0.3, 0.9 } }, swept, seen = ORR_BOX_EMPTY;

      for (guint j = 0; j <= i % 8; j++)
        pose = orr_pose_compose (pose, add_any_link (&way, 1, time));
      orr_trajectory_add_glide (&way, first, 0, last, time);
      g_assert_cmpfloat (get_span (orr_pose_apply (orr_trajectory_get_pose (&way, time), own.max),
                                   orr_pose_apply (orr_pose_compose (pose, last), own.max)),
                         <, 1e-12);
      swept = orr_trajectory_sweep (&way, own, time / 2, time / 2 + length);
      for (guint j = 0; j <= 50; j++)
        orr_box_add_box (&seen, orr_trajectory_get_pose (&way, time / 2 + length * j / 50), own);
      seen = orr_box_unite (seen, swept);
      g_assert_cmpfloat (get_span (seen.min, swept.min) + get_span (seen.max, swept.max), <, 1e-12);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/trajectory/poses-and-sweeps", test_poses_and_sweeps);
  return g_test_run ();
}
