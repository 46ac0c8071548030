#include "orr-test-scene.h"
#include "orr-test-shapes.h"
#include "scene/orr-depth-order.h"

static void
add_box (GArray *instances, OrrVec center, double half)
{
  OrrInstance instance =
      orr_instance_make ((OrrPose){ center, ORR_QUAT_IDENTITY },
                         (OrrBox){ { -half, -half, -half }, { half, half, half } }, 0, instances->len);

  if (instances->len % 3 == 0)
    instance.size[1] *= -1;
  g_array_append_val (instances, instance);
}

/* A floor of glass cases, each with something in a corner. */
static GArray *
make_showroom (GRand *rand, int side)
{
  GArray *instances = g_array_new (FALSE, FALSE, sizeof (OrrInstance));

  for (int x = 0; x < side; x++)
    for (int y = 0; y < side; y++)
      {
        add_box (instances, (OrrVec){ 4 * x, 4 * y, 0 }, 1);
        add_box (instances, orr_test_pick_point (rand, (OrrVec){ 4 * x, 4 * y, 0 }, 0.7), 0.25);
      }
  return instances;
}

/* They are handed over in a random order. */
static GArray *
sort (GRand *rand, const GArray *instances, OrrVec eye)
{
  GArray *panes = g_array_new (FALSE, FALSE, sizeof (OrrPane));

  for (guint i = 0; i < instances->len; i++)
    g_array_insert_vals (panes, g_rand_int_range (rand, 0, (int) i + 1),
                         &(OrrPane){ &g_array_index (instances, OrrInstance, i), 0, ORR_FACES_ALL }, 1);
  orr_depth_order_sort (panes, eye);
  return panes;
}

static void
test_every_case_holds_its_contents (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (GArray) instances = make_showroom (rand, 30);

  for (guint round = 0; round < 12; round++)
    {
      /* The farthest eyes are those of orthographic views. */
      OrrVec eye =
          orr_vec_scale (orr_test_pick_point (rand, (OrrVec){ 60, 60, 90 }, 60), round % 2 ? 1e5 : 1);
      g_autoptr (GArray) panes = sort (rand, instances, eye);
      g_autofree OrrFaces *drawn = g_new0 (OrrFaces, instances->len);

      for (guint i = 0; i < panes->len; i++)
        {
          const OrrPane *pane = &g_array_index (panes, OrrPane, i);

          if (pane->instance->actor % 2)
            g_assert_cmpint (drawn[pane->instance->actor - 1], ==, ORR_FACES_BACK);
          drawn[pane->instance->actor] ^= pane->faces;
        }
      for (guint i = 0; i < instances->len; i++)
        g_assert_cmpint (drawn[i], ==, ORR_FACES_ALL);
    }
}

static void
test_ties_go_by_actor (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (GArray) instances = g_array_new (FALSE, FALSE, sizeof (OrrInstance));

  /* From few enough that all pairs are judged, to many. */
  for (guint count = 2; count < 1000; count *= 4)
    {
      g_autoptr (GArray) panes = NULL;

      while (instances->len < count)
        add_box (instances, (OrrVec){ 1, 2, 3 }, 1);
      panes = sort (rand, instances, (OrrVec){ 10, 20, 30 });
      g_assert_cmpuint (panes->len, ==, count);
      for (guint i = 0; i < count; i++)
        g_assert_cmpuint (g_array_index (panes, OrrPane, i).instance->actor, ==, i);
    }
}

static void
test_order_given_does_not_matter (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (GArray) instances = g_array_new (FALSE, FALSE, sizeof (OrrInstance));

  for (guint round = 0; round < 8; round++)
    {
      OrrVec eye = orr_test_pick_point (rand, (OrrVec){ 0, 0, 0 }, 40);
      g_autoptr (GArray) first = NULL;
      g_autoptr (GArray) second = NULL;

      while (instances->len < 16U << round)
        add_box (instances, orr_test_pick_point (rand, (OrrVec){ 0, 0, 0 }, 20),
                 g_rand_int_range (rand, 1, 5));
      first = sort (rand, instances, eye);
      second = sort (rand, instances, eye);
      g_assert_cmpmem (first->data, first->len * sizeof (OrrPane), second->data,
                       second->len * sizeof (OrrPane));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/depth-order/every-case-holds-its-contents", test_every_case_holds_its_contents);
  g_test_add_func ("/depth-order/order-given-does-not-matter", test_order_given_does_not_matter);
  g_test_add_func ("/depth-order/ties-go-by-actor", test_ties_go_by_actor);
  return g_test_run ();
}
