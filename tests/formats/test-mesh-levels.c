#include "orr-test-globe.h"
#include "orr-test-scene.h"
#include "project/orr-asset.h"

static OrrAsset *
read_mesh (const char *name, const char *bytes, gssize length)
{
  g_autofree char *path = orr_test_write (name, bytes, length);
  OrrRecipe recipe = { .shape = ORR_SHAPE_MESH, .path = path, .texture = "", .up = ORR_UP_Z };
  OrrAsset *asset = orr_asset_read (&recipe, NULL);

  g_assert_no_error (asset->error);
  return asset;
}

/* The mean distance of @level from the globe's formula, as a share of the cube that @mesh is fitted to. */
static double
measure_error (const OrrMesh *mesh, const OrrMesh *level)
{
  OrrVec size = orr_box_get_size (mesh->source);
  double extent = MAX (size.x, MAX (size.y, size.z));
  OrrVec middle = orr_box_get_center (mesh->source);
  double sum = 0, area = 0;

  middle.z = mesh->source.min.z + extent / 2;
  for (guint first = 0; first < level->indices->len; first += 3)
    {
      double weight = orr_vec_length (orr_mesh_get_area (level, first));
      OrrVec point = middle;

      for (guint i = first; i < first + 3; i++)
        point = orr_vec_madd (point, orr_vertex_get_position (orr_mesh_get_corner (level, i)), extent / 3);
      sum += weight * fabs (orr_vec_length (point) - orr_test_get_globe_radius (orr_vec_normalize (point)));
      area += weight;
    }
  return sum / area / extent;
}

static void
assert_graded (const OrrMesh *mesh)
{
  guint count = 0;

  for (const OrrMesh *level = mesh; level->coarser; level = level->coarser, count++)
    {
      g_assert_cmpuint (level->coarser->indices->len, <, level->indices->len);
      g_assert_cmpfloat (level->coarser->error, >=, level->error);
      g_assert_cmpfloat (measure_error (mesh, level->coarser), <,
                         level->coarser->error + measure_error (mesh, mesh));
      g_assert_true (level->coarser->coarser || level->coarser->indices->len < 3 * 200);
    }
  g_assert_cmpuint (count, >=, 4);
}

static void
test_levels_keep_to_their_errors (void)
{
  g_autoptr (GString) ply = orr_test_make_globe (80);
  g_autoptr (OrrAsset) first = read_mesh ("globe.ply", ply->str, (gssize) ply->len);
  g_autoptr (OrrAsset) second = read_mesh ("again.ply", ply->str, (gssize) ply->len);

  assert_graded (first->mesh);
  for (const OrrMesh *a = first->mesh, *b = second->mesh; a; a = a->coarser, b = b->coarser)
    {
      g_assert_cmpmem (a->indices->data, a->indices->len * sizeof (guint32), b->indices->data,
                       b->indices->len * sizeof (guint32));
      g_assert_cmpmem (a->vertices->data, a->vertices->len * sizeof (OrrVertex), b->vertices->data,
                       b->vertices->len * sizeof (OrrVertex));
    }
}

/* No two of its triangles share a vertex, since each has its own normal. The data of the PLY file that it is
 * made from starts with a line feed, which trips Assimp up. */
static void
test_stl_is_simplified (void)
{
  g_autoptr (GString) ply = orr_test_make_globe (60);
  g_autoptr (OrrAsset) globe = read_mesh ("globe.ply", ply->str, (gssize) ply->len);
  g_autoptr (GString) stl = g_string_new (NULL);
  g_autoptr (OrrAsset) faceted = NULL;
  const OrrMesh *mesh = globe->mesh;

  g_string_printf (stl, "%80s", "");
  orr_test_append_word (stl, mesh->indices->len / 3);
  for (guint first = 0; first < mesh->indices->len; first += 3)
    {
      orr_test_append_point (stl, orr_vec_normalize (orr_mesh_get_area (mesh, first)));
      for (guint i = first; i < first + 3; i++)
        {
          OrrVec way = orr_vec_normalize (orr_vertex_get_position (orr_mesh_get_corner (mesh, i)));

          orr_test_append_point (stl, orr_vec_scale (way, orr_test_get_globe_radius (way)));
        }
      g_string_append_len (stl, "\0\0", 2);
    }
  faceted = read_mesh ("globe.stl", stl->str, (gssize) stl->len);
  assert_graded (faceted->mesh);
}

/* It is flat, so its form alone would allow two triangles at any distance. */
static void
test_a_mural_keeps_its_picture (void)
{
  const guint side = 64;
  g_autoptr (OrrMesh) wall = orr_mesh_new ();

  for (guint row = 0; row < side; row++)
    for (guint column = 0; column < side; column++)
      orr_vertex_set_color (
          orr_mesh_add_vertex (wall, (OrrVec){ column / 63.0 - 0.5, row / 63.0 - 0.5 }, (OrrVec){ 0, 0, 1 }),
          ORR_RGB ((row + column) % 2 * 0xff));
  orr_mesh_join_grid (wall, side, side);
  orr_mesh_end_part (wall, NULL);
  orr_mesh_build_levels (wall, NULL);
  g_assert_nonnull (wall->coarser);
  for (const OrrMesh *level = wall->coarser; level; level = level->coarser)
    g_assert_cmpfloat (level->error, >, 0.25 / sqrt (level->vertices->len));
}

static void
test_flaws_are_skipped_and_reported (void)
{
  g_autofree char *path = orr_test_write ("flawed.obj",
                                          "v 0 0 0\nv 1 0 0\nv 0 1 0\nv nan 0 0\nv 0 inf 0\nv 2 0 0\n"
                                          "f 1 2 3\nf 1 2 4\nf 1 5 2\nf 1 2 6\n",
                                          -1);
  g_autoptr (OrrProject) project = orr_test_open_scene ("<model name='m' shape='mesh' mesh='flawed.obj'/>");
  g_autoptr (GPtrArray) problems = orr_project_list_problems (project);
  const OrrMesh *mesh = orr_project_get_stage (project)->meshes->pdata[ORR_N_PRIMITIVES];
  const OrrProblem *const *found = (const OrrProblem *const *) problems->pdata;

  g_assert_cmpuint (mesh->indices->len, ==, 3);
  g_assert_cmpfloat (orr_box_get_size (mesh->source).x, ==, 1);
  g_assert_cmpuint (problems->len, ==, 2);
  g_assert_cmpint (found[0]->severity, ==, ORR_SEVERITY_WARNING);
  g_assert_true (g_pattern_match_simple ("*flawed.obj: 2 triangles*not finite*", found[0]->message));
  g_assert_true (g_pattern_match_simple ("*flawed.obj: 1 triangle has no area*", found[1]->message));
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/mesh-levels/keep-to-their-errors", test_levels_keep_to_their_errors);
  g_test_add_func ("/mesh-levels/stl-is-simplified", test_stl_is_simplified);
  g_test_add_func ("/mesh-levels/a-mural-keeps-its-picture", test_a_mural_keeps_its_picture);
  g_test_add_func ("/mesh-levels/flaws-are-skipped-and-reported", test_flaws_are_skipped_and_reported);
  return g_test_run ();
}
