#include "geometry/orr-octree.h"
#include "orr-test-scene.h"
#include "orr-test-shapes.h"

#define N_ITEMS 2000

static double
collect (guint32 item, gpointer data)
{
  g_array_append_val (data, item);
  return INFINITY;
}

/* Along @ray, or from its origin if it has no direction. */
static double
measure (OrrRay ray, OrrBox box)
{
  return orr_box_is_empty (box) ? INFINITY : orr_ray_hit_box (ray, box);
}

static void
check_order (OrrOctree *tree, const OrrBox *boxes, OrrRay ray)
{
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint n_met = 0;

  orr_octree_cast (tree, ray, collect, order);
  for (guint i = 0; i < N_ITEMS; i++)
    n_met += isfinite (measure (ray, boxes[i])) != 0;
  g_assert_cmpuint (order->len, ==, n_met);
  for (guint i = 1; i < order->len; i++)
    {
      guint32 a = g_array_index (order, guint32, i - 1), b = g_array_index (order, guint32, i);

      g_assert_cmpfloat (measure (ray, boxes[a]), <=, measure (ray, boxes[b]));
      g_assert_true (measure (ray, boxes[a]) < measure (ray, boxes[b]) || a < b);
    }
}

static void
check_cull (OrrOctree *tree, const OrrBox *boxes, OrrFrustum frustum)
{
  g_auto (OrrCatch) found = { 0 };
  g_autofree guint8 *verdicts = NULL;

  orr_octree_cull (tree, &frustum, &found);
  verdicts = orr_test_read_catch (&found, N_ITEMS);

  /* A box beside an edge may pass every plane while none of its regions does, so ask about its points. */
  for (guint i = 0; i < N_ITEMS; i++)
    for (guint j = 0; j < 9; j++)
      {
        OrrVec point = j < 8 ? orr_box_get_corner (boxes[i], j) : orr_box_get_center (boxes[i]);

        if (!isfinite (boxes[i].min.x))
          g_assert_cmpint (verdicts[i] == ORR_DISJOINT, ==, orr_box_is_empty (boxes[i]));
        else if (verdicts[i] == ORR_DISJOINT)
          g_assert_cmpint (orr_test_judge_box (&frustum, (OrrBox){ point, point }, 0), ==, ORR_DISJOINT);
      }
}

static void
test_agrees_with_brute_force (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autofree OrrBox *boxes = g_new (OrrBox, N_ITEMS);

  for (guint round = 0; round < 4; round++)
    {
      g_autoptr (OrrOctree) tree = orr_octree_new ();
      OrrVec center = { round % 2 * 7e6, round % 2 * -4e6, 0 };

      for (guint i = 0; i < N_ITEMS; i++)
        boxes[i] = ORR_BOX_EMPTY;
      for (guint step = 0; step < 40; step++)
        {
          double reach = round < 2 ? 100 : 0.01 * pow (1.6, step);
          OrrVec from = orr_test_pick_point (rand, center, reach);

          for (guint i = 0; i < N_ITEMS / 4; i++)
            {
              guint32 item = g_rand_int_range (rand, 0, N_ITEMS);

              boxes[item] = orr_slim_box_widen (orr_slim_box_make (orr_test_pick_box (rand, center, reach)));
              orr_octree_set (tree, item, boxes[item]);
            }
          orr_octree_validate (tree);
          check_cull (tree, boxes, orr_test_pick_frustum (rand, center, reach));
          check_order (tree, boxes,
                       (OrrRay){ from, orr_vec_sub (orr_test_pick_point (rand, center, reach), from) });
        }
      for (guint i = 0; i < N_ITEMS; i++)
        orr_octree_set (tree, i, ORR_BOX_EMPTY);
      g_assert_cmpuint (orr_octree_validate (tree), ==, 1);
    }
}

static void
count_tests_of_first (guint32 item, OrrBoundRole role, OrrBox box, gboolean is_sphere, OrrOverlap verdict,
                      gpointer data)
{
  *(guint *) data += item == 0;
}

/* Figure 4 of the paper. */
static void
test_small_item_at_the_middle (void)
{
  OrrFrustum corner = orr_frustum_from_box ((OrrBox){ { 39.75, 39.75, -1 }, { 49.75, 49.75, 2 } });
  OrrFrustum middle = orr_frustum_from_box ((OrrBox){ { -0.2, -0.2, -0.2 }, { 0.2, 0.2, 0.2 } });
  g_autoptr (OrrOctree) tree = orr_octree_new ();
  guint n_tests = 0;
  g_auto (OrrCatch) found = { .tested = count_tests_of_first, .data = &n_tests };

  orr_octree_set (tree, 0, (OrrBox){ { -0.1, -0.1, -0.1 }, { 0.1, 0.1, 0.1 } });
  for (guint32 y = 0; y < 128; y++)
    for (guint32 x = 0; x < 128; x++)
      orr_octree_set (tree, 1 + 128 * y + x,
                      (OrrBox){ { x - 64.0, y - 64.0, -0.25 }, { x - 63.5, y - 63.5, 0.25 } });
  orr_octree_cull (tree, &corner, &found);
  g_assert_cmpuint (found.n_items, ==, 100);
  g_assert_cmpuint (found.n_tests, <, 500);
  g_assert_cmpuint (n_tests, ==, 0);
  orr_octree_cull (tree, &middle, &found);
  g_assert_cmpuint (found.n_items, ==, 2);
  g_assert_cmpuint (n_tests, ==, 1);
}

static void
test_coincident_items (void)
{
  static const OrrBox boxes[] = { { { 0, 0, 0 }, { 0, 0, 0 } },
                                  { { 3, 4, 5 }, { 3, 4, 5 } },
                                  { { -1, -1, -1 }, { 1, 1, 1 } },
                                  { { -1e15, -1e15, 0 }, { 1e15, 1e15, 1 } } };
  OrrFrustum all = orr_frustum_from_box ((OrrBox){ { -9, -9, -9 }, { 9, 9, 9 } });
  g_autoptr (OrrOctree) tree = orr_octree_new ();
  g_auto (OrrCatch) found = { 0 };

  for (guint round = 0; round < G_N_ELEMENTS (boxes); round++)
    {
      for (guint32 i = 0; i < 50000; i++)
        orr_octree_set (tree, i, boxes[round]);
      g_assert_cmpuint (orr_octree_validate (tree), <, 100);
      orr_octree_cull (tree, &all, &found);
      g_assert_cmpuint (found.n_items, ==, 50000);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/octree/agrees-with-brute-force", test_agrees_with_brute_force);
  g_test_add_func ("/octree/small-item-at-the-middle", test_small_item_at_the_middle);
  g_test_add_func ("/octree/coincident-items", test_coincident_items);
  return g_test_run ();
}
