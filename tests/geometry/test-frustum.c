#include "orr-test-scene.h"
#include "orr-test-shapes.h"

static const OrrVec centers[] = { { 0, 0, 0 }, { 6.4e6, -9.1e6, 3e3 }, { -3e11, 1e9, 0 } };

static void
test_slim_boxes_round_outward (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  for (guint i = 0; i < 20000; i++)
    {
      OrrVec at = orr_test_pick_point (rand, centers[0], pow (10, g_rand_double_range (rand, -50, 15)));
      OrrSlimBox slim = orr_slim_box_make ((OrrBox){ at, at });

      g_assert_true (slim.min[0] <= at.x && at.x <= slim.max[0]);
      g_assert_true (slim.min[2] <= at.z && at.z <= slim.max[2]);
      g_assert_cmpfloat (slim.max[1], <=, nextafterf (slim.min[1], INFINITY));
    }
  g_assert_true (orr_slim_box_is_empty (orr_slim_box_make (ORR_BOX_EMPTY)));
  g_assert_true (orr_slim_box_is_everywhere (orr_slim_box_make (ORR_BOX_EVERYWHERE)));
  g_assert_true (orr_slim_box_is_everywhere (orr_slim_box_make ((OrrBox){ .max.y = NAN })));
  g_assert_true (orr_slim_box_is_everywhere (orr_slim_box_make ((OrrBox){ .max.z = 1e300 })));
}

static void
test_single_shapes (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  for (guint i = 0; i < 20000; i++)
    {
      OrrFrustum frustum = orr_test_pick_frustum (rand, centers[i % 2], 100);
      OrrBox box = orr_test_pick_box (rand, centers[i % 2], 100);
      OrrVec point = orr_test_pick_point (rand, centers[i % 2], 100);
      OrrOverlap near = orr_test_judge_box (&frustum, (OrrBox){ point, point }, 20);
      OrrOverlap deep = orr_test_judge_box (&frustum, (OrrBox){ point, point }, -20);
      guint planes = orr_frustum_get_planes (&frustum);
      OrrOverlap verdict = orr_frustum_test_box (&frustum, box, &planes);

      g_assert_cmpint (verdict, ==, orr_test_judge_box (&frustum, box, 0));
      g_assert_cmpint (planes == 0, ==, verdict == ORR_CONTAINED);
      g_assert_cmpint (orr_frustum_test_box (&frustum, box, &planes), ==, verdict);
      g_assert_cmpint (orr_frustum_test_sphere (&frustum, point, 20, NULL), ==,
                       near == deep ? near : ORR_OVERLAPPING);
    }
}

/* Moves the first plane to within a hair of a corner, where rounding decides. */
static void
graze (GRand *rand, OrrFrustum *frustum, OrrBox box)
{
  OrrVec corner = orr_box_get_corner (box, g_rand_int_range (rand, 0, 8));

  if (isfinite (corner.x))
    frustum->clearance[0] = g_rand_double_range (rand, -1e-6, 1e-6) -
                            orr_vec_dot (orr_vec_sub (corner, frustum->origin), frustum->inward[0]);
}

static void
check_lanes (const OrrFrustum *frustum, const OrrLanes *lanes, const float *radii)
{
  OrrSieve fastest = orr_sieve_make (frustum, ORR_SIEVE_FASTEST);
  OrrSieve portable = orr_sieve_make (frustum, ORR_SIEVE_PORTABLE);
  guint32 cuts[ORR_N_LANES], twin[ORR_N_LANES];
  guint passed = fastest.test (&fastest, lanes, radii, orr_frustum_get_planes (frustum), cuts);

  g_assert_cmpuint (portable.test (&portable, lanes, radii, orr_frustum_get_planes (frustum), twin), ==,
                    passed);
  g_assert_cmpmem (cuts, sizeof cuts, twin, sizeof twin);
  for (guint lane = 0; lane < ORR_N_LANES; lane++)
    {
      OrrBox box = orr_slim_box_widen (orr_lanes_get (lanes, lane));
      OrrBox shape = radii && isfinite (box.min.x)
                         ? (OrrBox){ orr_box_get_center (box), orr_box_get_center (box) }
                         : box;
      double radius = radii ? radii[lane] : 0;
      double blur = 1e-5 * (100 + orr_vec_length (orr_vec_sub (box.min, frustum->origin)) +
                            orr_vec_length (orr_box_get_size (box)));
      OrrOverlap verdict = orr_lane_get_verdict (lane, passed, cuts);

      if (verdict == ORR_OVERLAPPING)
        {
          g_assert_cmpint (orr_test_judge_box (frustum, shape, radius + blur), !=, ORR_DISJOINT);
          g_assert_cmpint (orr_test_judge_box (frustum, shape, -radius - blur), !=, ORR_CONTAINED);
        }
      else
        g_assert_cmpint (orr_test_judge_box (frustum, shape, verdict == ORR_DISJOINT ? radius : -radius), ==,
                         verdict);
    }
}

static void
test_lanes (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  for (guint i = 0; i < 30000; i++)
    {
      OrrFrustum frustum = orr_test_pick_frustum (rand, centers[i % 7 ? i % 3 : 0], 100);
      float radii[ORR_N_LANES];
      OrrLanes lanes;

      for (guint lane = 0; lane < ORR_N_LANES; lane++)
        {
          OrrSlimBox box = orr_slim_box_make (orr_test_pick_box (rand, centers[i % 3], 100));

          orr_lanes_set (&lanes, lane, box);
          radii[lane] =
              orr_slim_box_is_everywhere (box) ? 2 * ORR_FAR : (float) g_rand_double_range (rand, 0, 9);
        }
      if (i % 2)
        graze (rand, &frustum, orr_slim_box_widen (orr_lanes_get (&lanes, 0)));
      check_lanes (&frustum, &lanes, NULL);
      check_lanes (&frustum, &lanes, radii);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/frustum/slim-boxes-round-outward", test_slim_boxes_round_outward);
  g_test_add_func ("/frustum/single-shapes", test_single_shapes);
  g_test_add_func ("/frustum/lanes", test_lanes);
  return g_test_run ();
}
