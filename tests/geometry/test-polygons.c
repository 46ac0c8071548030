#include "geometry/orr-polygon-mesh.h"
#include "geometry/orr-tessellator.h"
#include "orr-test.h"

/* A star about the origin that is concave all over, in the plane that @turn takes the floor to. Returns its
 * area, as that of its wedges. */
static double
add_star (OrrPolygons *polygons, OrrQuat turn, double least, double most)
{
  int count = g_test_rand_int_range (6, 40);
  double radii[40], step = 2 * G_PI / count, area = 0;

  for (int i = 0; i < count; i++)
    radii[i] = g_test_rand_double_range (least, most);
  for (int i = 0; i < count; i++)
    {
      OrrVec point =
          orr_quat_apply (turn, (OrrVec){ radii[i] * cos (i * step), radii[i] * sin (i * step), 0 });

      g_array_append_val (polygons->points, point);
      area += radii[i] * radii[(i + 1) % count] * sin (step) / 2;
    }
  g_assert_true (orr_polygons_end_ring (polygons));
  return area;
}

static OrrQuat
draw_turn (void)
{
  return orr_quat_from_degrees ((OrrVec){ g_test_rand_double_range (0, 360),
                                          g_test_rand_double_range (0, 360),
                                          g_test_rand_double_range (0, 360) });
}

static void
test_triangles_cover_outline_less_hole (void)
{
  for (guint round = 0; round < 300; round++)
    {
      g_autoptr (OrrPolygons) polygons = orr_polygons_new ();
      g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (OrrVec));
      OrrQuat turn = draw_turn ();
      double area = add_star (polygons, turn, 5, 20);

      area -= round % 2 ? add_star (polygons, turn, 1, 4) : 0;
      orr_polygons_end_polygon (polygons);
      g_assert_true (orr_tessellate (polygons, 0, corners, NULL));
      for (guint i = 0; i < corners->len; i += 3)
        {
          const OrrVec *p = &g_array_index (corners, OrrVec, i);
          double part = orr_vec_dot (orr_vec_cross (orr_vec_sub (p[1], p[0]), orr_vec_sub (p[2], p[0])),
                                     orr_quat_apply (turn, (OrrVec){ 0, 0, 0.5 }));

          g_assert_cmpfloat (part, >, -1e-9);
          area -= part;
        }
      g_assert_cmpfloat_with_epsilon (area, 0, 1e-8);
    }
}

static void
test_text_keeps_millimetres (void)
{
  g_autoptr (OrrPolygons) polygons = orr_polygons_new ();
  g_autoptr (OrrPolygons) again = NULL;
  g_autofree char *text = NULL;
  const OrrVec origin = { -327000, -5733000, 0.5 };

  for (guint i = 0; i < 50; i++)
    {
      add_star (polygons, draw_turn (), 5, 20);
      add_star (polygons, draw_turn (), 0.1, 1);
      orr_polygons_end_polygon (polygons);
    }
  again = orr_polygons_parse_wkt (text = orr_polygons_format_wkt (polygons, origin), NULL);
  g_assert_cmpuint (orr_polygons_count (again), ==, 50);
  g_assert_cmpmem (again->rings->data, (gsize) 4 * again->rings->len, polygons->rings->data,
                   (gsize) 4 * polygons->rings->len);
  for (guint i = 0; i < polygons->points->len; i++)
    g_assert_cmpfloat (orr_vec_length (orr_vec_sub (orr_vec_add (orr_polygons_get_point (again, i), origin),
                                                    orr_polygons_get_point (polygons, i))),
                       <, 0.00087);
}

static void
test_kinds_of_text (void)
{
  static const struct
  {
    const char *text;
    guint n_triangles;
  } cases[] = {
    { "polygon z((0 0 0, 4 0 0, 4 4 0, 0 4 0, 0 0 0), (1 1 0, 1 2 0, 2 2 0, 2 1 0, 1 1 0))", 8 },
    { "POLYGON ((0 0,4 1,0 2,1 1))", 2 },
    { "POLYGON ((0 0,2 2,2 0,0 2,0 0))", 2 }, /* a bow tie */
    { "SRID=25832;TIN Z (((0 0 0,1 0 0,0 1 1,0 0 0)),\n((1 0 0,1 1 1e0,0 1 1,1 0 0)))", 2 },
    { "POLYHEDRALSURFACE ZM (((0 0 0 7,1 0 0 7,1 0 1 7,0 0 1 7,0 0 0 7)), EMPTY)", 2 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (OrrMesh) mesh = orr_polygon_mesh_new (cases[i].text, "", NULL);

      g_assert_nonnull (mesh);
      g_assert_cmpuint (mesh->indices->len / 3, ==, cases[i].n_triangles);
    }
}

static void
test_faults_are_located (void)
{
  static const char *const cases[][3] = {
    { "POINT (1 2)", "", "at character 1" },
    { "POLYGON ((0 0,1 0,1 x))", "", "a coordinate at character 21" },
    { "POLYGON ((0 0,1 0,1 1)) and", "", "the end at character 25" },
    { "POLYGON ((0 0,1 0,2 0))", "", "area" },
    { "POLYGON ((0 0,1 0,1 1))", "#123456 red", "“red”" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (orr_polygon_mesh_new (cases[i][0], cases[i][1], &error));
      g_assert_nonnull (strstr (error->message, cases[i][2]));
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/polygons/triangles-cover-outline-less-hole", test_triangles_cover_outline_less_hole);
  g_test_add_func ("/polygons/text-keeps-millimetres", test_text_keeps_millimetres);
  g_test_add_func ("/polygons/kinds-of-text", test_kinds_of_text);
  g_test_add_func ("/polygons/faults-are-located", test_faults_are_located);
  return g_test_run ();
}
