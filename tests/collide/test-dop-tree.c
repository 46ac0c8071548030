#include "base/orr-array.h"
#include "base/orr-error.h"
#include "collide/orr-dop-private.h"
#include "orr-test.h"

static float *
make_soup (guint count, float offset, float size)
{
  float *corners = g_new (float, (gsize) 9 * count);

  for (guint i = 0; i < 9 * count; i++)
    corners[i] = i % 9 < 3 ? offset + size * (float) g_test_rand_double ()
                           : corners[i - 3] + size * (float) g_test_rand_double_range (-0.05, 0.05);
  return corners;
}

/* Returns the triangles below a child, whose corners it appends to @points. */
static guint
check_child (const OrrDopTree *tree, const OrrDopNode *node, guint slot, GArray *points)
{
  guint32 child = node->children[slot];
  guint first = points->len;

  for (guint i = 0; i < ORR_DOP_WIDTH; i++)
    if (child & ORR_DOP_LEAF)
      {
        const OrrDopLeaf *leaf = &tree->leaves[child & ~ORR_DOP_LEAF];

        for (guint corner = 0; corner < 3 && leaf->triangles[i] != ORR_DOP_NO_TRIANGLE; corner++)
          g_array_append_vals (points, (OrrVec[]){ orr_dop_leaf_get_corner (leaf, i, corner) }, 1);
      }
    else if (tree->nodes[child].children[i])
      check_child (tree, &tree->nodes[child], i, points);
  for (guint row = 0; row < ORR_DOP_ROWS; row++)
    {
      double reach = -INFINITY;

      for (guint i = first; i < points->len; i++)
        reach = MAX (reach, orr_vec_dot (orr_dop_get_direction (row), g_array_index (points, OrrVec, i)));
      g_assert_cmpfloat_with_epsilon (node->reach[row][slot], reach, 0x1p-21);
      g_assert_cmpfloat (reach, <=, orr_dop_get_norm (orr_dop_get_direction (row)));
    }
  return (points->len - first) / 3;
}

/* Its polytopes fit, and it gives back every corner to the last bit. */
static OrrDopTree *
build_checked (const float *corners, guint count)
{
  OrrDopTree *tree = orr_dop_tree_new (corners, count, NULL, NULL);
  g_autoptr (GArray) points = orr_array_new (sizeof (OrrVec), NULL);

  g_assert_cmpuint (check_child (tree, tree->nodes, 0, points), ==, count);
  g_assert_cmpuint (orr_dop_tree_get_n_levels (tree), <=, ORR_DOP_MAX_DEPTH);
  for (guint i = 0; i < 3 * count; i++, corners += 3)
    {
      OrrVec triangle[3];

      orr_dop_tree_get_triangle (tree, i / 3, triangle);
      g_assert_true (orr_vec_equal (triangle[i % 3], (OrrVec){ corners[0], corners[1], corners[2] }));
    }
  return tree;
}

static void
test_keeps_its_triangles (void)
{
  static const float places[][2] = { { -0.5f, 1 },  { 1e6f, 10 },      { -3e3f, 1e3f },
                                     { 0, 1e-30f }, { -1e38f, 2e38f }, { 7, 0 } };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    {
      guint count = g_test_rand_int_range (1, 2000);
      g_autofree float *corners = make_soup (count, places[i][0], places[i][1]);
      g_autoptr (OrrDopTree) tree = build_checked (corners, count);
      OrrBody body = { tree, ORR_POSE_IDENTITY, { 1, 1, 1 } };

      g_assert_cmpuint (orr_bodies_list_pairs (&body, &body, NULL, NULL, NULL), >=, count);
    }
}

/* Each is a little larger than all before it, which tempts a builder to peel them off one by one. */
static void
test_lopsided_soup (void)
{
  guint count = 3000;
  g_autofree float *corners = g_new0 (float, (gsize) 9 * count);
  g_autoptr (OrrDopTree) tree = NULL;
  OrrBody body = { NULL, ORR_POSE_IDENTITY, { 1, 1, 1 } };

  for (gsize i = 0; i < count; i++)
    corners[9 * i + 3 + i % 3] = corners[9 * i + 6 + (i + 1) % 3] = powf (1.025f, (float) i);
  body.tree = tree = build_checked (corners, count);
  g_assert_cmpuint (orr_dop_tree_get_n_bytes (tree), <, (gsize) 200 * count);
  g_assert_cmpuint (orr_bodies_list_pairs (&body, &body, NULL, NULL, NULL), ==, (guint64) count * count);
}

