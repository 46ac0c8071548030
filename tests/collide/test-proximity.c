#include "chance.h"

#include "collide/orr-proximity.h"

static double
point_to_edge (OrrVec point, OrrVec a, OrrVec b)
{
  OrrVec edge = orr_vec_sub (b, a);
  double along = orr_vec_dot (orr_vec_sub (point, a), edge) / fmax (orr_vec_dot (edge, edge), 1e-300);

  return get_span (point, orr_vec_mix (a, b, CLAMP (along, 0, 1)));
}

/* To the point of @triangle that @point is above, or to one on its border. */
static double
point_to_face (OrrVec point, const OrrVec *triangle)
{
  OrrVec u = orr_vec_sub (triangle[1], triangle[0]), v = orr_vec_sub (triangle[2], triangle[0]);
  OrrVec normal = orr_vec_cross (u, v), w = orr_vec_sub (point, triangle[0]);
  double s = orr_vec_dot (orr_vec_cross (w, v), normal) / orr_vec_dot (normal, normal);
  double t = orr_vec_dot (orr_vec_cross (u, w), normal) / orr_vec_dot (normal, normal);

  return s >= 0 && t >= 0 && s + t <= 1 ? get_span (w, orr_vec_madd (orr_vec_scale (u, s), v, t)) : INFINITY;
}

/* From the corners of @a, the places where its edges pass those of @b, and where they pierce it. */
static double
edges_to_triangle (const OrrVec *a, const OrrVec *b)
{
  OrrVec normal = orr_vec_cross (orr_vec_sub (b[1], b[0]), orr_vec_sub (b[2], b[0]));
  double least = INFINITY;

  for (guint i = 0; i < 3; i++)
    {
      OrrVec edge = orr_vec_sub (a[(i + 1) % 3], a[i]);
      double through = orr_vec_dot (orr_vec_sub (b[0], a[i]), normal) / orr_vec_dot (edge, normal);

      least = fmin (least, point_to_face (a[i], b));
      if (through >= 0 && through <= 1)
        least = fmin (least, point_to_face (orr_vec_madd (a[i], edge, through), b));
      for (guint j = 0; j < 3; j++)
        {
          OrrVec other = orr_vec_sub (b[(j + 1) % 3], b[j]);
          OrrVec wall = orr_vec_cross (other, orr_vec_cross (edge, other));
          double along = orr_vec_dot (orr_vec_sub (b[j], a[i]), wall) / orr_vec_dot (edge, wall);

          least = fmin (least, point_to_edge (a[i], b[j], b[(j + 1) % 3]));
          if (along >= 0 && along <= 1)
            least = fmin (least, point_to_edge (orr_vec_madd (a[i], edge, along), b[j], b[(j + 1) % 3]));
        }
    }
  return least;
}

static double
measure_all_pairs (const OrrBody *a, const OrrBody *b)
{
  double least = INFINITY;
  OrrVec first[3], second[3];

  for (guint i = 0; i < orr_dop_tree_get_n_triangles (a->tree); i++)
    for (guint j = 0; j < orr_dop_tree_get_n_triangles (b->tree); j++)
      {
        orr_body_get_triangle (a, i, first);
        orr_body_get_triangle (b, j, second);
        least = fmin (least, fmin (edges_to_triangle (first, second), edges_to_triangle (second, first)));
      }
  return least;
}

/* With slivers, lines and points. On a @lattice, many triangles share planes, edges and corners. */
static OrrDopTree *
make_soup (guint count, double width, gboolean lattice)
{
  g_autofree float *corners = g_new (float, 9 * count);

  for (guint i = 0; i < count; i++)
    {
      OrrVec middle = any_vec (0.5), points[3];
      int kind = g_test_rand_int_range (0, 8);

      for (guint j = 0; j < 3; j++)
        points[j] = orr_vec_add (middle, any_vec (kind == 0 ? 0 : width));
      if (kind == 1 || kind == 2)
        points[2] =
            orr_vec_add (orr_vec_mix (points[0], points[1], any (0, 1)), any_vec (kind == 1 ? 0 : 1e-6));
      for (guint j = 0; j < 9; j++)
        {
          double value = (double[]){ points[j / 3].x, points[j / 3].y, points[j / 3].z }[j % 3];

          corners[9 * i + j] = (float) (lattice ? round (2 * value) / 2 : value);
        }
    }
  return orr_dop_tree_new (corners, count, NULL, NULL);
}

