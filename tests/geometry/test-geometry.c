#include "geometry/orr-vec.h"
#include "orr-test-scene.h"

#define assert_near(a, b) g_assert_cmpfloat (orr_vec_length (orr_vec_sub (a, b)), <, 1e-9)

static OrrVec
pick (GRand *rand, double reach)
{
  double parts[3];

  for (int i = 0; i < 3; i++)
    parts[i] = g_rand_double_range (rand, -reach, reach);
  return orr_vec_load (parts);
}

static void
turn_in_plane (double *a, double *b, double degrees)
{
  double old = *a;

  *a = old * cos (degrees * ORR_DEGREE) - *b * sin (degrees * ORR_DEGREE);
  *b = old * sin (degrees * ORR_DEGREE) + *b * cos (degrees * ORR_DEGREE);
}

static void
test_poses (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  for (int i = 0; i < 500; i++)
    {
      OrrVec degrees = pick (rand, 360);
      OrrVec point = pick (rand, 10);
      OrrVec turned = point;
      OrrPose pose = { pick (rand, 10), orr_quat_from_degrees (degrees) };
      OrrPose inner = { point, orr_quat_from_degrees (pick (rand, 360)) };
      OrrVec direction = i < 2 ? (OrrVec){ 0, 0, 1 - 2 * i } : orr_vec_normalize (point);

      turn_in_plane (&turned.y, &turned.z, degrees.x);
      turn_in_plane (&turned.z, &turned.x, degrees.y);
      turn_in_plane (&turned.x, &turned.y, degrees.z);
      assert_near (orr_pose_apply (pose, point), orr_vec_add (turned, pose.position));
      assert_near (orr_pose_apply (orr_pose_invert (pose), orr_pose_apply (pose, point)), point);
      assert_near (orr_pose_apply (orr_pose_compose (pose, inner), turned),
                   orr_pose_apply (pose, orr_pose_apply (inner, turned)));
      assert_near (orr_quat_apply (orr_quat_aim (direction), (OrrVec){ 0, 0, 1 }), direction);
    }
}

/* Against walking along the ray. */
static void
test_rays (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  const OrrBox box = { { -1, -2, -3 }, { 1, 2, 3 } };
  OrrVec hit;

  for (int i = 0; i < 300; i++)
    {
      OrrRay ray = { pick (rand, 4), i % 5 ? orr_vec_normalize (pick (rand, 1)) : (OrrVec){ 0, 1, 0 } };
      double distance = orr_ray_hit_box (ray, box);
      double walked = INFINITY;

      for (int step = 0; step < 15000 && isinf (walked); step++)
        {
          OrrVec p = orr_vec_madd (ray.origin, ray.direction, step * 0.001);

          if (fabs (p.x) <= 1 && fabs (p.y) <= 2 && fabs (p.z) <= 3)
            walked = step * 0.001;
        }
      g_assert_true (distance == walked || fabs (distance - walked) <= 0.001);
    }
  g_assert_true (orr_ray_hit_plane ((OrrRay){ { 0, 0, 5 }, { 0.6, 0, -0.8 } }, (OrrVec){ 9, 9, 1 },
                                    (OrrVec){ 0, 0, 1 }, &hit));
  assert_near (hit, ((OrrVec){ 3, 0, 1 }));
  g_assert_false (
      orr_ray_hit_plane ((OrrRay){ { 0, 0, 5 }, { 0, 0, 1 } }, (OrrVec){ 0 }, (OrrVec){ 0, 0, 1 }, &hit));
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/geometry/poses", test_poses);
  g_test_add_func ("/geometry/rays", test_rays);
  return g_test_run ();
}
