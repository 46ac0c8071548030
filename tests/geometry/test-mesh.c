#include "formats/mesh/orr-mesh-file.h"
#include "orr-test.h"

static OrrVec
get_corner (const OrrMesh *mesh, guint index)
{
  const float *p =
      g_array_index (mesh->vertices, OrrVertex, g_array_index (mesh->indices, guint32, index)).position;

  return (OrrVec){ p[0], p[1], p[2] };
}

/* Positive when the triangles are anticlockwise from outside. */
static double
measure_volume (const OrrMesh *mesh)
{
  double volume = 0;

  for (guint i = 0; i < mesh->indices->len; i += 3)
    volume += orr_vec_dot (get_corner (mesh, i),
                           orr_vec_cross (get_corner (mesh, i + 1), get_corner (mesh, i + 2))) /
              6;
  return volume;
}

static void
test_primitives (void)
{
  static const struct
  {
    OrrPrimitive primitive;
    double volume;
  } solids[] = { { ORR_MESH_BOX, 1 },
                 { ORR_MESH_BLOCK, 1 },
                 { ORR_MESH_SPHERE, G_PI / 6 },
                 { ORR_MESH_CYLINDER, G_PI / 4 },
                 { ORR_MESH_CONE, G_PI / 12 } };

  for (guint i = 0; i < G_N_ELEMENTS (solids); i++)
    {
      g_autoptr (OrrMesh) mesh = orr_mesh_new_primitive (solids[i].primitive);

      g_assert_cmpfloat_with_epsilon (measure_volume (mesh) / solids[i].volume, 1, 0.04);
    }
}

/* Both files hold a tetrahedron 2 wide, 1 deep and 4 high, away from the origin. */
static void
assert_tetrahedron (const char *name, const char *text)
{
  g_autofree char *path = orr_test_write (name, text, -1);
  g_autoptr (GError) error = NULL;
  g_autoptr (OrrMesh) mesh = orr_mesh_file_read (path, &error);
  OrrBox bounds = ORR_BOX_EMPTY;

  g_assert_no_error (error);
  g_assert_cmpuint (mesh->indices->len, ==, 12);
  for (guint i = 0; i < 12; i++)
    orr_box_add_point (&bounds, get_corner (mesh, i));
  g_assert_cmpfloat (orr_vec_length (orr_vec_sub (bounds.max, (OrrVec){ 0.25, 0.125, 0.5 })), <, 1e-6);
  g_assert_cmpfloat (orr_vec_length (orr_vec_add (bounds.min, bounds.max)), <, 1e-6);
  g_assert_cmpfloat_with_epsilon (measure_volume (mesh), 0.5 * 0.25 / 6, 1e-6);
}

#define FACET(a, b, c)                                                                                       \
  "facet normal 0 0 0\nouter loop\nvertex " a "\nvertex " b "\nvertex " c "\nendloop\nendfacet\n"

static void
test_files (void)
{
  assert_tetrahedron ("y-up.obj", "v 5 5 5\nv 7 5 5\nv 5 5 4\nv 5 9 5\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n");
  assert_tetrahedron ("z-up.STL",
                      "solid t\n" FACET ("5 5 5", "5 6 5", "7 5 5") FACET ("5 5 5", "7 5 5", "5 5 9")
                          FACET ("7 5 5", "5 6 5", "5 5 9") FACET ("5 6 5", "5 5 5", "5 5 9") "endsolid t\n");
}

static void
test_bad_files (void)
{
  static const char *const texts[] = { "",
                                       "this is no mesh at all\n",
                                       "v 0 0 0\nv 1 1 1\nl 1 2\n",
                                       "v 0 0 0\nv 1 0 0\nf 1 2 9\n",
                                       "v 1 1 1\nv 1 1 1\nv 1 1 1\nf 1 2 3\n",
                                       "v 0 0 0\nv 1e99 0 0\nv 0 1 0\nf 1 2 3\n",
                                       NULL };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *path =
          texts[i] ? orr_test_write ("bad.obj", texts[i], -1) : orr_test_path ("missing.obj");
      g_autoptr (GError) error = NULL;

      g_assert_null (orr_mesh_file_read (path, &error));
      g_assert_true (g_str_has_prefix (error->message, path));
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/mesh/primitives", test_primitives);
  g_test_add_func ("/mesh/files", test_files);
  g_test_add_func ("/mesh/bad-files", test_bad_files);
  return g_test_run ();
}