static void
test_blend (void)
{
  for (guint round = 0; round < 1000; round++)
    {
      OrrVec direction = { g_test_rand_int_range (-4, 5), g_test_rand_int_range (-4, 5),
                           g_test_rand_int_range (-4, 5) };
      OrrDopBlend blend = orr_dop_blend ((float) direction.x, (float) direction.y, (float) direction.z);
      OrrVec sum = { 0 };

      for (guint i = 0; i < 3; i++)
        {
          g_assert_cmpfloat (blend.weights[i], >=, 0);
          sum = orr_vec_madd (sum, orr_dop_get_direction (blend.rows[i]), blend.weights[i]);
        }
      g_assert_true (orr_vec_equal (sum, direction));
    }
}

static void
test_refusals (void)
{
  g_autofree float *corners = make_soup (5000, 0, 1);
  g_autoptr (GError) error = NULL;

  g_assert_null (orr_dop_tree_new (corners, 0, NULL, &error));
  g_assert_error (error, ORR_ERROR, ORR_ERROR_INVALID);
  g_clear_error (&error);
  g_assert_null (orr_dop_tree_new (corners, 5000, &(OrrJob){ .cancelled = TRUE }, &error));
  g_assert_error (error, ORR_ERROR, ORR_ERROR_CANCELLED);
  g_clear_error (&error);
  corners[9 * 41 + 4] = NAN;
  g_assert_null (orr_dop_tree_new (corners, 5000, NULL, &error));
  g_assert_nonnull (strstr (error->message, "Triangle 42 "));
}

static gpointer
get_tree (gpointer mesh)
{
  return (gpointer) orr_mesh_get_dop_tree (mesh, NULL, NULL);
}

static void
test_is_shared (void)
{
  g_autoptr (OrrMesh) mesh = orr_mesh_new_primitive (ORR_MESH_TORUS);
  GThread *threads[4];

  g_assert_null (orr_mesh_get_dop_tree (mesh, &(OrrJob){ .cancelled = TRUE }, NULL));
  g_assert_null (orr_mesh_peek_dop_tree (mesh));
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("builder", get_tree, mesh);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    {
      gpointer tree = g_thread_join (threads[i]);

      g_assert_true (tree && tree == orr_mesh_peek_dop_tree (mesh));
    }
}

static double
sum_edges (const OrrDopTree *tree, guint level, guint n_polytopes)
{
  g_autoptr (GArray) ends = orr_array_new (sizeof (OrrVec), NULL);
  double sum = 0;

  g_assert_cmpuint (orr_dop_tree_list_edges (tree, level, ends), ==, n_polytopes);
  for (guint i = 0; i < ends->len; i += 2)
    sum +=
        orr_vec_length (orr_vec_sub (g_array_index (ends, OrrVec, i), g_array_index (ends, OrrVec, i + 1)));
  return sum;
}

/* A box is its own polytope. A unit sphere's has 24 edges of each of three lengths, and its corners are the
 * permutations of ±1, ±(√2 - 1) and ±(√3 - √2). */
static void
test_edges (void)
{
  g_autoptr (OrrMesh) block = orr_mesh_new_primitive (ORR_MESH_BLOCK);
  g_autoptr (OrrMesh) sphere = orr_mesh_new_primitive (ORR_MESH_SPHERE);
  const OrrDopTree *tree = get_tree (sphere);

  g_assert_cmpfloat_with_epsilon (sum_edges (get_tree (block), 0, 1), 12, 1e-3);
  g_assert_cmpfloat_with_epsilon (sum_edges (tree, 0, 1),
                                  12 * (2 * (sqrt (3) - G_SQRT2) + G_SQRT2 * (G_SQRT2 + 1 - sqrt (3))), 0.3);
  g_assert_cmpfloat (sum_edges (tree, orr_dop_tree_get_n_levels (tree) - 1, tree->n_leaves), >, 19);
}

static void
test_hardware_time (void)
{
  g_assert_cmpfloat_with_epsilon (orr_dop_counters_get_hardware_time (&(OrrDopCounters){ 35, 5 }),
                                  (100 + (7 - 2) * 10) * 5 / 266e6, 1e-15);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/dop-tree/keeps-its-triangles", test_keeps_its_triangles);
  g_test_add_func ("/dop-tree/lopsided-soup", test_lopsided_soup);
  g_test_add_func ("/dop-tree/blend", test_blend);
  g_test_add_func ("/dop-tree/refusals", test_refusals);
  g_test_add_func ("/dop-tree/is-shared", test_is_shared);
  g_test_add_func ("/dop-tree/edges", test_edges);
  g_test_add_func ("/dop-tree/hardware-time", test_hardware_time);
  return g_test_run ();
}