static void
check_soups (guint count, double width, gboolean lattice)
{
  g_autoptr (OrrDopTree) first = make_soup (count, width, lattice);
  g_autoptr (OrrDopTree) second = make_soup (count, width, lattice);
  double unit = any_unit (), blur = 1e-10 * unit, expected;
  OrrSolid a = orr_solid_make_from_body ((OrrBody){ first, any_pose (unit), any_size (unit) });
  OrrSolid b = orr_solid_make_from_body ((OrrBody){ second, a.body.pose, a.body.scale });
  OrrProximity found;

  if (!lattice)
    b.body = (OrrBody){ second, orr_pose_compose (a.body.pose, any_pose (unit / 2)), any_size (unit) };
  expected = measure_all_pairs (&a.body, &b.body);
  g_assert_true (orr_solid_measure (&a, &b, INFINITY, &found));
  g_assert_cmpfloat_with_epsilon (found.distance, expected, blur);
  g_assert_cmpfloat_with_epsilon (get_span (found.points[0], found.points[1]), expected, blur);
  g_assert_cmpfloat_with_epsilon (orr_vec_length (found.normal), 1, 1e-9);
  g_assert_true (orr_solid_contains (&a, found.points[0]) && orr_solid_contains (&b, found.points[1]));
  g_assert_true (orr_solid_touch (&b, &a, expected, NULL));
  g_assert_true (expected < 1e-5 * unit || !orr_solid_touch (&a, &b, expected - 1e-6 * unit, NULL));
}

static void
test_triangles (void)
{
  for (guint i = 0; i < (g_test_thorough () ? 300000 : 4000); i++)
    check_soups (1, 0.5, i % 2);
}

static void
test_soups (void)
{
  for (guint i = 0; i < (g_test_thorough () ? 200 : 12); i++)
    check_soups (i % 4 ? 60 : 300, 0.04, FALSE);
}

static OrrMesh *
make_facets (OrrPrimitive primitive, OrrVec size)
{
  return primitive == ORR_MESH_CAPSULE
             ? orr_mesh_new_capsule ((OrrVec){ fabs (size.x), fabs (size.y), fabs (size.z) })
             : orr_mesh_new_primitive (primitive);
}

/* What is drawn lies within the true shape, and near to it. */
static void
test_primitives_match_their_facets (void)
{
  for (guint i = 0; i < (g_test_thorough () ? 5000 : 200); i++)
    {
      double unit = any_unit ();
      OrrPrimitive primitive = any_primitive ();
      OrrSolid exact = orr_solid_make (primitive, NULL, any_pose (unit), any_size (unit));
      OrrSolid other = orr_solid_make (any_primitive (), NULL, any_pose (unit), any_size (unit));
      g_autoptr (OrrMesh) mesh = make_facets (primitive, exact.body.scale);
      OrrSolid drawn = orr_solid_make (0, mesh, exact.body.pose, exact.body.scale);
      OrrProximity truly, roughly;

      g_assert_true (orr_solid_measure (&exact, &other, INFINITY, &truly));
      g_assert_true (orr_solid_measure (&other, &drawn, INFINITY, &roughly));
      g_assert_cmpfloat (truly.distance, <=, roughly.distance + 1e-7 * unit);
      if (truly.distance > 0)
        g_assert_cmpfloat (roughly.distance, <=, truly.distance + 0.012 * unit);
    }
}

/* Each is moved along the normal until it is a known hair from the other. Between a rim and an edge the
 * search may stall at about 1e-8 of their size, once in 100,000 times. */
