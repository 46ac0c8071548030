#include "diagram/orr-layout.h"
#include "orr-test-scene.h"

#define MAX_BOXES 40
#define ROUNDING 1e-6

/* The graphs have cycles, loops, repeated edges and loose boxes. */
static void
test_boxes_never_overlap (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  for (int round = 0; round < 500; round++)
    {
      OrrLayoutBox boxes[MAX_BOXES] = { 0 };
      OrrLayoutEdge edges[2 * MAX_BOXES];
      gboolean sources[MAX_BOXES];
      int n_boxes = g_rand_int_range (rand, 1, MAX_BOXES);
      int n_edges = g_rand_int_range (rand, 0, 2 * n_boxes);
      double width, depth;

      for (int i = 0; i < n_boxes; i++)
        {
          boxes[i].width = exp (g_rand_double_range (rand, 0, 3));
          boxes[i].depth = exp (g_rand_double_range (rand, 0, 3));
          sources[i] = g_rand_int_range (rand, 0, 8) == 0;
        }
      for (int i = 0; i < n_edges; i++)
        {
          edges[i].from = g_rand_int_range (rand, 0, n_boxes);
          edges[i].to = g_rand_int_range (rand, 0, n_boxes);
        }
      orr_layout_arrange (boxes, n_boxes, edges, n_edges, round % 2 ? sources : NULL, &width, &depth);
      for (const OrrLayoutBox *a = boxes; a < boxes + n_boxes; a++)
        {
          g_assert_cmpfloat (2 * fabs (a->x) + a->width, <, width + ROUNDING);
          g_assert_cmpfloat (2 * fabs (a->y) + a->depth, <, depth + ROUNDING);
          for (const OrrLayoutBox *b = boxes; b < a; b++)
            g_assert_true (2 * fabs (a->x - b->x) + ROUNDING > a->width + b->width ||
                           2 * fabs (a->y - b->y) + ROUNDING > a->depth + b->depth);
        }
    }
}

static void
test_short_chain_reads_left_to_right (void)
{
  OrrLayoutBox boxes[] = { { 2, 2 }, { 2, 2 }, { 2, 2 } };
  double width, depth;

  orr_layout_arrange (boxes, 3, (OrrLayoutEdge[]){ { 2, 0 }, { 0, 1 } }, 2, NULL, &width, &depth);
  g_assert_cmpfloat (boxes[2].x, <, boxes[0].x);
  g_assert_cmpfloat (boxes[0].x, <, boxes[1].x);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/layout/boxes-never-overlap", test_boxes_never_overlap);
  g_test_add_func ("/layout/short-chain-reads-left-to-right", test_short_chain_reads_left_to_right);
  return g_test_run ();
}
