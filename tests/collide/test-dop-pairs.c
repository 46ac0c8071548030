#include "base/orr-array.h"
#include "base/orr-cpu.h"
#include "collide/orr-dop-query.h"
#include "collide/orr-triangle.h"
#include "orr-test.h"

/* The trees against a brute force in whole numbers, which is exact. Soups on a coarse lattice are full of
 * triangles that just touch, share a plane or have no area. A quaternion of whole numbers turns the lattice
 * into itself, but for a scale; and the queries see it all in another size, somewhere else, and so rounded.
 */

typedef struct
{
  gint64 x, y, z;
} Point;

typedef struct
{
  int range, span;    /* of a soup and of a triangle, on the lattice */
  gboolean is_sliver; /* the third corner is next to the line of the others */
  int n_triangles, n_rounds;
} Kind;

typedef struct
{
  OrrDopTree *tree;
  OrrBody body;
  GArray *points; /* Point, where the body puts its corners on the lattice */
} Soup;

static Point
subtract (Point a, Point b)
{
  return (Point){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static Point
cross (Point a, Point b)
{
  return (Point){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static int
get_sign (Point a, Point b)
{
  __int128 product = (__int128) a.x * b.x + (__int128) a.y * b.y + (__int128) a.z * b.z;

  return ORR_COMPARE (product, 0);
}

static gboolean
is_zero (Point a)
{
  return !a.x && !a.y && !a.z;
}

static gboolean
triangle_holds_origin (Point p, Point q, Point r)
{
  Point normal = cross (subtract (q, p), subtract (r, p));

  return get_sign (normal, p) == 0 && get_sign (normal, cross (p, q)) > 0 &&
         get_sign (normal, cross (q, r)) > 0 && get_sign (normal, cross (r, p)) > 0;
}

static gboolean
tetrahedron_holds_origin (Point p, Point q, Point r, Point s)
{
  int sign = get_sign (cross (p, q), r);

  return sign != 0 && get_sign (cross (q, p), s) == sign && get_sign (cross (r, q), s) == sign &&
         get_sign (cross (p, r), s) == sign;
}

static gboolean
are_boxes_apart (const Point d[9])
{
  guint sides = 077;

  for (guint i = 0; i < 9; i++)
    sides &= (d[i].x > 0) | (d[i].y > 0) << 1 | (d[i].z > 0) << 2 | (d[i].x < 0) << 3 | (d[i].y < 0) << 4 |
             (d[i].z < 0) << 5;
  return sides != 0;
}

/* By Carathéodory's theorem, if the origin is inside a simplex of the differences of their corners. */
static gboolean
meet_exactly (const Point *a, const Point *b)
{
  Point d[9];
  gboolean meets = FALSE;

  for (guint i = 0; i < 9; i++)
    d[i] = subtract (a[i / 3], b[i % 3]);
  if (are_boxes_apart (d))
    return FALSE;
  for (guint i = 0; i < 9 && !meets; i++)
    {
      meets = is_zero (d[i]);
      for (guint j = 0; j < i; j++)
        {
          meets |= is_zero (cross (d[i], d[j])) && get_sign (d[i], d[j]) < 0;
          for (guint k = 0; k < j; k++)
            {
              meets |= triangle_holds_origin (d[i], d[j], d[k]);
              for (guint l = 0; l < k; l++)
                meets |= tetrahedron_holds_origin (d[i], d[j], d[k], d[l]);
            }
        }
    }
  return meets;
}

static OrrVec
draw (int most)
{
  int x = g_test_rand_int_range (-most, most + 1), y = g_test_rand_int_range (-most, most + 1);

  return (OrrVec){ x, y, g_test_rand_int_range (-most, most + 1) };
}

static OrrVec
multiply (OrrVec a, OrrVec b)
{
  return (OrrVec){ a.x * b.x, a.y * b.y, a.z * b.z };
}

static OrrQuat
make_quat (OrrVec axis, double w)
{
  double length = sqrt (orr_vec_dot (axis, axis) + w * w);

  return length > 0 ? (OrrQuat){ axis.x / length, axis.y / length, axis.z / length, w / length }
                    : ORR_QUAT_IDENTITY;
}

static void
draw_triangle (const Kind *kind, OrrVec corners[3])
{
  OrrVec step = draw (kind->span);

  corners[0] = draw (kind->range);
  corners[1] = orr_vec_add (corners[0], step);
  corners[2] = kind->is_sliver ? orr_vec_add (orr_vec_sub (corners[0], step), draw (1))
                               : orr_vec_add (corners[0], draw (kind->span));
  if (g_test_rand_int_range (0, 8) == 0)
    corners[1] = corners[2] = corners[g_test_rand_int_range (0, 2)];
}

/* @turn has whole parts, and the sum of their squares is @factor. Some soups lie far from their own origin.
 */
static Soup
soup_new (const Kind *kind, OrrQuat turn, double factor)
{
  int count = g_test_rand_int_range (1, kind->n_triangles);
  g_autofree float *corners = g_new (float, (gsize) 9 * count);
  OrrVec offset = draw (g_test_rand_bit () ? 100000 : 0), shift = draw (MIN (kind->span, kind->range));
  OrrVec scale = orr_vec_scale (g_test_rand_bit () ? draw (2) : (OrrVec){ 1, 1, 1 }, factor);
  Soup self = { .points = orr_array_new (sizeof (Point), NULL) };
  OrrVec triangle[3];

  for (gsize i = 0; i < (gsize) 3 * count; i++)
    {
      OrrVec given, placed;

      if (i % 3 == 0)
        draw_triangle (kind, triangle);
      given = orr_vec_add (triangle[i % 3], offset);
      placed = orr_pose_apply ((OrrPose){ shift, turn }, multiply (triangle[i % 3], scale));
      memcpy (corners + 3 * i, (float[]){ (float) given.x, (float) given.y, (float) given.z },
              3 * sizeof (float));
      g_array_append_vals (self.points,
                           &(Point){ llround (placed.x), llround (placed.y), llround (placed.z) }, 1);
    }
  self.tree = orr_dop_tree_new (corners, count, NULL, NULL);
  self.body = (OrrBody){ self.tree,
                         { orr_vec_sub (shift, orr_quat_apply (turn, multiply (offset, scale))), turn },
                         scale };
  return self;
}

static void
soup_clear (Soup *self)
{
  orr_dop_tree_unref (self->tree);
  g_array_unref (self->points);
}

static gboolean
collect (OrrTrianglePair pair, gpointer pairs)
{
  g_array_append_val (pairs, pair);
  return TRUE;
}

static int
compare_pairs (gconstpointer first, gconstpointer second)
{
  const OrrTrianglePair *p = first, *q = second;

  return p->a != q->a ? ORR_COMPARE (p->a, q->a) : ORR_COMPARE (p->b, q->b);
}

static GArray *
list_exactly (const Soup *a, const Soup *b)
{
  GArray *pairs = orr_array_new (sizeof (OrrTrianglePair), NULL);

  for (guint i = 0; i < a->points->len; i += 3)
    for (guint j = 0; j < b->points->len; j += 3)
      if (meet_exactly (&g_array_index (a->points, Point, i), &g_array_index (b->points, Point, j)))
        collect ((OrrTrianglePair){ i / 3, j / 3 }, pairs);
  return pairs;
}

static void
assert_same_pairs (const GArray *found, const GArray *expected)
{
  g_assert_cmpuint (found->len, ==, expected->len);
  g_assert_cmpmem (found->data, found->len * sizeof (OrrTrianglePair), expected->data,
                   expected->len * sizeof (OrrTrianglePair));
}

/* Each processor also finds the same first pair and the same order, with the same work. */
static void
check_bodies (const OrrBody *a, const OrrBody *b, GArray *expected)
{
  g_autoptr (GArray) usual_pairs = NULL;
  OrrDopCounters usual_counters = { 0 };
  OrrTrianglePair usual_first = { 0 };
  OrrDopQuery pairwise;

  for (OrrCpuLevel level = ORR_CPU_PORTABLE; orr_cpu_set_level (level); level++)
    {
      g_autoptr (GArray) pairs = orr_array_new (sizeof (OrrTrianglePair), NULL);
      OrrDopCounters counters = { 0 };
      OrrTrianglePair first = { 0 };

      g_assert_cmpuint (orr_bodies_list_pairs (a, b, collect, pairs, &counters), ==, expected->len);
      g_assert_cmpint (orr_bodies_intersect (a, b, &first, &counters), ==, expected->len > 0);
      if (level == ORR_CPU_PORTABLE)
        {
          usual_pairs = g_array_ref (pairs);
          usual_counters = counters;
          usual_first = first;
        }
      assert_same_pairs (pairs, usual_pairs);
      g_assert_cmpmem (&counters, sizeof counters, &usual_counters, sizeof counters);
      g_assert_cmpint (compare_pairs (&first, &usual_first), ==, 0);
    }
  g_assert (usual_pairs);
  g_array_sort (usual_pairs, compare_pairs);
  assert_same_pairs (usual_pairs, expected);
  g_assert_true (expected->len == 0 || g_array_binary_search (expected, &usual_first, compare_pairs, NULL));

  orr_dop_query_init (&pairwise, a, b);
  pairwise.list_limit = 1;
  orr_dop_query_run (&pairwise, NULL);
  g_assert_cmpuint (pairwise.n_pairs, ==, expected->len);
}

static OrrBody
move (OrrBody body, OrrPose world, double size)
{
  body.scale = orr_vec_scale (body.scale, size);
  body.pose.position = orr_vec_scale (body.pose.position, size);
  body.pose = orr_pose_compose (world, body.pose);
  return body;
}

static void
test_equals_brute_force (gconstpointer data)
{
  const Kind *kind = data;
  guint n_pairs = 0;

  for (int round = 0; round < kind->n_rounds; round++)
    {
      OrrVec axis = draw (round % 3);
      double w = g_test_rand_int_range (0, 2), factor = MAX (orr_vec_dot (axis, axis) + w * w, 1);
      Soup a = soup_new (kind, ORR_QUAT_IDENTITY, factor), b = soup_new (kind, make_quat (axis, w), factor);
      g_autoptr (GArray) expected = list_exactly (&a, &b);

      check_bodies (&a.body, &b.body, expected);
      for (int power = -3; power <= 3; power += 3)
        {
          double size = pow (10, power) * g_test_rand_double_range (1, 2) / (kind->range * factor);
          OrrPose world = { orr_vec_scale (draw (round % 2 * 1000), pow (10, power)),
                            make_quat (draw (99), 31.4) };
          OrrBody moved[] = { move (a.body, world, size), move (b.body, world, size) };

          check_bodies (&moved[0], &moved[1], expected);
        }
      n_pairs += expected->len;
      soup_clear (&a);
      soup_clear (&b);
    }
  g_assert_cmpuint (n_pairs, >, 0);
}

/* The last resort alone, which otherwise sees few of the pairs. */
static void
test_separating_axes (void)
{
  for (int round = 0; round < 20000; round++)
    {
      Kind kind = { 1, round % 4 ? 2 : 3000, round % 4 == 0 };
      OrrQuat turn = make_quat (draw (99), 31.4);
      OrrVec corners[6];
      Point points[6];

      draw_triangle (&kind, corners);
      draw_triangle (&kind, corners + 3);
      for (guint i = 0; i < 6; i++)
        {
          points[i] = (Point){ (gint64) corners[i].x, (gint64) corners[i].y, (gint64) corners[i].z };
          corners[i] = orr_quat_apply (turn, corners[i]);
        }
      g_assert_cmpint (orr_triangles_touch (corners, corners + 3, 0x1p-48 * kind.span), ==,
                       meet_exactly (points, points + 3));
    }
}

/* A box rests on another, or hovers by a hair, at any size and slant. */
static void
test_resting_and_hovering (void)
{
  g_autoptr (OrrMesh) mesh = orr_mesh_new_primitive (ORR_MESH_BLOCK);
  const OrrDopTree *tree = orr_mesh_get_dop_tree (mesh, NULL, NULL);

  for (int round = 0; round < 2000; round++)
    {
      double size = pow (10, g_test_rand_double_range (-3, 3)),
             height = pow (10, g_test_rand_double_range (-3, 3));
      OrrPose world = { draw (round % 2 * 10000), make_quat (draw (99), 31.4) };
      double hair = 1e-11 * (size + height) + 1e-14 * orr_vec_length (world.position);
      OrrBody floor = { tree, world, { size, size, height } };

      for (int hovers = 0; hovers < 2; hovers++)
        {
          OrrPose above = { { size / 7, 0, 0.65 * height + hovers * hair },
                            orr_quat_from_axis ((OrrVec){ 0, 0, 1 }, round) };
          OrrBody box = { tree, orr_pose_compose (world, above), { -size / 3, size / 5, 0.3 * height } };

          g_assert_cmpint (orr_bodies_intersect (&floor, &box, NULL, NULL), ==, !hovers);
          g_assert_cmpint (orr_bodies_intersect (&box, &floor, NULL, NULL), ==, !hovers);
        }
    }
}

/* The walls' one polytope holds all of the ball, and still neither body is taken apart. */
static void
test_ball_in_room (void)
{
  g_autoptr (OrrMesh) block = orr_mesh_new_primitive (ORR_MESH_BLOCK);
  g_autoptr (OrrMesh) sphere = orr_mesh_new_primitive (ORR_MESH_SPHERE);
  OrrBody room = { orr_mesh_get_dop_tree (block, NULL, NULL), ORR_POSE_IDENTITY, { 20, 20, 20 } };
  OrrBody ball = { orr_mesh_get_dop_tree (sphere, NULL, NULL),
                   { { 1, 2, 3 }, make_quat (draw (9), 1) },
                   { 1, 1, 1 } };
  OrrDopCounters counters = { 0 };

  g_assert_false (orr_bodies_intersect (&room, &ball, NULL, &counters));
  g_assert_false (orr_bodies_intersect (&ball, &room, NULL, &counters));
  g_assert_cmpuint (counters.aligned_nodes + counters.tumbled_nodes, <, 10);
  ball.pose.position.z = 9.6;
  g_assert_true (orr_bodies_intersect (&room, &ball, NULL, NULL));
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_data_func ("/dop/few", &(Kind){ 2, 2, FALSE, 6, 600 }, test_equals_brute_force);
  g_test_add_data_func ("/dop/crowded", &(Kind){ 3, 2, FALSE, 100, 30 }, test_equals_brute_force);
  g_test_add_data_func ("/dop/many", &(Kind){ 14, 2, FALSE, 2500, 9 }, test_equals_brute_force);
  g_test_add_data_func ("/dop/slivers", &(Kind){ 12, 300, TRUE, 80, 12 }, test_equals_brute_force);
  g_test_add_data_func ("/dop/general", &(Kind){ 3000, 900, FALSE, 600, 9 }, test_equals_brute_force);
  g_test_add_func ("/dop/separating-axes", test_separating_axes);
  g_test_add_func ("/dop/resting-and-hovering", test_resting_and_hovering);
  g_test_add_func ("/dop/ball-in-room", test_ball_in_room);
  return g_test_run ();
}