static void
test_hairs (void)
{
  guint n_stalled = 0;

  for (guint i = 0; i < (g_test_thorough () ? 100000 : 2000); i++)
    {
      double unit = any_unit (), hair = i % 2 ? 0 : 1e-8;
      OrrSolid a = orr_solid_make (any_primitive (), NULL, any_pose (unit), any_size (unit));
      OrrSolid b = orr_solid_make (any_primitive (), NULL, any_pose (unit), any_size (i % 3 ? unit : 1e-3));
      OrrProximity found;

      if (i % 5 == 0)
        b.body.pose.rotation = a.body.pose.rotation;
      g_assert_true (orr_solid_measure (&a, &b, INFINITY, &found));
      if (found.distance < 1e-6 || a.body.tree || b.body.tree)
        continue;
      while (found.distance > 1e-6)
        {
          b.body.pose.position = orr_vec_madd (b.body.pose.position, found.normal, -0.99 * found.distance);
          g_assert_true (orr_solid_measure (&a, &b, INFINITY, &found));
        }
      b.body.pose.position = orr_vec_madd (b.body.pose.position, found.normal, hair - found.distance);
      g_assert_true (orr_solid_measure (&b, &a, INFINITY, &found));
      g_assert_cmpfloat_with_epsilon (found.distance, hair, 1e-10 + 1e-6 * unit);
      n_stalled += orr_solid_touch (&a, &b, 0, NULL) != (hair == 0) || fabs (found.distance - hair) > 2e-10;
    }
  g_assert_cmpuint (n_stalled, <=, g_test_thorough () ? 10 : 2);
}

/* Shapes that stand or lie on a floor of a kilometre, at any slant. */
static void
test_resting (void)
{
  static const OrrPrimitive shapes[] = { ORR_MESH_BOX, ORR_MESH_SPHERE, ORR_MESH_CYLINDER, ORR_MESH_CAPSULE };

  for (guint i = 0; i < (g_test_thorough () ? 100000 : 2000); i++)
    {
      double size = fmin (any_unit (), 10), height = (double[]){ 0, 1e-8, -size / 100 }[i % 3];
      OrrPose slant = any_pose (10);
      OrrPose on = { { any (-400, 400), any (-400, 400), 0.5 + size / 2 + height },
                     orr_quat_from_degrees ((OrrVec){ g_test_rand_bit () ? 90 : 0, 0, any (0, 360) }) };
      OrrSolid floor = orr_solid_make (ORR_MESH_BOX, NULL, slant, (OrrVec){ 1000, 1000, 1 });
      OrrSolid part =
          orr_solid_make (shapes[i % 4], NULL, orr_pose_compose (slant, on), (OrrVec){ size, size, size });
      OrrProximity found;

      g_assert_cmpint (orr_solid_touch (&floor, &part, 0, NULL), ==, height <= 0);
      g_assert_true (orr_solid_measure (&floor, &part, 1, &found));
      g_assert_cmpfloat_with_epsilon (found.distance, fmax (height, 0), 1e-10);
      g_assert_cmpfloat (get_span (found.normal, orr_quat_apply (slant.rotation, (OrrVec){ 0, 0, 1 })), <,
                         1e-2);
      on.position.z = 0.5;
      g_assert_cmpfloat (get_span (found.points[0], orr_pose_apply (slant, on.position)), <, size / 50);
    }
}

static void
test_insides (void)
{
  g_autoptr (OrrMesh) closed = orr_mesh_new_primitive (ORR_MESH_BLOCK);
  g_autoptr (OrrMesh) open = orr_mesh_new_primitive (ORR_MESH_ROD);
  OrrSolid room = orr_solid_make (0, closed, any_pose (0), (OrrVec){ -4, 3, 5 });
  OrrSolid pipe = orr_solid_make (0, open, any_pose (0), (OrrVec){ 4, 4, 4 });
  OrrSolid part = orr_solid_make (0, closed, any_pose (0.1), (OrrVec){ 1, 1, 1 });
  OrrSolid ball = make_upright (ORR_MESH_SPHERE, (OrrVec){ 0 }, (OrrVec){ 3, 3, 3 });
  OrrSolid torus = make_upright (ORR_MESH_TORUS, (OrrVec){ 0 }, (OrrVec){ 8, 8, 2 });
  OrrProximity found;

  g_assert_true (orr_solid_touch (&room, &part, 0, NULL) && orr_solid_touch (&part, &room, 0, NULL));
  g_assert_true (orr_solid_measure (&part, &room, INFINITY, &found));
  g_assert_cmpfloat (found.distance, ==, 0);
  g_assert_true (orr_solid_touch (&ball, &part, 0, NULL));
  g_assert_false (orr_solid_touch (&pipe, &part, 0, NULL));
  g_assert_false (orr_solid_touch (&torus, &part, 0, NULL));
  g_assert_true (orr_solid_contains (&torus, (OrrVec){ 3, 0, 0 }));
  g_assert_false (orr_solid_contains (&torus, (OrrVec){ 0 }));
}

static void
test_rays (void)
{
  for (guint i = 0; i < 300; i++)
    {
      double unit = any_unit (), expected, hit;
      g_autoptr (OrrMesh) mesh = orr_mesh_new_primitive (i % 2 ? ORR_MESH_BLOCK : ORR_MESH_TORUS);
      OrrVec size = any_size (unit), normal;
      OrrSolid solid = orr_solid_make (ORR_MESH_BLOCK, i % 4 == 1 ? NULL : mesh, any_pose (unit), size);
      OrrVec from = orr_vec_normalize (any_vec (1)), to = any_vec (0.7);
      OrrRay ray = {
        orr_pose_apply (solid.body.pose, (OrrVec){ from.x * size.x, from.y * size.y, from.z * size.z }),
        orr_pose_apply (solid.body.pose, (OrrVec){ to.x * size.x, to.y * size.y, to.z * size.z })
      };

      ray.direction = orr_vec_sub (ray.direction, ray.origin);
      expected = orr_mesh_hit (mesh, (OrrRay){ from, orr_vec_sub (to, from) });
      hit = orr_solid_cast (&solid, ray, INFINITY, &normal);
      g_assert_cmpfloat_with_epsilon (fmin (hit, 1e3), fmin (expected, 1e3), 1e-5);
      g_assert_cmpfloat (orr_vec_dot (normal, ray.direction), <, 0);
      g_assert_true (isinf (orr_solid_cast (&solid, ray, 0.99 * expected, NULL)));
    }
}

static void
test_ray_meets_ball (void)
{
  OrrSolid ball = make_upright (ORR_MESH_SPHERE, (OrrVec){ 10, 0, 0 }, (OrrVec){ 2, 2, 2 });
  OrrVec normal;

  g_assert_cmpfloat_with_epsilon (orr_solid_cast (&ball, (OrrRay){ { 0, 0.6, 0 }, { 2, 0, 0 } }, 9, &normal),
                                  4.6, 1e-11);
  g_assert_cmpfloat (get_span (normal, (OrrVec){ -0.8, 0.6, 0 }), <, 1e-5);
  g_assert_cmpfloat (orr_solid_cast (&ball, (OrrRay){ { 10, 0, 0 }, { 1, 0, 0 } }, 9, NULL), ==, 0);
  g_assert_true (isinf (orr_solid_cast (&ball, (OrrRay){ { 0, 1.001, 0 }, { 1, 0, 0 } }, INFINITY, NULL)));
}

static void
test_unsound (void)
{
  g_autoptr (OrrMesh) nothing = orr_mesh_new ();
  OrrSolid box = make_upright (ORR_MESH_BOX, (OrrVec){ 0 }, (OrrVec){ 1, 1, 1 });
  OrrSolid unsound[] = { orr_solid_make (0, nothing, ORR_POSE_IDENTITY, (OrrVec){ 1, 1, 1 }),
                         make_upright (ORR_MESH_TORUS, (OrrVec){ NAN }, (OrrVec){ 1, 1, 1 }),
                         make_upright (ORR_MESH_BOX, (OrrVec){ 0 }, (OrrVec){ INFINITY, 1, 1 }) };

  for (guint i = 0; i < G_N_ELEMENTS (unsound); i++)
    {
      g_assert_false (orr_solid_touch (&box, &unsound[i], INFINITY, NULL));
      g_assert_true (orr_box_is_empty (orr_solid_get_box (&unsound[i])));
      g_assert_true (isinf (orr_solid_cast (&unsound[i], (OrrRay){ { 0 }, { 1, 0, 0 } }, INFINITY, NULL)));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/proximity/triangles", test_triangles);
  g_test_add_func ("/proximity/soups", test_soups);
  g_test_add_func ("/proximity/primitives-match-their-facets", test_primitives_match_their_facets);
  g_test_add_func ("/proximity/hairs", test_hairs);
  g_test_add_func ("/proximity/resting", test_resting);
  g_test_add_func ("/proximity/insides", test_insides);
  g_test_add_func ("/proximity/rays", test_rays);
  g_test_add_func ("/proximity/ray-meets-ball", test_ray_meets_ball);
  g_test_add_func ("/proximity/unsound", test_unsound);
  return g_test_run ();
}
